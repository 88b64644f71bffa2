"""Where each class wins, on a plane of two inputs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from contourpy import contour_generator

from logit_core.arrays import Floats
from logit_core.regression.sigmoid import logit
from logit_core.regression.softmax import for_each_class

SURE = 0.9
_STEPS = 110


@dataclass(frozen=True, eq=False)
class Grid:
    across: Floats
    up: Floats

    @classmethod
    def over(cls, across: tuple[float, float], up: tuple[float, float]) -> "Grid":
        return cls(np.linspace(*across, _STEPS), np.linspace(*up, _STEPS))

    @property
    def points(self) -> Floats:
        return np.stack(np.meshgrid(self.across, self.up), axis=-1).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Regions:
    """Outlines are rows of (x, y). An area is one outline, to be filled by the even–odd rule."""

    won: list[Floats]  # for each class, where it is the likeliest
    sure: list[Floats]  # and where its P is above SURE
    borders: list[Floats]


def regions(grid: Grid, scores: Floats) -> Regions:
    """`scores` are those of the grid's points."""
    z = np.ascontiguousarray(for_each_class(scores).T).reshape(-1, len(grid.up), len(grid.across))
    won, sure = [], []
    borders: list[Any] = []
    for label, own in enumerate(z):
        others = np.delete(z, label, axis=0)
        rival = others.max(axis=0)
        log_odds = own - rival - np.log(np.exp(others - rival).sum(axis=0))
        won.append(_area_above(grid, own - rival, 0))
        sure.append(_area_above(grid, log_odds, float(logit(SURE))))
        if label:  # class 0's borders are all some other class's too
            borders += contour_generator(grid.across, grid.up, own - rival, line_type="Separate").lines(0)
    return Regions(won, sure, borders)


def _area_above(grid: Grid, heights: Floats, level: float) -> Floats:
    """All its rings as one outline, which goes back to its start after each."""
    contours: Any = contour_generator(grid.across, grid.up, heights, fill_type="ChunkCombinedOffset")
    (points,), (offsets,) = contours.filled(level, np.inf)
    if points is None:
        return np.empty((0, 2))
    return np.insert(points, offsets[1:].astype(int), points[0], axis=0)
