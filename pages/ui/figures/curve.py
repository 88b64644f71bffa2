"""The chart of the exam page: points of two classes, a curve, its boundary and the two regions."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from logit_core.arrays import Mask
from logit_core.lessons.curve import Curve
from logit_core.regression.sigmoid import classify
from pages.ui.digits import brief, fixed
from pages.ui.figures.base import (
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
from pages.ui.markup import CLASS_STYLES
from pages.ui.session import Json
from pages.ui.words import t

_STACK_STEP = 0.075


def x_range(span: float) -> Range:
    return -0.02 * span, 1.02 * span


def frame(words: str, span: float, x_title: str | None = None) -> Json:
    x = axis(t(f"{words}.axis") if x_title is None else x_title, x_range(span))
    return figure(x, probability_axis(t(f"{words}.probability")), shapes=[level(0.5)])


def gestures(step: float) -> Json:
    menu = {"flip": t("table.flip"), "remove": t("table.remove")}
    return {"step": step, "lowest": 0, "clickable": True, "menu": menu}


def point_marks(
    curve: Curve,
    words: str,
    wrong: Mask | None = None,
    ids: Sequence[int] | None = None,
    texts: Sequence[str] | None = None,
    stack_step: float = _STACK_STEP,
) -> list[Json]:
    """Points at one spot are stacked towards the middle, so that each stays visible."""
    spots = list(zip(curve.x.tolist(), curve.y.tolist(), strict=True))
    sizes, seen = Counter(spots), Counter[tuple[float, int]]()
    outcomes, is_wrong = [t(f"{words}.class_{label}") for label in (0, 1)], t("common.wrong")
    places = np.argsort(np.lexsort((curve.x, curve.y)))  # from left to right within each class
    marks = []
    for index, (x, y) in enumerate(spots):
        inward = seen[x, y] * min(stack_step, 0.42 / sizes[x, y])
        seen[x, y] += 1
        missed = wrong is not None and bool(wrong[index])
        style = f"point {CLASS_STYLES[y]}{' wrong' * missed}{' odd' * (places[index] % 2)}"
        more: Json = {"title": f"{x:g}: {outcomes[y]}" + f" ({is_wrong})" * missed}
        if ids is not None:
            more["id"] = ids[index]
        marks.append(mark(x, abs(y - inward), style, texts[index] if texts else "", **more))
    return marks


def decision_regions(
    cut: float | None, is_class_one: Sequence[bool], span: float, up: Range = PROBABILITY_RANGE
) -> list[Json]:
    """`is_class_one` says so for the chart's left end and right end."""
    low, high = x_range(span)
    middle = high if cut is None else float(np.clip(cut, low, high))
    left, right = (CLASS_STYLES[int(verdict)] for verdict in is_class_one)
    shapes = [region((low, middle), up, left), region((middle, high), up, right)]
    return shapes + ([line([middle, middle], up, "cut")] if low < middle < high else [])


def curve_lines(curve: Curve, span: float, up: Range = PROBABILITY_RANGE) -> list[Json]:
    if not len(curve.x):
        return []
    ends = classify(curve.probability(x_range(span))).tolist()
    lines = decision_regions(curve.boundary, ends, span, up)
    if curve.gap:
        lines.append(region((curve.gap.low, curve.gap.high), up, "gap"))
    return [*lines, line(*curve.outline(*x_range(span)), "curve" if curve.fit else "curve limit")]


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
    return "—" if cut is None else fixed(cut, 2) if abs(cut) < 1e4 else brief(cut)
