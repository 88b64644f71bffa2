"""The talk's first slides: the question, a hard cut that has to fail, and only then the curve."""

from dataclasses import replace
from functools import partial

import numpy as np
from markupsafe import Markup

from logit_core.arrays import Mask
from logit_core.drawing.charts.base import PROBABILITY_RANGE, Panel, axis, figure, line, mark, region
from logit_core.drawing.digits import chance
from logit_core.drawing.markup import NOTHING, fact, facts, join, note
from logit_core.lessons.curve import Curve
from logit_core.lessons.cut import ASKED_HOURS, contradictions, fewest_mistakes, hard_cut
from pages.exam.picture import on_gesture, with_probe
from pages.state import settings
from pages.state.visitor import Json
from pages.ui.charts import curve as draw
from pages.ui.components import board, instant
from pages.ui.exam_board import boundary_facts, class_legend, exam_panel, shape_note
from pages.ui.points import STUDENTS
from pages.ui.table import fault_note
from pages.ui.words import t

View = tuple[Markup, Panel, Markup]  # the facts, the chart and a note
_MOST_TWINS = 3


@instant
def unfolding(part: int) -> None:
    (points, curve), span = STUDENTS.fitted(), STUDENTS.span()
    summary, panel, remark = PARTS[part - 1](curve, span)
    rings = {"wrong": t("common.wrong")} if any("wrong" in each["style"] for each in panel.marks) else {}
    board(
        "exam",
        [replace(panel, gestures=draw.gestures(span))],
        above=facts(summary, STUDENTS.undo_button(), class_legend("exam", **rings)),
        below=join(fault_note(points.faults), remark),
        on_event=partial(_on_gesture, part),
    )


def _on_gesture(part: int, event: Json) -> None:
    """Here a lecturer clicks to point, so a click adds nobody. It moves the slide's ring, if there is one."""
    if event["type"] != "add":
        on_gesture(event)
    elif PARTS[part - 1] in (cut, twins):
        settings.HARD_CUT.set(event["x"])
    elif PARTS[part - 1] in (smooth, boundary):
        settings.PROBE.set(event["x"])


def dots(curve: Curve, span: float) -> View:
    passed = t("common.out_of", part=int(curve.y.sum()), whole=len(curve.y))
    return fact(t("exam.second"), passed), _outcomes(curve, span), NOTHING


def question(curve: Curve, span: float) -> View:
    summary, panel, _ = dots(curve, span)
    panel.lines.append(line([ASKED_HOURS] * 2, PROBABILITY_RANGE, "guide"))
    panel.marks.append(mark(ASKED_HOURS, 0.5, "label asked", "?"))
    return summary, panel, NOTHING


def cut(curve: Curve, span: float) -> View:
    hours = min(settings.HARD_CUT.get(), span)
    wrong = hard_cut(curve.x, curve.y, hours).wrong()
    panel = _outcomes(curve, span, wrong)
    panel.lines.extend(draw.decision_regions(hours, (False, True), span))
    panel.marks.append(mark(hours, 0.5, "probe", id="cut", title=t("exam.drag_cut")))
    summary = join(
        fact(t("exam.rule"), t("exam.hours", value=draw.cut_text(hours))),
        fact(t("exam.mistakes"), t("common.out_of", part=int(wrong.sum()), whole=len(wrong))),
    )
    return summary, panel, NOTHING


def twins(curve: Curve, span: float) -> View:
    summary, panel, _ = cut(curve, span)
    found = contradictions(curve.x, curve.y)
    for hours in found[:_MOST_TWINS].tolist():
        panel.lines.append(region((hours - 0.018 * span, hours + 0.018 * span), PROBABILITY_RANGE, "gap"))
        panel.marks.append(mark(hours, 0.72, "label", t("exam.twins", hours=f"{hours:g}")))
    fewest = fact(t("exam.fewest"), fewest_mistakes(curve.x, curve.y))
    return join(summary, fewest), panel, NOTHING if len(found) else note(t("exam.no_twins"))


def smooth(curve: Curve, span: float) -> View:
    marks = draw.point_marks(curve, "exam", ids=STUDENTS.fitted()[0].rows)
    panel = Panel(draw.frame("exam", span), t("exam.chart"), marks, [draw.outline(curve, span)])
    return _answer(curve), with_probe(panel, curve, span), shape_note(curve, "exam", span)


def boundary(curve: Curve, span: float) -> View:
    marks = draw.point_marks(curve, "exam", curve.predictions.wrong(), STUDENTS.fitted()[0].rows)
    panel = with_probe(exam_panel(curve, None, span, marks), curve, span)
    return join(_answer(curve), boundary_facts(curve, None)), panel, shape_note(curve, "exam", span)


def _answer(curve: Curve) -> Markup:
    hours = settings.PROBE.get()
    p = float(curve.probability(hours))
    answer = "—" if np.isnan(p) else f"{t('exam.probability')} {chance(p)}"
    return fact(t("exam.after", hours=f"{hours:g}"), answer)


def _outcomes(curve: Curve, span: float, wrong: Mask | None = None) -> Panel:
    """With no word of a probability yet."""
    up = axis("", PROBABILITY_RANGE, tickvals=[0, 1], ticktext=[t("exam.class_0"), t("exam.class_1")])
    marks = draw.point_marks(curve, "exam", wrong, STUDENTS.fitted()[0].rows)
    return Panel(figure(axis(t("exam.axis"), draw.x_range(span)), up), t("exam.dots"), marks)


PARTS = (dots, question, cut, twins, smooth, boundary)
