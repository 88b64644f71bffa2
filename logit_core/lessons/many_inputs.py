"""Regression on several inputs, for drawing: the fit in the columns' own units, and one row's sum."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints, per_row
from logit_core.errors import InputError
from logit_core.evaluation import Predictions
from logit_core.receipt import Receipt, itemise, to_four_digits
from logit_core.regression.fitting import fit
from logit_core.regression.result import Fit
from logit_core.regression.softmax import for_each_class, probabilities, softmax_loss
from logit_core.tables.design import Design

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Scored:
    predictions: Predictions
    mean_loss: float  # NaN without a best fit: it would measure only where the fitting stopped
    folds_without_fit: int = 0


@dataclass(frozen=True, eq=False)
class TableFit:
    design: Design
    model: Fit
    is_penalised: bool

    @cached_property
    def predictions(self) -> Predictions:
        return Predictions(self.design.y, self.model.predict_proba(self.design.x))

    @property
    def training(self) -> Scored:
        loss = -self.model.log_likelihood / len(self.design.y)
        return Scored(self.predictions, loss if self.model.status == "converged" else np.nan)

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


def cross_validate(fitted: TableFit) -> Scored:
    """Each fifth of the cases, with its share of every class, is scored by a model of the other four."""
    x, y = fitted.design.x, fitted.design.y
    if (found := int(np.bincount(y).min())) < FOLDS:
        raise InputError("too_few_cases", needed=FOLDS, found=found)
    shuffled = np.random.default_rng(0).permutation(len(y))
    folds = np.empty_like(y)
    folds[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % FOLDS
    z, failures = np.empty_like(fitted.predictions.probabilities), 0
    for held_out in (folds == fold for fold in range(FOLDS)):
        model = (fit_with_light_penalty if fitted.is_penalised else fit)(x[~held_out], y[~held_out])
        z[held_out] = model.scores(x[held_out])
        failures += model.status != "converged"
    loss = np.nan if failures else float(softmax_loss(for_each_class(z), y).mean())
    return Scored(Predictions(y, probabilities(z)), loss, failures)


def units(design: Design, is_standardised: bool) -> Floats:
    """How far to move each input for its odds ratio: a standard deviation, or the power of ten below it.

    A yes-or-no input has only one way to move, and a whole number moves by at least 1.
    """
    sizes = []
    for column in design.x.T:
        spread = column.std(ddof=1)
        if not spread or np.isin(column, (0, 1)).all():
            sizes.append(1.0)
        elif is_standardised:
            sizes.append(spread)
        else:
            power = int(np.floor(np.log10(spread)))
            sizes.append(10.0 ** (max(power, 0) if (column == column.round()).all() else power))
    return np.array(sizes)


def fit_with_light_penalty(x: Floats, y: Ints) -> Fit:
    """L2 with c = 1 on columns of equal spread, so that no column is punished for its unit."""
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1.0)
    scaled = fit(x / spread, y, penalty="l2")
    return replace(scaled, weights=scaled.weights / per_row(spread, scaled.weights))


def row_receipt(
    model: Fit, names: list[str], row: Floats, most_rows: int, label: int | None = None
) -> Receipt:
    """Each of more than two classes has its own, which `label` chooses."""
    if label is not None:
        return itemise(names, row, model.weights[:, label], model.intercept[label], most_rows, to_four_digits)
    return itemise(names, row, model.weights, model.intercept, most_rows, to_four_digits)
