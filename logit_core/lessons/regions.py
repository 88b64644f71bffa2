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
_SHARP = 0.08  # radians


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

    def at(self, cells: Floats) -> Floats:
        """From rows of (column, row), which may be fractions, to rows of (x, y)."""
        low, high = np.array([self.across[[0, -1]], self.up[[0, -1]]]).T
        return low + (high - low) * cells / (_STEPS - 1)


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
    borders: list[Floats] = []
    for label, own in enumerate(z):
        others = np.delete(z, label, axis=0)
        rival = others.max(axis=0)
        log_odds = own - rival - np.log(np.exp(others - rival).sum(axis=0))
        lead = contour_generator(z=own - rival, fill_type="OuterOffset", line_type="Separate")
        won.append(_area_above(grid, lead, 0))
        sure.append(_area_above(grid, contour_generator(z=log_odds, fill_type="OuterOffset"), logit(SURE)))
        if label:  # class 0's borders are all some other class's too
            borders += [grid.at(_thinned(np.asarray(cells))) for cells in lead.lines(0)]
    return Regions(won, sure, borders)


def _area_above(grid: Grid, contours: Any, level: Floats | float) -> Floats:
    """All its rings as one outline, which goes back to its start after each."""
    pieces = zip(*contours.filled(level, np.inf), strict=True)
    rings = [_thinned(ring) for cells, offsets in pieces for ring in np.split(cells, offsets[1:-1])]
    if not rings:
        return np.empty((0, 2))
    return grid.at(np.concatenate([part for ring in rings for part in (ring, rings[0][:1])]))


def _thinned(cells: Floats) -> Floats:
    """Where a line hardly turns, every fifth point draws it as well as all."""
    across, up = np.diff(cells, axis=0).T
    is_kept = np.arange(len(cells)) % 5 == 0
    is_kept[1:-1] |= np.abs(np.diff(np.arctan2(up, across))) > _SHARP
    is_kept[-1] = True
    return cells[is_kept]
