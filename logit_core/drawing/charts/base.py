"""The look that every chart shares. Colours are named as in board.css, and the browser fills them in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Json = dict[str, Any]
Range = tuple[float, float]

ZERO, ONE, INK, MUTED, MODEL = "zero", "one", "ink", "muted", "model"
CLASS_COLOURS = (ZERO, ONE)
PROBABILITY_RANGE = (-0.09, 1.09)


@dataclass(frozen=True)
class Panel:
    """A Plotly figure, and the marks and lines on top of it, which move without a redraw."""

    figure: Json
    label: str  # for screen readers
    marks: list[Json] = field(default_factory=list)
    lines: list[Json] = field(default_factory=list)
    gestures: Json | None = None  # how finely the pointer places things, and the words of a point's menu
    playback: Json | None = None


def colour(name: str, alpha: float = 1.0) -> Json:
    return {"theme": name, "alpha": alpha}


def numbers(values: ArrayLike) -> list[float]:
    return [_number(value) for value in np.asarray(values, dtype=float).tolist()]


def _number(value: float) -> float:
    """Short enough to send quickly, and finer than a pixel even on an axis of timestamps."""
    if abs(value) > 1e30:
        return math.copysign(1e30, value)
    return float(f"{value:.10g}")


def axis(title: str, span: Range, **options: object) -> Json:
    return {
        "title": {"text": escape(title, quote=False), "standoff": 6},  # Plotly reads titles as HTML
        "range": [float(span[0]), float(span[1])],
        "gridcolor": colour(MUTED, 0.16),
        "zeroline": False,
        "fixedrange": True,
        **options,
    }


def probability_axis(title: str) -> Json:
    return axis(title, PROBABILITY_RANGE, tickvals=[0, 0.5, 1])


def padded(values: ArrayLike, share: float = 0.05) -> Range:
    low, high = float(np.min(values)), float(np.max(values))
    room = share * (high - low) or 1.0
    return low - room, high + room


def figure(x: Json, y: Json, traces: Sequence[Json] = (), shapes: Sequence[Json] = ()) -> Json:
    layout = {
        "xaxis": x,
        "yaxis": y,
        "shapes": list(shapes),
        "margin": {"l": 60, "r": 12, "t": 6, "b": 46, "autoexpand": False},
        "font": {"size": 15, "color": colour(INK)},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "bargap": 0.08,
    }
    return {"data": list(traces), "layout": layout}


def trace(x: ArrayLike, y: ArrayLike, name: str = MODEL, width: float = 4, dash: str = "solid") -> Json:
    style = {"color": colour(name), "width": width, "dash": dash}
    return {"type": "scatter", "mode": "lines", "x": numbers(x), "y": numbers(y), "line": style}


def level(y: float) -> Json:
    """A dashed line across the whole chart."""
    style = {"color": colour(MUTED), "width": 1.5, "dash": "dash"}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": style}


def line(x: ArrayLike, y: ArrayLike, style: str) -> Json:
    """A line in the moving layer. chart.css defines the styles."""
    return {"x": numbers(x), "y": numbers(y), "style": style}


def region(across: Range, up: Range, style: str) -> Json:
    return line(np.repeat(across, 2), [*up, *up[::-1]], f"region {style}")


def mark(x: float, y: float, style: str, text: str = "", **more: object) -> Json:
    """A point or a label in the moving layer. One with an `id` can be dragged."""
    return {"x": _number(x), "y": _number(y), "style": style, "text": text, **more}


def pointer(x: float, y: float, corner: tuple[float, float]) -> list[Json]:
    """Dotted lines from a point to both axes."""
    return [line([x, x, corner[0]], [corner[1], y, y], "guide")]
