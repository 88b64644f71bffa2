"""Regression on several inputs, for drawing: the fit in the columns' own units, and one row's sum."""

from dataclasses import replace

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.regression.fitting import Fit, fit


def fit_with_light_penalty(x: Floats, y: Ints) -> Fit:
    """L2 with c = 1 on columns of equal spread, so that no column is punished for its unit."""
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1.0)
    scaled = fit(x / spread, y, penalty="l2")
    return replace(scaled, weights=scaled.weights / spread)


def contributions(model: Fit, row: Floats) -> Floats:
    return model.weights * row


def probability_surface(model: Fit, across: Floats, up: Floats) -> Floats:
    """P on a grid of two inputs: one row for each value of `up`."""
    grid = np.stack(np.meshgrid(across, up), axis=-1)
    return model.predict_proba(grid.reshape(-1, 2)).reshape(len(up), len(across))


def boundary_ends(model: Fit, across: Floats, up: Floats) -> tuple[Floats, Floats]:
    """Two points on the line where z = 0, far enough apart to cross the grid. None if z is constant."""
    first, second = model.weights
    if abs(second) * np.ptp(up) > abs(first) * np.ptp(across):
        return across[[0, -1]], -(model.intercept + first * across[[0, -1]]) / second
    if first:
        return -(model.intercept + second * up[[0, -1]]) / first, up[[0, -1]]
    return np.empty(0), np.empty(0)
