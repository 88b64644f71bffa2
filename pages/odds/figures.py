"""One score on several scales, each with a probe."""

import numpy as np

from logit_core.drawing.charts.base import (
    PROBABILITY_RANGE,
    Panel,
    Range,
    axis,
    figure,
    level,
    line,
    mark,
    padded,
    pointer,
)
from logit_core.lessons.curve import Line
from logit_core.regression.sigmoid import INVERSE_LINKS, odds, sigmoid
from pages.state.visitor import Json
from pages.ui.charts.curve import frame, step_of, x_range
from pages.ui.words import t

_MOST_ODDS = 12


def three_views(model: Line, span: float, hours: float) -> list[Panel]:
    x = np.union1d(np.linspace(*x_range(span), 80), model.outline(*x_range(span))[0])
    z, probe = model.at(x), float(model.at(hours))
    views = (
        ("probability", sigmoid, PROBABILITY_RANGE, 0.5),
        ("odds", odds, (-0.09 * _MOST_ODDS, 1.09 * _MOST_ODDS), 1.0),
        ("log_odds", np.asarray, padded(np.append(z, 0)), 0.0),
    )
    return [
        _probed(t(f"odds.axes.{name}"), up, [even], span, (x, view(z)), (hours, float(view(probe))))
        for name, view, up, even in views
    ]


def links(z: float) -> Panel:
    """One score, through each link's inverse."""
    across, up = (-4.2, 4.2), (-2.2, 4.2)
    x = np.linspace(*across, 85)
    lines = [line(x, inverse(x), f"curve {name}") for name, inverse in INVERSE_LINKS.items()]
    marks = [
        mark(z, float(inverse(z)), f"probe {name}", id=name, title=t("common.score"))
        for name, inverse in INVERSE_LINKS.items()
    ]
    chart = figure(axis(t("common.score"), across), axis(t("odds.mean"), up), shapes=[level(0), level(1)])
    return Panel(
        chart,
        t("odds.steps.links"),
        marks,
        [line([z, z], up, "guide"), *lines],
        {"step": 0.1, "lowest": -4, "highest": 4},
    )


def two_chances(model: Line, span: float, hours: float) -> Panel:
    """The curve splits the height at these hours into h and 1 − h."""
    h = float(sigmoid(model.at(hours)))
    lines = [
        line([hours, hours], [0, h], "stem thick one"),
        line([hours, hours], [h, 1], "stem thick zero"),
        line(*model.outline(*x_range(span)), "curve"),
    ]
    marks = [
        mark(hours, h / 2, "label rightward one", "h"),
        mark(hours, (1 + h) / 2, "label leftward zero", "1 − h"),
        mark(hours, h, "probe", id="probe", title=t("exam.probe")),
    ]
    return Panel(frame("exam", span), t("exam.probability"), marks, lines, _sideways(span))


def _sideways(span: float) -> Json:
    return {"step": step_of(span), "lowest": 0, "highest": span}


def _probed(
    title: str, up: Range, levels: list[float], span: float, curve: tuple[np.ndarray, np.ndarray], at: Range
) -> Panel:
    chart = figure(axis(t("exam.axis"), x_range(span)), axis(title, up), shapes=[level(y) for y in levels])
    hours, value = at[0], min(max(at[1], up[0]), up[1])  # a value off the chart waits at its edge
    lines = [line(*curve, "curve"), *pointer(hours, value, (x_range(span)[0], up[0]))]
    probe = mark(hours, value, "probe", "↑" if at[1] > up[1] else "", id="probe", title=t("exam.probe"))
    return Panel(chart, title, [probe], lines, _sideways(span))
