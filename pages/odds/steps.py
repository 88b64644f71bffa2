"""The steps of the odds page."""

from collections.abc import Callable

from markupsafe import Markup

from logit_core import InputError
from logit_core.drawing.charts.base import Panel, line, mark
from logit_core.drawing.digits import brief, chance, fixed, formula, ratio, signed
from logit_core.drawing.markup import fact, facts, join, tag
from logit_core.drawing.maths import maths
from logit_core.lessons.curve import Line
from logit_core.regression.sigmoid import log_odds, logit, odds, sigmoid
from pages import lesson
from pages.odds.figures import links, three_views, two_chances
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.charts.sigmoid import movable
from pages.ui.components import board, instant, side_by_side
from pages.ui.derivation import derivation
from pages.ui.exam_board import class_legend, hand_sliders, move_score, usable_curve
from pages.ui.words import t


@instant
def the_sigmoid() -> None:
    z = controls.slider(settings.SCORE, t("common.score"), -7, 7, 0.1)
    working = f"σ(z) = [1 // 1 + e^{{−z}}] = [1 // 1 + e^{{{brief(-z, 4)}}}] {chance(float(sigmoid(z)))}"
    board("sigmoid", [movable(z, "σ(z)")], above=tag("p.formula.large", maths(working)), on_event=move_score)


@instant
def derive(shown: int) -> None:
    model, span, hours, warning = _probed_model()
    z = float(model.at(hours))
    h, rest, its_odds = (brief(float(value), 4) for value in (sigmoid(z), sigmoid(-z), odds(z)))
    lines = [
        ("h = [1 // 1 + e^{−z}]", f"σ({fixed(z)}) = {h}"),
        ("1 − h = [e^{−z} // 1 + e^{−z}]", f"1 − {h} = {rest}"),
        ("[h // 1 − h] = e^{z}", f"[{h} // {rest}] = {its_odds}"),
        ("ln [h // 1 − h] = z = θ^{T}x", f"{formula(model, f'{hours:g}')} = {fixed(z)}"),
    ]
    above = derivation("odds.lines", lines, shown)
    board("derivation", [two_chances(model, span, hours)], above=above, below=warning, on_event=_move_probe)


@instant
def views() -> None:
    model, span, hours, warning = _probed_model()
    z = float(model.at(hours))
    its_odds = brief(float(odds(z)), 4)
    values = {
        "probability": f"P {chance(float(sigmoid(z)))}",
        "odds": f"P / (1 − P) = {its_odds}",
        "log_odds": f"ln {its_odds} = {fixed(z)}",
    }
    above = tag("div.thirds", (fact(t(f"odds.names.{name}"), value) for name, value in values.items()))
    each_hour = t("odds.each_hour", ratio=ratio(float(odds(model.slope))), slope=signed(model.slope, 2))
    below = join(tag("p.formula", each_hour), warning)
    board("views", three_views(model, span, hours), above=above, below=below, on_event=_move_probe)


@instant
def linked() -> None:
    z = controls.slider(settings.SCORE, t("common.score"), -4, 4, 0.1)
    values = {
        "identity": f"z = {fixed(z)}",
        "log": f"e^{{z}} = {brief(float(odds(z)), 4)}",
        "logit": f"σ(z) {chance(float(sigmoid(z)))}",
    }
    named = (
        tag(f"div.{name}", fact(t(f"odds.names.{name}"), maths(value))) for name, value in values.items()
    )
    board("links", [links(z)], above=tag("div.thirds", named), on_event=move_score)


def _probed_model() -> tuple[Line, float, float, Markup]:
    """Draws the probe's slider. Returns the exam's model, its axis's end, the hours and any warning."""
    curve, warning = usable_curve()
    assert curve.line
    span = draw.span_of(curve)
    return (
        curve.line,
        span,
        controls.slider(settings.PROBE, t("exam.probe"), 0, span, draw.step_of(span)),
        warning,
    )


def _move_probe(event: Json) -> None:
    settings.PROBE.set(event["x"])


@instant
def by_hand() -> None:
    yours, (curve, warning) = hand_sliders(), usable_curve(needs_fit=False)
    span, cut = draw.span_of(curve), yours.reaches(0)
    marks = draw.point_marks(curve, "exam") + ([] if cut is None else [mark(cut, 0.5, "best")])
    lines = [line(*yours.outline(*draw.x_range(span)), "curve")]
    above = facts(
        fact(t("exam.probability"), f"σ({formula(yours, t('exam.x'), 2)})"),
        fact(t("exam.boundary"), t("exam.hours", value=draw.cut_text(cut))),
        fact(t("odds.per_hour"), f"× {ratio(float(odds(yours.slope)))}"),
        class_legend("exam"),
    )
    board(
        "hand", [Panel(draw.frame("exam", span), t("exam.chart"), marks, lines)], above=above, below=warning
    )


@instant
def converter() -> None:
    z = settings.SCORE.get()
    p, its_odds = float(sigmoid(z)), float(odds(z))
    with side_by_side():
        controls.free_slider("p", "P", p, (0.01, 0.99, 0.01), _set_probability)
        controls.free_slider("odds", t("common.odds"), its_odds, (0.1, 20, 0.1), _set_odds)
        controls.slider(settings.SCORE, "z", -7, 7, 0.1)
    below = tag(
        "p.formula",
        f"{t('common.odds')} = P / (1 − P) = {brief(its_odds, 4)};   ",
        f"z = ln {brief(its_odds, 4)} = {fixed(z)};   P = σ(z) {chance(p)}",
    )
    board("converter", [movable(z, t("odds.axes.probability"))], below=below, on_event=move_score)


def _set_probability(p: float) -> None:
    if not 0 < p < 1:
        raise InputError("certain")
    settings.SCORE.set(float(logit(p)))


def _set_odds(value: float) -> None:
    if value <= 0:
        raise InputError("no_odds")
    settings.SCORE.set(float(log_odds(value)))


STEPS: dict[str, Callable[[], None]] = {
    "sigmoid": the_sigmoid,
    "hand": by_hand,
    "convert": converter,
    "derive": lambda: derive(lesson.current().part),
    "views": views,
    "links": linked,
}
