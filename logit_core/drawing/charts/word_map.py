"""Terms as points, to hover over and click."""

import numpy as np
from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.drawing.charts.base import (
    MUTED,
    Json,
    Panel,
    axis,
    colour,
    figure,
    level,
    line,
    mark,
    numbers,
    padded,
)
from logit_core.drawing.digits import signed
from logit_core.drawing.markup import NOTHING, class_styles, tag
from logit_core.drawing.words import class_names, shortened, t
from logit_core.text.word_map import WordMap

_MOST_LABELS = 45


def word_map(found: WordMap, chosen: int | None) -> Panel:
    """The chosen term and its neighbours are labelled first."""
    model = found.model
    first = [] if chosen is None else [chosen, *found.neighbours(chosen).tolist()]
    terms = np.array(list(dict.fromkeys([*first, *found.terms.tolist()])), dtype=int)
    places, others = found.places(terms), found.places(found.others)
    styles, names = class_styles(len(model.class_names)), model.vocabulary.names.take(terms).to_pylist()
    marks = []
    for rank, (name, term, (x, y), label) in enumerate(
        zip(names, terms, places, found.labels(terms), strict=True)
    ):
        style = "word" if label is None else f"word {styles[label]}"
        if rank < len(first):
            style += " near" if rank else " chosen"
        elif rank >= _MOST_LABELS:
            style += " quiet"
        weights = ", ".join(map(signed, np.atleast_1d(model.coefficients[term])))
        marks.append(mark(x, y, style, shortened(name, 24), pick=f"term {name}", title=f"{name}: {weights}"))
    marker = {"size": 4, "color": colour(MUTED, 0.35)}
    dust = {
        "type": "scatter",
        "mode": "markers",
        "x": numbers(others[:, 0]),
        "y": numbers(others[:, 1]),
        "marker": marker,
    }
    everything = np.vstack((places, others, [(0, 0)]))
    if model.has_many_classes:
        return _among_classes(found, everything, dust, marks)
    ticks = np.arange(8)
    across = axis(
        t("map.holders"),
        padded(everything[:, 0]),
        tickvals=ticks.tolist(),
        ticktext=[f"{n:,}" for n in 10**ticks],
    )
    return Panel(
        figure(across, axis(t("common.weight"), padded(everything[:, 1])), [dust], [level(0)]),
        t("map.chart"),
        marks,
    )


def neighbours(found: WordMap, term: int) -> Markup:
    names = found.model.vocabulary.names.take(found.neighbours(term)).to_pylist()
    if not names:
        return NOTHING
    return tag(
        "div.row.examples",
        t("map.nearest"),
        (tag("button", name, data_pick=f"term {name}") for name in names),
    )


def _among_classes(found: WordMap, everything: Floats, dust: Json, marks: list[Json]) -> Panel:
    """A spoke for each class: the way that a term moves as its weight for that class grows."""
    names = class_names(found.model.class_names)
    longest = np.linalg.norm(everything, axis=1).max() or 1.0
    tips = 1.25 * longest * found.directions / np.linalg.norm(found.directions, axis=1).max()
    spokes = list(zip(names, class_styles(len(names)), tips, strict=True))
    lines = [line([0, x], [0, y], f"guide {style}") for _, style, (x, y) in spokes]
    titles = [
        mark(x, y, f"label centred spoke {style}", shortened(name, 24)) for name, style, (x, y) in spokes
    ]
    bare = {"showticklabels": False, "showgrid": False}
    across, up = (axis("", padded(column, 0.07), **bare) for column in np.vstack((everything, tips)).T)
    chart = figure(across, up, [dust])
    chart["layout"]["margin"] |= {"l": 6, "b": 6}
    return Panel(chart, t("map.chart"), titles + marks, lines)
