"""A learning run in three pictures that move together: the loss surface, the curve and the loss history."""

from dataclasses import replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.drawing.charts.base import (
    MUTED,
    Panel,
    Range,
    axis,
    colour,
    figure,
    line,
    mark,
    numbers,
    padded,
)
from logit_core.lessons.curve import Curve, Line
from logit_core.lessons.learning import Run, mean_loss
from logit_core.regression.sigmoid import sigmoid
from pages.state.visitor import Json
from pages.ui.charts.curve import frame, point_marks, x_range
from pages.ui.words import t

_GRID = 50


def contour_panel(curve: Curve, run: Run, span: float) -> Panel:
    path = {"x": numbers(run.thetas[:, 1]), "y": numbers(run.thetas[:, 0])}
    return replace(loss_surface(curve, span, run.thetas), playback=path)


def loss_surface(curve: Curve, span: float, thetas: Floats) -> Panel:
    """Its window is the same for all well-behaved `thetas`, so it holds still and runs can be compared."""
    best = [(curve.line.intercept, curve.line.slope)] if curve.line else []
    usual = np.array([(-7, -6 / span), (2, 18 / span), *best])
    up, across = (_window(usual[:, which], thetas[:, which]) for which in (0, 1))
    slopes, intercepts = np.linspace(*across, _GRID), np.linspace(*up, _GRID)
    losses = mean_loss(*np.meshgrid(intercepts, slopes, indexing="ij"), curve.x, curve.y)
    heights = np.log(losses + 0.01)  # on a log scale the valley's floor gets lines too
    gap = float(np.ptp(heights)) / 20
    levels = {"start": float(heights.min()) + gap / 2, "end": float(heights.max()), "size": gap}
    contours = {
        "type": "contour",
        "x": numbers(slopes),
        "y": numbers(intercepts),
        "z": heights.round(3).tolist(),
        "autocontour": False,
        "showscale": False,
        "contours": {"coloring": "fill", **levels},
        "colorscale": [[0, colour(MUTED, 0.045)], [1, colour(MUTED, 0.045)]],  # each level adds a coat
        "line": {"color": colour(MUTED, 0.5), "width": 1},
    }
    chart = figure(axis(t("common.slope"), across), axis(t("common.intercept"), up), [contours])
    marks = [mark(slope, intercept, "best", t("learning.best")) for intercept, slope in best]
    steps = {"step": 0.01 * 6 / span, "rise": 0.05}
    return Panel(chart, t("learning.contours"), marks, gestures=steps)


def _window(usual: Floats, visited: Floats) -> Range:
    low, high = padded(usual)
    is_inside = low - 0.01 * (high - low) <= visited.min() and visited.max() <= high + 0.01 * (high - low)
    return (low, high) if is_inside else padded(np.append(usual, visited))


def curve_panel(curve: Curve, run: Run, span: float, x_title: str) -> Panel:
    x = np.linspace(*x_range(span), 60)
    curves = [sigmoid(Line(slope, intercept).at(x)).round(3).tolist() for intercept, slope in run.thetas]
    target = [line(*curve.outline(*x_range(span)), "ghost")]
    playback = {"x": numbers(x), "curves": curves}
    return Panel(frame("exam", span, x_title), x_title, point_marks(curve, "exam"), target, playback=playback)


def loss_panel(run: Run) -> Panel:
    is_long = run.steps[-1] > 100
    x = _log_steps(run.steps) if is_long else run.steps
    steps = _steps_axis(int(run.steps[-1])) if is_long else axis(t("learning.step_axis"), padded(x), dtick=1)
    chart = figure(steps, axis(t("learning.loss"), (0, 1.1 * float(run.losses.max()))))
    return Panel(chart, t("learning.loss"), playback={"x": numbers(x), "y": numbers(run.losses)})


def growth_panel(free: Floats, held: Floats) -> Panel:
    """The slope at each step, without and with the penalty."""
    steps = np.unique(np.append(0, np.geomspace(1, len(free) - 1, 150).round().astype(int)))
    x, up = _log_steps(steps), _with_zero(np.append(free, held))
    lines = [line(x, free[steps], "ghost"), line(x, held[steps], "curve")]
    marks = [
        mark(x[-1], free[-1], "label muted", t("learning.free")),
        mark(x[-1], held[-1], "label under", t("learning.held")),
    ]
    return Panel(
        figure(_steps_axis(len(free) - 1), axis(t("common.slope"), up)), t("common.slope"), marks, lines
    )


def _with_zero(values: Floats) -> Range:
    return padded(np.append(values, 0), 0.14)


def _log_steps(steps: np.ndarray) -> Floats:
    """Most of the change comes early, so the early steps get more room."""
    return np.log10(1 + steps)


def _steps_axis(last: int) -> Json:
    ticks = np.array([0, 10, 100, 1000])
    options = {"tickvals": numbers(_log_steps(ticks)), "ticktext": ticks.tolist()}
    return axis(t("learning.step_axis"), padded(_log_steps(np.array([0, last])), 0.03), **options)
