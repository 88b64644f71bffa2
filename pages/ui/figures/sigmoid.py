"""A score landing on the sigmoid, and the three views of one model."""

import math

import numpy as np

from logit_core.lessons.curve import Line
from logit_core.regression.sigmoid import INVERSE_LINKS, odds, sigmoid
from pages.ui.components import Panel
from pages.ui.digits import chance, fixed
from pages.ui.figures.base import (
    PROBABILITY_RANGE,
    Range,
    axis,
    figure,
    level,
    line,
    mark,
    padded,
    pointer,
    probability_axis,
    region,
)
from pages.ui.figures.curve import x_range
from pages.ui.markup import side
from pages.ui.words import t

_MOST_ODDS = 12


def landing(z: float, y_title: str) -> Panel:
    reach = 8 * 2 ** max(0, math.ceil(math.log2(abs(z) / 7.6 + 1e-9)))
    p = float(sigmoid(z))
    lines = [
        region((-reach, 0), PROBABILITY_RANGE, "zero"),
        region((0, reach), PROBABILITY_RANGE, "one"),
        line(*Line(1, 0).outline(-reach, reach), "curve"),
        *pointer(z, p, (-reach, PROBABILITY_RANGE[0])),
    ]
    chart = figure(axis(t("common.score"), (-reach, reach)), probability_axis(y_title), shapes=[level(0.5)])
    return Panel(chart, f"z = {fixed(z)}, P {chance(p)}", [mark(z, p, f"probe {side(z)}")], lines)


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
    probe = mark(hours, value, "probe", "↑" * (at[1] > up[1]), id=0, title=t("exam.probe"))
    return Panel(chart, title, [probe], lines, gestures={"step": 0.05, "lowest": 0, "clickable": True})
