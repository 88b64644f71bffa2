"""The histogram of all weights."""

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.drawing.charts.base import (
    MODEL,
    MUTED,
    ONE,
    ZERO,
    Panel,
    axis,
    colour,
    figure,
    numbers,
    padded,
)
from logit_core.drawing.words import t


def histogram(counts: Ints, edges: Floats, logarithmic: bool, class_count: int) -> Panel:
    middles = (edges[:-1] + edges[1:]) / 2
    sides = np.sign(np.arange(len(counts)) - len(counts) // 2)
    by_sign = (
        (MUTED, ONE, ZERO) if class_count == 2 else (MUTED, MODEL, MODEL)
    )  # among more, a sign is no class
    colours = [colour(by_sign[sign]) for sign in sides]
    bars = {"type": "bar", "x": numbers(middles), "y": counts.tolist(), "marker": {"color": colours}}
    title = t("clouds.terms_axis" if class_count == 2 else "clouds.weights_axis")
    if logarithmic:
        up = axis(title, (-0.3, np.log10(counts.max()) + 0.2), type="log", dtick=1)
    else:
        up = axis(title, (0, 1.05 * counts.max()))
    return Panel(figure(axis(t("common.weight"), padded(edges, 0.01)), up, [bars]), title)
