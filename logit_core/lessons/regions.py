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
        leads = own - np.delete(z, label, axis=0)  # over each other class
        least = leads.min(axis=0)
        # P is above SURE where the least lead is above this, which allows for the other rivals too.
        enough = logit(SURE) + np.log(np.exp(least - leads).sum(axis=0))
        # Leads of very different steepness would meet in a kink, and the grid would draw it as a staircase.
        steepness = np.ptp(leads, axis=(1, 2), keepdims=True) + 1e-12
        lead, sure_lead = (
            contour_generator(
                z=((leads - by) / steepness).min(axis=0), fill_type="OuterOffset", line_type="Separate"
            )
            for by in (0, enough)
        )
        won.append(_area_above_zero(grid, lead))
        sure.append(_area_above_zero(grid, sure_lead))
        if label:  # class 0's borders are all some other class's too
            borders += [grid.at(_thinned(np.asarray(cells))) for cells in lead.lines(0)]
    return Regions(won, sure, borders)


def _area_above_zero(grid: Grid, contours: Any) -> Floats:
    """All its rings as one outline, which goes back to its start after each."""
    pieces = zip(*contours.filled(0, np.inf), strict=True)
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
