"""A score landing on the sigmoid."""

import math
from dataclasses import replace

from logit_core.drawing.charts.base import (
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
from logit_core.drawing.digits import chance, fixed
from logit_core.drawing.markup import side
from logit_core.lessons.curve import Line
from logit_core.regression.sigmoid import sigmoid
from pages.state.visitor import Json
from pages.ui.words import t


def landing(scores: dict[str, float], y_title: str, x_title: str = "") -> Panel:
    """Each score has its label, which may be empty."""
    farthest = max(map(abs, scores.values()), default=0)
    reach = 8 * 2 ** max(0, math.ceil(math.log2(farthest / 7.6 + 1e-9)))
    lines = [
        region((-reach, 0), PROBABILITY_RANGE, "zero"),
        region((0, reach), PROBABILITY_RANGE, "one"),
        line(*Line(1, 0).outline(-reach, reach), "curve"),
    ]
    marks: list[Json] = []
    spoken = []
    for label, z in scores.items():
        p = float(sigmoid(z))
        lines += pointer(z, p, (-reach, PROBABILITY_RANGE[0]))
        marks.append(mark(z, p, f"probe {side(z)}" + (" leftward" if marks else ""), text=label))
        spoken.append(f"{label} z = {fixed(z)}, P {chance(p)}")
    chart = figure(
        axis(x_title or t("common.score"), (-reach, reach)), probability_axis(y_title), shapes=[level(0.5)]
    )
    return Panel(chart, "; ".join(spoken).strip() or y_title, marks, lines)


def movable(z: float, y_title: str) -> Panel:
    """One score, whose ring can be dragged."""
    panel = landing({"": z}, y_title)
    panel.marks[0] |= {"id": "probe", "title": t("common.score")}
    return replace(panel, gestures={"step": 0.1, "lowest": -7, "highest": 7})
