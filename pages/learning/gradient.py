"""Which way is downhill: the sigmoid's slope, each student's pull, and the surface of the loss."""

import math

import numpy as np

from logit_core.drawing.charts.base import Panel, axis, figure, level, line, mark
from logit_core.drawing.digits import brief, fixed, formula, plus, signed
from logit_core.drawing.markup import CLASS_STYLES, fact, facts, tag
from logit_core.drawing.maths import maths
from logit_core.lessons.curve import Curve, Line
from logit_core.lessons.learning import Pulls, likelihood, one_step, pulls
from logit_core.regression.sigmoid import sigmoid, sigmoid_slope
from pages.learning import figures
from pages.learning.likelihood import example_row, student
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.charts.sigmoid import movable
from pages.ui.components import board, instant
from pages.ui.derivation import derivation
from pages.ui.exam_board import hand_sliders, move_score, usable_curve
from pages.ui.words import t

_TANGENT = 2  # how far it reaches on each side


@instant
def slope_of_sigmoid() -> None:
    z = controls.slider(settings.SCORE, t("common.score"), -7, 7, 0.1)
    h, slope, panel = float(sigmoid(z)), float(sigmoid_slope(z)), movable(z, "σ(z)")
    x, ends = np.linspace(-8, 8, 81), np.array([-_TANGENT, _TANGENT])
    panel.lines.append(line(x, sigmoid_slope(x), "curve log"))
    panel.lines.append(line(z + ends, h + slope * ends, "curve straight"))
    panel.marks.extend([mark(z, slope, "best log"), mark(3, 0.14, "label rightward log", "σ′(z)")])
    numbers = f"{brief(h)} × {brief(float(sigmoid(-z)))} = {brief(slope)}"
    working = f"σ′(z) = [e^{{−z}} // (1 + e^{{−z}})^{{2}}] = σ(z) × (1 − σ(z)) = {numbers}"
    board("sigmoid", [panel], above=tag("p.formula.large", maths(working)), on_event=move_score)


@instant
def derive(shown: int) -> None:
    yours, (curve, warning) = hand_sliders(), usable_curve(needs_fit=False)
    found, row, slope = pulls(yours, curve.x, curve.y), example_row(curve), t("common.slope")
    h, error = float(sigmoid(yours.at(curve.x[row]))), signed(found.on_intercept[row])
    lines = [
        (
            "[∂ ln p // ∂z] = [y − h // h(1 − h)] × h(1 − h) = y − h",
            f"{student(curve, row)} {curve.y[row]} − {fixed(h)} = {error}",
        ),
        (
            f"[∂ ln p // ∂ {slope}] = (y − h) × x",
            f"{error} × {curve.x[row]:g} ≈ {signed(found.on_slope[row], 2)}",
        ),
        (
            f"[∂ ln L // ∂ {slope}] = Σ (y − h) × x",
            f"{signed(found.upward, 2)} {plus(found.downward, 2)} ≈ {signed(found.gradient.slope, 2)}",
        ),
    ]
    panel = _errors(curve, yours, row, error) if shown == 1 else _pulls(curve, found, row)
    board("derivation", [panel], above=derivation("learning.pull_lines", lines, shown), below=warning)


def _errors(curve: Curve, model: Line, row: int, error: str) -> Panel:
    span, heights = draw.span_of(curve), sigmoid(model.at(curve.x))
    lines = [*draw.stems(curve, heights.tolist()), line(*model.outline(*draw.x_range(span)), "curve")]
    lines[row]["style"] += " thick"
    x, y = curve.x[row], curve.y[row]
    label = mark(x, (y + heights[row]) / 2, f"label {CLASS_STYLES[y]}", error)
    return Panel(draw.frame("exam", span), "y − h", [*draw.point_marks(curve, "exam"), label], lines)


def _pulls(curve: Curve, found: Pulls, row: int) -> Panel:
    reach = 1.2 * 2 ** math.ceil(math.log2(max(np.abs(found.on_slope).max(), 1)))
    lines, marks = [], []
    for x, y, pull in zip(curve.x, curve.y, found.on_slope, strict=True):
        lines.append(line([x, x], [0, pull], f"stem thick {CLASS_STYLES[y]}"))
        marks.append(mark(x, pull, f"point {CLASS_STYLES[y]}"))
    beyond = found.on_slope[row] + 0.12 * reach * (1 if curve.y[row] else -1)
    marks.append(mark(curve.x[row], beyond, "label centred", signed(found.on_slope[row], 2)))
    across = axis(t("exam.axis"), draw.x_range(draw.span_of(curve)))
    up = axis(t("learning.pull_axis"), (-reach, reach))
    return Panel(figure(across, up, shapes=[level(0)]), t("learning.pull_axis"), marks, lines)


@instant
def surface() -> None:
    yours = Line(settings.SLOPE.get(), settings.INTERCEPT.get())
    curve, warning = usable_curve(needs_fit=False)
    span, rate = draw.span_of(curve), settings.RATE.get()
    after = one_step(yours, curve.x, curve.y, rate)
    land = figures.loss_surface(curve, span, yours.theta[None, :])
    land.lines.append(line([yours.slope, after.slope], [yours.intercept, after.intercept], "curve straight"))
    land.marks.append(mark(after.slope, after.intercept, "best straight"))
    land.marks.append(mark(yours.slope, yours.intercept, "probe free", id="probe", title=t("learning.drag")))
    its_curve = [line(*yours.outline(*draw.x_range(span)), "curve")]
    students = Panel(
        draw.frame("exam", span), t("exam.probability"), draw.point_marks(curve, "exam"), its_curve
    )
    losses = [fixed(likelihood(model, curve.x, curve.y).mean_loss, 4) for model in (yours, after)]
    above = facts(
        fact(t("exam.probability"), f"σ({formula(yours, t('exam.x'), 2)})"),
        fact(t("learning.loss"), losses[0]),
        tag("div.straight", fact(t("learning.after_a_step", rate=f"{rate:g}"), losses[1])),
    )
    board("surface", [land, students], above=above, below=warning, on_event=_move)


def _move(event: Json) -> None:
    settings.SLOPE.set(event["x"])
    settings.INTERCEPT.set(round(event["y"], 2))
