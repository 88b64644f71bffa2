"""The steps of the odds page."""

from collections.abc import Callable
from functools import partial

from logit_core import InputError
from logit_core.regression.sigmoid import log_odds, logit, odds, sigmoid
from pages.odds.figures import three_links, three_views
from pages.state import settings
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.charts.base import Panel, line, mark
from pages.ui.charts.sigmoid import landing
from pages.ui.components import board, instant, side_by_side
from pages.ui.digits import brief, chance, fixed, formula, ratio, signed
from pages.ui.exam_board import class_legend, hand_sliders, usable_curve
from pages.ui.markup import fact, facts, join, tag
from pages.ui.words import t


@instant
def probed(as_links: bool) -> None:
    curve, warning = usable_curve()
    assert curve.line
    span = draw.span_of(curve)
    hours = controls.slider(settings.PROBE, t("exam.probe"), 0, span, draw.step_of(span))
    z = float(curve.line.at(hours))
    p, its_odds = chance(float(sigmoid(z))), brief(float(odds(z)), 4)
    score = f"{formula(curve.line, f'{hours:g}')} = {fixed(z)}"
    if as_links:
        panels, working = three_links(curve.line, span, hours), f"z = {score}"
        values = {
            "identity": f"z = {fixed(z)}",
            "log": join("e", tag("sup", "z"), f" = {its_odds}"),
            "logit": f"σ(z) {p}",
        }
    else:
        slope = curve.line.slope
        each_hour = t("odds.each_hour", ratio=ratio(float(odds(slope))), slope=signed(slope, 2))
        panels, working = (
            three_views(curve.line, span, hours),
            f"ln({t('common.odds')}) = {score};   {each_hour}",
        )
        values = {
            "probability": f"P {p}",
            "odds": f"P / (1 − P) = {its_odds}",
            "log_odds": f"ln {its_odds} = {fixed(z)}",
        }
    above = tag("div.thirds", (fact(t(f"odds.names.{name}"), value) for name, value in values.items()))
    below = join(tag("p.formula", working), warning)
    board("views", panels, above=above, below=below, on_event=lambda event: settings.PROBE.set(event["x"]))


@instant
def by_hand() -> None:
    yours, (curve, warning) = hand_sliders(), usable_curve(needs_fit=False)
    span, cut = draw.span_of(curve), yours.reaches(0)
    marks = draw.point_marks(curve, "exam") + ([] if cut is None else [mark(cut, 0.5, "probe")])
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
    board("converter", [landing({"": z}, t("odds.axes.probability"))], below=below)


def _set_probability(p: float) -> None:
    if not 0 < p < 1:
        raise InputError("certain")
    settings.SCORE.set(float(logit(p)))


def _set_odds(value: float) -> None:
    if value <= 0:
        raise InputError("no_odds")
    settings.SCORE.set(float(log_odds(value)))


STEPS: dict[str, Callable[[], None]] = {
    "views": partial(probed, as_links=False),
    "hand": by_hand,
    "convert": converter,
    "links": partial(probed, as_links=True),
}
