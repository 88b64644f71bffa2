"""The ROC curve and the calibration curve."""

import numpy as np

from logit_core.evaluation import Predictions
from pages.ui.charts.base import (
    MUTED,
    Panel,
    axis,
    figure,
    line,
    mark,
    trace,
)
from pages.ui.words import t

_UNIT = (-0.04, 1.04)
_DIAGONAL = trace([0, 1], [0, 1], MUTED, 1.5, "dash")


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
