"""Softmax as a table: each class's score, e to that power, and its share of their sum."""

from collections.abc import Sequence

from markupsafe import Markup

from logit_core.drawing.digits import brief, chance, fixed
from logit_core.drawing.markup import class_styles, tag
from logit_core.drawing.maths import maths
from logit_core.drawing.words import t
from logit_core.lessons.three_scores import Working


def chances(
    working: Working,
    names: Sequence[str],
    shown: int = 3,
    chosen: int | None = None,
    styles: Sequence[str] = (),
) -> Markup:
    """`shown` is how many of the three columns to fill. If a class is `chosen`, any row can be picked."""
    rows = []
    for label, (name, style) in enumerate(zip(names, styles or class_styles(len(names)), strict=True)):
        p = float(working.probabilities[label])
        cells = [fixed(working.scores[label]), power(working.powers[label]), share(p)]
        link = {} if chosen is None else {"data_pick": f"class {label}", "tabindex": 0}
        row = f"tr.{style}.chosen" if label == chosen else f"tr.{style}"
        rows.append(tag(row, tag("th", name, title=name), _cells("td", cells, shown), **link))
    titles = [t("common.score"), maths("e^{z}"), maths(t("softmax.share"))]
    sums = ["", power(working.total), "1.000"]
    return tag(
        "table.chances.many" if len(names) > 5 else "table.chances",
        tag("thead", tag("tr", tag("th"), _cells("th", titles, shown))),
        tag("tbody", rows),
        tag(
            "tfoot", tag("tr", tag("th", t("softmax.sum") if shown > 1 else None), _cells("td", sums, shown))
        ),
    )


def share(p: float) -> Markup:
    return tag("div.measure", chance(p).removeprefix("= "), tag("i", style=f"--share:{p:.3f}"))


def power(value: float) -> str:
    return fixed(value) if 0.01 <= value < 1000 else brief(value)


def _cells(element: str, contents: Sequence[object], shown: int) -> list[Markup]:
    """Those still to come keep their room."""
    return [tag(element, content if place < shown else None) for place, content in enumerate(contents)]
