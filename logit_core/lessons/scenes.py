"""The playground's points: a seeded sample of some shape, or what the visitor has made of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from logit_core.arrays import Floats
from logit_core.errors import InputError

MOST_DOTS, MOST_NOISE = 500, 0.5
ERASER = 0.09  # its radius; both inputs run from −1 to 1
_PER_CLASS = 60  # half of them are held out


class Dot(NamedTuple):
    x1: float
    x2: float
    label: int
    is_held_out: bool


@dataclass(frozen=True)
class Scene:
    shape: str  # one of SHAPES, or "own"
    classes: int = 2
    noise: float = 0.15
    draw: int = 0  # which sample
    penalty: int = -4  # the L2 penalty's strength, as a power of ten
    powers: tuple[str, ...] = ()  # the inputs that are switched on beside x₁ and x₂
    own: tuple[Dot, ...] = ()

    @property
    def dots(self) -> tuple[Dot, ...]:
        """Another draw of the visitor's own points holds out others among them."""
        if self.shape != "own":
            return _sample(self.shape, self.classes, self.noise, self.draw)
        own = tuple(dot for dot in self.own if dot.label < self.classes)
        if not self.draw:
            return own
        held_out = np.random.default_rng(self.draw).permutation([dot.is_held_out for dot in own]).tolist()
        return tuple(dot._replace(is_held_out=is_it) for dot, is_it in zip(own, held_out, strict=True))

    def painted(self, path: list[tuple[float, float]], label: int, holds_out: bool = True) -> "Scene":
        """Every third point of a stroke may be held out, so a single one always teaches."""
        new = (_dot(x1, x2, label, holds_out and n % 3 == 2) for n, (x1, x2) in enumerate(path))
        return self.with_dots([*self.dots, *new])

    def erased(self, path: list[tuple[float, float]]) -> "Scene":
        dots = self.dots
        places = np.array(dots).reshape(-1, 4)[:, None, :2]
        is_far = (np.linalg.norm(places - np.array(path), axis=2) > ERASER).all(axis=1)
        return self.with_dots([dot for dot, stays in zip(dots, is_far, strict=True) if stays])

    def moved(self, index: int, x1: float, x2: float) -> "Scene":
        return self.with_dots(
            [_dot(x1, x2, *dot[2:]) if n == index else dot for n, dot in enumerate(self.dots)]
        )

    def without(self, index: int) -> "Scene":
        return self.with_dots([dot for n, dot in enumerate(self.dots) if n != index])

    def with_dots(self, dots: list[Dot]) -> "Scene":
        """The points of a class that is switched off stay, for when it is back."""
        if tuple(dots) == self.dots:
            return self
        own = (*dots, *(dot for dot in self.own if dot.label >= self.classes))
        if len(own) > MOST_DOTS:
            raise InputError("plane_full", limit=MOST_DOTS)
        return replace(self, shape="own", draw=0, own=own)


def _dot(x1: float, x2: float, label: int, is_held_out: bool) -> Dot:
    """On the plane, and short enough for a link."""
    x1, x2 = (round(min(max(value, -1.0), 1.0), 3) + 0.0 for value in (x1, x2))
    return Dot(x1, x2, label, is_held_out)


@lru_cache(maxsize=256)
def _sample(shape: str, classes: int, noise: float, draw: int) -> tuple[Dot, ...]:
    random, dots = np.random.default_rng(draw), []
    for label in range(classes):
        places = SHAPES[shape](random.random(_PER_CLASS), label, classes)
        places = places + noise * random.normal(size=places.shape)
        dots += [_dot(x1, x2, label, n % 2 == 1) for n, (x1, x2) in enumerate(places.tolist())]
    return tuple(dots)


# Each shape takes numbers from 0 to 1, and gives that many places for one class, before any noise.


def _blobs(along: Floats, label: int, classes: int) -> Floats:
    return _on_circle(np.array([0.6 + label / classes]), 0.4) + _on_circle(37 * along, 0.3 * np.sqrt(along))


def _xor(along: Floats, label: int, classes: int) -> Floats:
    """Two blobs for each class, in opposite corners."""
    turns = (label + 0.5) / (2 * classes) + np.round(along) / 2
    return _on_circle(turns, 0.65) + _on_circle(37 * along, 0.4 / classes * np.sqrt(2 * along % 1))


def _ring(along: Floats, label: int, classes: int) -> Floats:
    return _on_circle(along, 0.15 + 0.65 * label / (classes - 1))


def _moons(along: Floats, label: int, classes: int) -> Floats:
    radius, side = 1.65 / (classes + 1), (-1) ** label
    centre = radius * (label - (classes - 1) / 2), -0.15 * side
    return _on_circle(along / 2, radius) * (1, side * 0.65 / radius) + centre


def _on_circle(turns: Floats, radius: Floats | float) -> Floats:
    return np.column_stack((radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)))


SHAPES: dict[str, Callable[[Floats, int, int], Floats]] = {
    "blobs": _blobs,
    "xor": _xor,
    "ring": _ring,
    "moons": _moons,
}
