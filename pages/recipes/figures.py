"""Recipes side by side, and accuracy against the number of terms that survive."""

import numpy as np
from markupsafe import Markup

from logit_core.text.assessment import SparseFit
from pages.state.models import ComparedModel
from pages.ui.charts.base import (
    Panel,
    axis,
    figure,
    mark,
    numbers,
    padded,
    trace,
)
from pages.ui.digits import chance, percent
from pages.ui.markup import NOTHING, join, side, table, tag
from pages.ui.receipt import chips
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
        largest = chips([(row.name, row.amount) for row in found.receipt(most_rows=3).rows[:2]])
        rows.append(
            [
                join(tag("b", name), tag("small", t("recipes.weights", count=model.nonzero))),
                tag("div.accuracy", tag("div", tag("b", percent(cells.accuracy)), spelled), interval),
                join(tag(f"b.{side(found.score)}", f"P {chance(found.probability)}"), largest),
            ]
        )
    return table([t(f"recipes.{word}") for word in ("recipe", "accuracy", "sentence")], rows, fills=True)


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
