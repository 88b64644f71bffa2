"""The students, their curve, a probe, and whichever statistics are switched on."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from logit_core.drawing.charts.base import PROBABILITY_RANGE, Panel, mark, pointer
from logit_core.drawing.digits import brief, chance, fixed, formula, ratio
from logit_core.drawing.markup import NOTHING, join, note, tag, verdict
from logit_core.lessons.curve import Curve
from logit_core.regression.sigmoid import log_loss, odds
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import board, instant
from pages.ui.exam_board import exam_panel, headline, shape_note
from pages.ui.points import STUDENTS
from pages.ui.table import fault_note
from pages.ui.words import t


@instant
def picture() -> None:
    (points, curve), previous, span = STUDENTS.fitted(), STUDENTS.previous_curve(), STUDENTS.span()
    extras, hours = settings.EXAM_EXTRAS.get(), settings.PROBE.get()
    lines, losses = draw.band(curve, span) if "band" in extras else [], None
    if curve.line and "loss" in extras:
        losses = [fixed(loss, 2) for loss in log_loss(curve.line.at(curve.x), curve.y)]
        lines += draw.stems(curve, curve.probability(curve.x).tolist())
    marks = draw.point_marks(curve, "exam", curve.predictions.wrong(), points.rows, losses)
    below = join(fault_note(points.faults), shape_note(curve, "exam", span))
    if len(curve.x):
        below = join(below, _statistics(curve, extras, hours), _working(curve, hours))

    panel = with_probe(exam_panel(curve, previous, span, marks), curve, span)
    panel = replace(panel, lines=lines + panel.lines, gestures=draw.gestures(span))
    board("exam", [panel], above=headline(curve, previous), below=below, on_event=on_gesture)
    controls.slider(settings.PROBE, t("exam.probe"), 0, span, draw.step_of(span))


def with_probe(panel: Panel, curve: Curve, span: float) -> Panel:
    hours = settings.PROBE.get()
    if not len(curve.x) or hours > span:
        return panel
    p = float(curve.probability(hours))
    guide = pointer(hours, p, (draw.x_range(span)[0], PROBABILITY_RANGE[0]))
    probe = mark(hours, p, "probe", id="probe", title=t("exam.probe"))
    return replace(panel, marks=[*panel.marks, probe], lines=guide + panel.lines)


def on_gesture(event: Json) -> None:
    if event.get("id") == "probe":
        settings.PROBE.set(event["x"])
    elif event.get("id") == "cut":
        settings.HARD_CUT.set(event["x"])
    else:
        STUDENTS.on_gesture(event)


def _working(curve: Curve, hours: float) -> Markup:
    p = float(curve.probability(hours))
    if curve.line:
        z = float(curve.line.at(hours))
        working = f"σ({formula(curve.line, f'{hours:g}')}) = σ({fixed(z)}) {chance(p)}"
        working += t("exam.odds", odds=brief(float(odds(z))))
    else:
        working = t("exam.limit", hours=f"{hours:g}", p=fixed(p))
    return tag("p.formula", working, " → ", verdict(p, (t("exam.verdicts.zero"), t("exam.verdicts.one"))))


def _statistics(curve: Curve, extras: tuple[str, ...], hours: float) -> Markup:
    best, parts = curve.fit, []
    if not extras:
        return NOTHING
    if best is None:
        return note(t("exam.no_statistics"))
    if "loss" in extras:
        mean = -best.log_likelihood / len(curve.x)
        parts.append(t("exam.loss", mean=fixed(mean, 4), total=fixed(best.log_likelihood, 4)))
    if "band" in extras:
        low, high = np.ravel(best.interval([hours]))
        parts.append(t("exam.band", hours=f"{hours:g}", low=fixed(low, 2), high=fixed(high, 2)))
    if "errors" in extras:
        per_hour, low, high = map(ratio, best.odds_ratios[0])
        slope, intercept = fixed(best.standard_errors[0], 4), fixed(best.intercept_error, 4)
        parts.append(t("exam.errors", slope=slope, intercept=intercept, ratio=per_hour, low=low, high=high))
    return tag("p.small", " ".join(parts))
