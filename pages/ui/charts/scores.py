"""A model's scores: as two histograms, as the ROC curve and as the calibration curve."""

import numpy as np

from logit_core.evaluation import Predictions
from pages.ui.charts.base import (
    CLASS_COLOURS,
    MUTED,
    Panel,
    axis,
    colour,
    figure,
    line,
    mark,
    numbers,
    region,
    trace,
)
from pages.ui.words import t

_BANDS = 20
_UNIT = (-0.04, 1.04)
_DIAGONAL = trace([0, 1], [0, 1], MUTED, 1.5, "dash")


def histograms(predictions: Predictions, names: tuple[str, str], threshold: float) -> Panel:
    """Class 1 stands above the axis and class 0 hangs below it, so the mistakes are two corners."""
    counts, middles = predictions.histograms(_BANDS), (np.arange(_BANDS) + 0.5) / _BANDS
    lowest, highest = np.maximum(counts.max(axis=1), counts.max() / 2)
    bars = [
        {"type": "bar", "x": numbers(middles), "y": numbers(sign * row), "marker": {"color": colour(hue)}}
        for row, sign, hue in zip(counts, (-1, 1), CLASS_COLOURS, strict=True)
    ]
    up = -1.05 * lowest, 1.05 * highest
    ticks = np.unique([-counts[0].max(), 0, counts[1].max()])
    cases = axis(
        t("scores.cases"), up, tickvals=ticks.tolist(), ticktext=[f"{abs(tick):,}" for tick in ticks]
    )
    chart = figure(axis(f"P({names[1]})", (-0.01, 1.01)), cases, bars)
    chart["layout"]["barmode"] = "overlay"
    lines = [
        region((0, threshold), (0, up[1]), "mistaken"),
        region((threshold, 1), (up[0], 0), "mistaken"),
        line([threshold, threshold], up, "cut"),
    ]
    marks = [
        mark(threshold, 0.8 * up[1], "label leftward", t("scores.cells.10")),
        mark(threshold, 0.8 * up[0], "label rightward", t("scores.cells.01")),
        mark(threshold, 0.5 * up[0], "probe", id="cut", title=t("scores.threshold")),
    ]
    return Panel(chart, t("scores.threshold"), marks, lines, {"step": 0.01, "lowest": 0, "highest": 1})


def roc(predictions: Predictions, threshold: float) -> Panel:
    false_alarms, recall = predictions.roc
    shown = np.unique(np.linspace(0, len(recall) - 1, 200).astype(int))
    x, y = axis(t("scores.false_alarm_rate"), _UNIT, dtick=0.5), axis(t("scores.recall"), _UNIT, dtick=0.5)
    cells = predictions.confusion(threshold)
    marks = [
        mark(cells.false_alarm_rate, cells.recall, "probe"),
        mark(1, 0.05, "label", f"ROC · AUC {predictions.auc:.3f}"),
    ]
    return Panel(figure(x, y, [_DIAGONAL]), "ROC", marks, [line(false_alarms[shown], recall[shown], "curve")])


def calibration(predictions: Predictions) -> Panel:
    said, seen, _ = predictions.calibration()
    x, y = axis(t("scores.said"), _UNIT, dtick=0.5), axis(t("scores.seen"), _UNIT, dtick=0.5)
    dots = trace(said, seen, width=3) | {"mode": "lines+markers", "marker": {"size": 10}}
    title = t("scores.calibration")
    return Panel(figure(x, y, [_DIAGONAL, dots]), title, [mark(1, 0.05, "label", title)])
