"""Accuracy against the number of terms that survive."""

import numpy as np

from logit_core.text.assessment import SparseFit
from pages.ui.charts.base import (
    Panel,
    axis,
    figure,
    mark,
    numbers,
    padded,
    trace,
)
from pages.ui.words import t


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
