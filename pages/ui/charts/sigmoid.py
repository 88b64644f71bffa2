"""A score landing on the sigmoid."""

import math

from logit_core.lessons.curve import Line
from logit_core.regression.sigmoid import sigmoid
from pages.ui.charts.base import (
    PROBABILITY_RANGE,
    Panel,
    axis,
    figure,
    level,
    line,
    mark,
    pointer,
    probability_axis,
    region,
)
from pages.ui.digits import chance, fixed
from pages.ui.markup import side
from pages.ui.words import t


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
