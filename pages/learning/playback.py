"""A run of gradient descent or Newton's method, recorded once and played in the browser."""

from functools import lru_cache

import streamlit as st
from markupsafe import Markup

from logit_core.drawing.charts.base import Panel
from logit_core.drawing.digits import fixed
from logit_core.drawing.markup import fact, facts, note
from logit_core.drawing.words import language
from logit_core.lessons.curve import Curve, Line, fit_curve
from logit_core.lessons.learning import Run, run_descent, run_newton
from logit_core.tables.typed import Rows
from pages import lesson
from pages.learning import figures
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import board, recording
from pages.ui.exam_board import usable_exam
from pages.ui.points import fitted
from pages.ui.words import t


def playback(is_newton: bool, is_revealed: bool) -> None:
    """Until it is revealed, only the last frame says how many steps the run needs."""
    with st.container(horizontal=True, vertical_alignment="center", key="run-controls"):
        rate = None if is_newton else controls.menu(settings.RATE, "learning.rate")
        if not lesson.is_presenting():
            controls.number_box(settings.START_SLOPE, "learning.start_slope", 0.5)
            controls.number_box(settings.START_INTERCEPT, "learning.start_intercept", 1.0)
        in_minutes = controls.switch(settings.MINUTES, "learning.minutes")
    rows, warning = usable_exam(needs_fit=False)
    start = Line(settings.START_SLOPE.get(), settings.START_INTERCEPT.get())
    panels, player, outcome = _recorded(rows, in_minutes, start, rate, language())
    *early, last = player["captions"]
    remark = outcome if is_revealed else note(t("learning.guess"))
    player = player | {"captions": [*(caption + remark for caption in early), last + outcome]}
    board("playback", panels, below=warning, player=player, on_event=_start_from)


def _start_from(click: Json) -> None:
    settings.START_SLOPE.set(click["x"])
    settings.START_INTERCEPT.set(round(click["y"], 2))


@lru_cache(maxsize=32)
def _recorded(
    rows: Rows, in_minutes: bool, start: Line, rate: float | None, tongue: str
) -> tuple[list[Panel], Json, Markup]:
    """Without a rate, Newton's method. The language is an argument so that each has its own entry."""
    curve = fitted(rows)[1]
    span = draw.span_of(curve)
    if in_minutes:
        curve, span = fit_curve(60 * curve.x, curve.y), 60 * span
    run = run_descent(curve.x, curve.y, start, rate) if rate else run_newton(curve.x, curve.y, start)
    x_title = t("learning.minutes_axis" if in_minutes else "exam.axis")
    panels = [
        figures.contour_panel(curve, run, span),
        figures.curve_panel(curve, run, span, x_title),
        figures.loss_panel(run),
    ]
    captions = [_update(run, frame, rate) for frame in range(len(run.steps))]
    player = recording((rows, in_minutes, start, rate), captions, 60 if rate else 700)
    return panels, player, _outcome(curve, run, is_newton=rate is None)


def _update(run: Run, frame: int, rate: float | None) -> Markup:
    sums = []
    for index, name in ((1, "slope"), (0, "intercept")):
        now, after = run.thetas[frame, index], run.next_thetas[frame, index]
        change = (
            f"{rate:g} × ({fixed(run.gradients[frame, index], 4)})" if rate else f"({fixed(now - after, 4)})"
        )
        sums.append(fact(t(f"learning.next_{name}"), f"{fixed(now, 4)} − {change} = {fixed(after, 4)}"))
    step, loss = f"{run.steps[frame]:,}", fixed(run.losses[frame], 4)
    return facts(fact(t("learning.step_axis"), step), fact(t("learning.loss"), loss), *sums)


def _outcome(curve: Curve, run: Run, is_newton: bool) -> Markup:
    if run.overshoots:
        return note(t("learning.recovers" if run.settles else "learning.overshoots"), "warning")
    if curve.line is None:
        return note(t("learning.runs_away"))
    arrival = run.arrival(curve.line)
    if arrival is None and is_newton:
        return note(t("learning.newton_lost"), "warning")
    if arrival is None:
        return note(t("learning.too_slow", steps=int(run.steps[-1])))
    return note(t("learning.newton_arrives" if is_newton else "learning.arrives", steps=arrival), "good")
