"""Recipes side by side, and accuracy against the number of terms that survive."""

import numpy as np
from markupsafe import Markup

from logit_core import Explanation
from logit_core.drawing.charts.base import (
    Panel,
    axis,
    figure,
    mark,
    numbers,
    padded,
    trace,
)
from logit_core.drawing.digits import chance, percent
from logit_core.drawing.markup import NOTHING, class_styles, join, side, table, tag, towards
from logit_core.drawing.receipt import chips
from logit_core.drawing.words import class_names, shortened
from logit_core.text.assessment import SparseFit
from pages.state.models import ComparedModel
from pages.ui.words import t


def comparison(models: dict[str, ComparedModel]) -> Markup:
    """Each accuracy with its interval, on one scale: where two overlap, neither has clearly won."""
    if not models:
        return NOTHING
    left, right = padded([each.cells.accuracy_interval for each in models.values()])
    rows = []
    for name, model in models.items():
        cells, found = model.cells, model.explanation
        low, high = cells.accuracy_interval
        places = (np.array([low, cells.accuracy, high]) - left) / (right - left)
        interval = tag("div.interval", style="--low:{:.1%};--at:{:.1%};--high:{:.1%}".format(*places))
        spelled = tag("small", t("common.range", low=percent(low), high=percent(high)))
        rows.append(
            [
                join(tag("b", name), tag("small", t("recipes.weights", count=model.nonzero))),
                tag("div.accuracy", tag("div", tag("b", percent(cells.accuracy)), spelled), interval),
                _sentence(found),
            ]
        )
    return table([t(f"recipes.{word}") for word in ("recipe", "accuracy", "sentence")], rows, fills=True)


def _sentence(found: Explanation) -> Markup:
    """Its probability and its two heaviest terms. Among many classes, for the likeliest."""
    names = class_names(found.class_names)
    label = found.label if len(names) > 2 else None
    largest = chips([(row.name, row.amount) for row in found.receipt(3, label).rows[:2]])
    if label is None:
        return join(tag(f"b.{side(found.score)}", f"P {chance(found.probability)}"), largest)
    said = f"P({shortened(names[label], 24)}) {chance(found.probability[label])}"
    return towards(class_styles(len(names))[label], tag("b.one", said), largest)


def surviving_terms(fit: SparseFit) -> Markup:
    """Among many classes, under the one that each weighs most for, or against."""
    terms, names = fit.survivors[:24], class_names(fit.class_names)
    if len(names) == 2:
        return chips(terms)
    groups = []
    for label, (name, style) in enumerate(zip(names, class_styles(len(names)), strict=True)):
        if own := [term for term, its in zip(terms, fit.weighted_for, strict=False) if its == label]:
            groups.append(towards(style, tag("b.one", shortened(name, 24)), chips(own)))
    return join(groups)


def sparsity_panel(path: list[SparseFit], chosen: int) -> Panel:
    x, y = np.log10([1 + fit.nonzero for fit in path]), np.array([100 * fit.accuracy for fit in path])
    ticks = 10 ** np.arange(7)
    across = axis(
        t("recipes.nonzero"),
        padded(x),
        tickvals=numbers(np.log10(1 + ticks)),
        ticktext=[f"{n:,}" for n in ticks],
    )
    dots = trace(x, y, width=3) | {"mode": "lines+markers", "marker": {"size": 10}}
    chart = figure(across, axis(t("scores.accuracy") + " (%)", padded(y, 0.15)), [dots])
    return Panel(chart, t("scores.accuracy"), [mark(x[chosen], y[chosen], "probe")])
