"""A model's scores: as two histograms, as the ROC curve and as the calibration curve."""

import numpy as np

from logit_core.drawing.charts.base import (
    CLASS_COLOURS,
    MUTED,
    Panel,
    axis,
    colour,
    figure,
    line,
    mark,
    numbers,
    padded,
    region,
    trace,
)
from logit_core.drawing.words import t
from logit_core.evaluation import Predictions
from logit_core.regression.sigmoid import logit

_FARTHEST_CUT = 6.9  # where P is 0.999
_UNIT = (-0.04, 1.04)
_DIAGONAL = trace([0, 1], [0, 1], MUTED, 1.5, "dash")


def histograms(predictions: Predictions, threshold: float) -> Panel:
    """Class 1 stands above the axis and class 0 hangs below it, so the mistakes are two corners."""
    counts, edges = predictions.histograms()
    middles, (left, right) = numbers((edges[:-1] + edges[1:]) / 2), edges[[0, -1]]
    bars = [
        {"type": "bar", "x": middles, "y": numbers(sign * row), "marker": {"color": colour(hue)}}
        for row, sign, hue in zip(counts, (-1, 1), CLASS_COLOURS, strict=True)
    ]
    most = int(counts.max())
    top, cut = 1.05 * most, float(np.clip(logit(threshold), left, right))
    cases = axis(t("scores.cases"), (-top, top), tickvals=[-most, 0, most], ticktext=[most, 0, most])
    chart = figure(axis(t("common.score"), padded(edges, 0.01)), cases, bars)
    chart["layout"]["barmode"] = "overlay"
    lines = [
        region((left, cut), (0, top), "mistaken"),
        region((cut, right), (-top, 0), "mistaken"),
        line([cut, cut], [-top, top], "cut"),
    ]
    marks = [
        mark(cut, 0.85 * top, "label leftward", t("scores.cells.10")),
        mark(cut, -0.85 * top, "label rightward", t("scores.cells.01")),
        mark(cut, 0.6 * top, "probe", f"P = {threshold:g}", id="cut", title=t("scores.threshold")),
    ]
    gestures = {"step": 0.05, "lowest": max(left, -_FARTHEST_CUT), "highest": min(right, _FARTHEST_CUT)}
    return Panel(chart, t("scores.threshold"), marks, lines, gestures)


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
