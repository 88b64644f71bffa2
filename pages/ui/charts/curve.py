"""The chart of the exam page: points of two classes, a curve, its boundary and the two regions."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from logit_core.arrays import Mask
from logit_core.drawing.charts.base import (
    PROBABILITY_RANGE,
    Range,
    axis,
    figure,
    level,
    line,
    mark,
    probability_axis,
    region,
)
from logit_core.drawing.digits import brief, fixed
from logit_core.drawing.markup import CLASS_STYLES
from logit_core.lessons.curve import Curve
from logit_core.regression.sigmoid import classify
from pages.state.visitor import Json
from pages.ui.words import t

_STACK_STEP = 0.075


def span_of(curve: Curve, least: float = 6) -> float:
    """A round number, a little past the last point."""
    largest = float(curve.x.max(initial=0))
    if largest <= least:
        return least
    unit = 10 ** math.floor(math.log10(largest)) / 5
    return math.ceil(largest * 1.04 / unit) * unit


def step_of(span: float) -> float:
    """How finely a drag or an arrow key places a point."""
    return 10 ** math.floor(math.log10(span / 4)) / 20


def x_range(span: float) -> Range:
    return -0.02 * span, 1.02 * span


def frame(words: str, span: float, x_title: str | None = None) -> Json:
    x = axis(t(f"{words}.axis") if x_title is None else x_title, x_range(span))
    return figure(x, probability_axis(t(f"{words}.probability")), shapes=[level(0.5)])


def gestures(span: float) -> Json:
    menu = {"flip": t("table.flip"), "remove": t("table.remove")}
    return {"step": step_of(span), "lowest": 0, "highest": span, "menu": menu}


def point_marks(
    curve: Curve,
    words: str,
    wrong: Mask | None = None,
    ids: Sequence[int] | None = None,
    texts: Sequence[str] | None = None,
    ring: str = "",
) -> list[Json]:
    """Points at one spot are stacked, so that each stays visible. `ring` is another meaning for `wrong`."""
    spots = list(zip(curve.x.tolist(), curve.y.tolist(), strict=True))
    sizes, seen = Counter(spots), Counter[tuple[float, int]]()
    outcomes, is_wrong = [t(f"{words}.class_{label}") for label in (0, 1)], ring or t("common.wrong")
    places = np.argsort(np.lexsort((curve.x, curve.y)))  # from left to right within each class
    marks = []
    for index, (x, y) in enumerate(spots):
        inward = seen[x, y] * min(_STACK_STEP, 0.42 / sizes[x, y])
        seen[x, y] += 1
        style, title = f"point {CLASS_STYLES[y]}", f"{x:g}: {outcomes[y]}"
        if wrong is not None and wrong[index]:
            style, title = f"{style} wrong", f"{title} ({is_wrong})"
        if places[index] % 2:
            style += " odd"
        marks.append(mark(x, abs(y - inward), style, texts[index] if texts else "", title=title))
        if ids is not None:
            marks[-1]["id"] = ids[index]
    return marks


def decision_regions(cut: float | None, is_class_one: Sequence[bool], span: float) -> list[Json]:
    """`is_class_one` says so for the chart's left end and right end."""
    (low, high), up = x_range(span), PROBABILITY_RANGE
    middle = high if cut is None else float(np.clip(cut, low, high))
    left, right = (CLASS_STYLES[int(verdict)] for verdict in is_class_one)
    shapes = [region((low, middle), up, left), region((middle, high), up, right)]
    return shapes + ([line([middle, middle], up, "cut")] if low < middle < high else [])


def curve_lines(curve: Curve, span: float) -> list[Json]:
    if not len(curve.x):
        return []
    ends = classify(curve.probability(x_range(span))).tolist()
    lines = decision_regions(curve.boundary, ends, span)
    if curve.gap:
        lines.append(region((curve.gap.low, curve.gap.high), PROBABILITY_RANGE, "gap"))
    return [*lines, outline(curve, span)]


def outline(curve: Curve, span: float) -> Json:
    return line(*curve.outline(*x_range(span)), "curve" if curve.fit else "curve limit")


def band(curve: Curve, span: float) -> list[Json]:
    if curve.fit is None:
        return []
    x = np.linspace(*x_range(span), 60)
    low, high = curve.fit.interval(x)
    return [line(np.append(x, x[::-1]), np.append(low, high[::-1]), "region band")]


def stems(curve: Curve, probabilities: Sequence[float]) -> list[Json]:
    """From each point to the curve: the longer, the more the model is surprised."""
    rows = zip(curve.x.tolist(), curve.y.tolist(), probabilities, strict=True)
    return [line([x, x], [y, p], f"stem {CLASS_STYLES[y]}") for x, y, p in rows]


def cut_text(cut: float | None) -> str:
    if cut is None:
        return "—"
    return fixed(cut, 2) if abs(cut) < 1e4 else brief(cut)


def cut_change(before: float | None, now: float | None) -> str:
    if cut_text(before) == cut_text(now):
        return cut_text(now)
    return f"{cut_text(before)} → {cut_text(now)}"
