"""Regression on several inputs, for drawing: the fit in the columns' own units, and one row's sum."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints
from logit_core.errors import InputError
from logit_core.evaluation import Predictions
from logit_core.receipt import Receipt, itemise, to_four_digits
from logit_core.regression.fitting import Fit, fit
from logit_core.tables.design import Design


@dataclass(frozen=True, eq=False)
class TableFit:
    design: Design
    model: Fit
    is_penalised: bool

    @cached_property
    def predictions(self) -> Predictions:
        return Predictions(self.design.y, self.model.predict_proba(self.design.x))

    @cached_property
    def points(self) -> tuple[Floats, Ints, Ints]:
        """The different rows, their classes, and how many rows each stands for."""
        counts = pd.DataFrame(np.column_stack((self.design.x, self.design.y))).value_counts(sort=False)
        rows = counts.index.to_frame().to_numpy()
        return rows[:, :-1], rows[:, -1].astype(int), counts.to_numpy()


def fit_table(design: Design, is_penalised: bool) -> TableFit:
    model = fit_with_light_penalty(design.x, design.y) if is_penalised else fit(design.x, design.y)
    if model.status == "one_class":
        raise InputError("one_class")
    return TableFit(design, model, is_penalised)


def fit_with_light_penalty(x: Floats, y: Ints) -> Fit:
    """L2 with c = 1 on columns of equal spread, so that no column is punished for its unit."""
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1.0)
    scaled = fit(x / spread, y, penalty="l2")
    return replace(scaled, weights=scaled.weights / spread)


def row_receipt(model: Fit, names: list[str], row: Floats, most_rows: int) -> Receipt:
    return itemise(names, row, model.weights, model.intercept, most_rows, to_four_digits)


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
