"""One model on three scales, each with a probe."""

import numpy as np

from logit_core.lessons.curve import Line
from logit_core.regression.sigmoid import INVERSE_LINKS, odds, sigmoid
from pages.ui.charts.base import (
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
from pages.ui.charts.curve import step_of, x_range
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


def three_links(model: Line, span: float, hours: float) -> list[Panel]:
    x = np.linspace(*x_range(span), 80)
    ranges = {
        "identity": padded(np.append(model.at(x), 0)),
        "log": (-1, _MOST_ODDS),
        "logit": PROBABILITY_RANGE,
    }
    return [
        _probed(
            t(f"odds.axes.{name}"),
            ranges[name],
            [0],
            span,
            (x, inverse(model.at(x))),
            (hours, float(inverse(model.at(hours)))),
        )
        for name, inverse in INVERSE_LINKS.items()
    ]


def _probed(
    title: str, up: Range, levels: list[float], span: float, curve: tuple[np.ndarray, np.ndarray], at: Range
) -> Panel:
    chart = figure(axis(t("exam.axis"), x_range(span)), axis(title, up), shapes=[level(y) for y in levels])
    hours, value = at[0], min(max(at[1], up[0]), up[1])  # a value off the chart waits at its edge
    lines = [line(*curve, "curve"), *pointer(hours, value, (x_range(span)[0], up[0]))]
    probe = mark(hours, value, "probe", "↑" if at[1] > up[1] else "", id="probe", title=t("exam.probe"))
    return Panel(chart, title, [probe], lines, gestures={"step": step_of(span), "lowest": 0, "highest": span})
