"""The steps of the learning page."""

from functools import lru_cache

import streamlit as st
from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.lessons.curve import Curve, Line, fit_curve
from logit_core.lessons.learning import Run, likelihood, penalised_path, run_descent, run_newton
from logit_core.regression.objective import Penalty
from logit_core.regression.sigmoid import sigmoid
from logit_core.tables.typed import Rows
from pages.ui import controls, settings
from pages.ui.components import Panel, board, instant, live, side_by_side
from pages.ui.digits import brief, fixed, formula
from pages.ui.figures import curve as draw
from pages.ui.figures import learning as pictures
from pages.ui.figures.base import line
from pages.ui.markup import NOTHING, fact, facts, join, note, tag
from pages.ui.points import NO_OVERLAP, fitted, span_of
from pages.ui.session import Json
from pages.ui.views.exam import legend, usable_curve, usable_exam
from pages.ui.words import language, t


def hand_sliders() -> Line:
    with side_by_side():
        slope = controls.slider(settings.SLOPE, t("common.slope"), -5, 5, 0.01)
        intercept = controls.slider(settings.INTERCEPT, t("common.intercept"), -12, 12, 0.01)
    return Line(slope, intercept)


@instant
def by_hand() -> None:
    yours = hand_sliders()
    curve, warning = usable_curve()
    assert curve.line
    span = span_of(curve, 6)
    score, best = (likelihood(model, curve.x, curve.y) for model in (yours, curve.line))
    lines = [
        line(*curve.outline(*draw.x_range(span)), "ghost"),
        *draw.stems(curve, sigmoid(yours.at(curve.x)).tolist()),
        line(*yours.outline(*draw.x_range(span)), "curve"),
    ]
    shares = [fixed(share, 2) for share in score.shares]
    panel = Panel(
        draw.frame("exam", span), t("exam.chart"), draw.point_marks(curve, "exam", texts=shares), lines
    )
    above = facts(
        fact(t("learning.yours"), brief(score.product), f"ln = {fixed(score.log, 4)}"),
        fact(t("learning.to_beat"), brief(best.product), f"ln = {fixed(best.log, 4)}"),
        legend("exam", ("ghost", t("learning.best"))),
    )
    product = " × ".join(shares if len(shares) <= 8 else [*shares[:6], "…", shares[-1]])
    is_close = best.log - score.log < 0.02
    below = join(warning, tag("p.formula", f"L = {product} = {brief(score.product)}"))
    board(
        "hand",
        [panel],
        above=above,
        below=join(below, note(t("learning.close"), "good") if is_close else None),
    )


@live
def descent() -> None:
    _playback(is_newton=False)


@live
def newton() -> None:
    _playback(is_newton=True)


def _playback(is_newton: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="run-controls"):
        rate = None if is_newton else controls.menu(settings.RATE, "learning.rate")
        slope = controls.number_box(settings.START_SLOPE, "learning.start_slope", 0.5)
        intercept = controls.number_box(settings.START_INTERCEPT, "learning.start_intercept", 1.0)
        in_minutes = controls.switch(settings.MINUTES, "learning.minutes")
    rows, warning = usable_exam(needs_fit=False)
    panels, player, outcome = _recorded(rows, in_minutes, Line(slope, intercept), rate, language())
    board("playback", panels, below=join(warning, outcome), player=player, on_event=_start_from)


def _start_from(click: Json) -> None:
    settings.START_SLOPE.set_within_bounds(click["x"])
    settings.START_INTERCEPT.set_within_bounds(round(click["y"], 2))


@lru_cache(maxsize=32)
def _recorded(
    rows: Rows, in_minutes: bool, start: Line, rate: float | None, tongue: str
) -> tuple[list[Panel], Json, Markup]:
    """Without a rate, Newton's method. The language is an argument so that each has its own entry."""
    curve = fitted(rows)[1]
    span = span_of(curve, 6)
    if in_minutes:
        curve, span = fit_curve(60 * curve.x, curve.y), 60 * span
    run = run_descent(curve.x, curve.y, start, rate) if rate else run_newton(curve.x, curve.y, start)
    x_title = t("learning.minutes_axis" if in_minutes else "exam.axis")
    panels = [
        pictures.contour_panel(curve, run, span),
        pictures.curve_panel(curve, run, span, x_title),
        pictures.loss_panel(run),
    ]
    player = {
        "run": str(hash((rows, in_minutes, start, rate))),
        "captions": [_update(run, frame, rate) for frame in range(len(run.steps))],
        "frameMs": 60 if rate else 700,
        "words": {word: t(f"learning.player.{word}") for word in ("play", "pause", "back", "step", "scrub")},
    }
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


@lru_cache(maxsize=64)
def _path(rows: Rows, penalty: Penalty) -> Floats:
    curve = fitted(rows)[1]
    return penalised_path(curve.x, curve.y, penalty)


@live
def penalties() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="run-controls"):
        kind = controls.menu(settings.CURVE_PENALTY, "recipe.penalty")
        strength = controls.menu(settings.STRENGTH, "learning.strength")
        is_separable = controls.switch(settings.SEPARABLE, "learning.separable")
    rows, warning = (NO_OVERLAP, NOTHING) if is_separable else usable_exam(needs_fit=False)
    curve, penalty = fitted(rows)[1], Penalty.of_kind(kind, strength)
    paths = _path(rows, Penalty()), _path(rows, penalty)
    free, held = (Line(slope=path[-1, 1], intercept=path[-1, 0]) for path in paths)
    span = span_of(curve, 6)
    lines = [
        line(*end.outline(*draw.x_range(span)), style) for end, style in ((free, "ghost"), (held, "curve"))
    ]
    panels = [
        Panel(draw.frame("exam", span), t("exam.chart"), draw.point_marks(curve, "exam"), lines),
        pictures.growth_panel(*(path[:, 1] for path in paths)),
    ]
    size = f"|{fixed(held.slope)}|" if kind == "l1" else f"{fixed(held.slope)}² / 2"
    above = facts(
        fact(t("learning.free"), f"σ({formula(free, t('exam.x'), 3)})"),
        fact(t("learning.held"), f"σ({formula(held, t('exam.x'), 3)})"),
        fact(t("learning.added"), f"{strength:g} × {size} = {fixed(penalty.value(paths[1][-1, 1:]), 4)}"),
    )
    lesson = "zero" if kind == "l1" and held.slope == 0 != free.slope else "holds" if curve.gap else "shrinks"
    if curve.line and abs(free.slope - curve.line.slope) > 0.02 * abs(curve.line.slope) + 1e-9:
        warning = note(t("learning.too_slow", steps=len(paths[0]) - 1), "warning")
    board("penalty", panels, above=above, below=join(warning, note(t(f"learning.penalty_{lesson}"))))


STEPS = {"hand": by_hand, "descent": descent, "newton": newton, "penalty": penalties}
