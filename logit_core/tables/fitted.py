"""A table's model together with its cases: how it was fitted, and how well it does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints, per_row
from logit_core.errors import InputError, require_type
from logit_core.evaluation import Predictions
from logit_core.receipt import Receipt, itemise, to_four_digits
from logit_core.regression.fitting import fit
from logit_core.regression.result import Fit
from logit_core.regression.softmax import for_each_class, probabilities, softmax_loss
from logit_core.shown import Figure, Shown, drawing
from logit_core.tables.classes import named_sides
from logit_core.tables.columns import label_values
from logit_core.tables.design import Design, build_design, first_sides, survey
from logit_core.tables.table import Table

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Scored:
    predictions: Predictions
    mean_loss: float  # NaN without a best fit: it would measure only where the fitting stopped
    folds_without_fit: int = 0


@dataclass(frozen=True, eq=False, repr=False)
class TableFit(Shown):
    design: Design
    model: Fit
    is_penalised: bool

    def __repr__(self) -> str:
        return f"<TableFit: {len(self.design.y):,} cases, {self.model!r}>"

    @property
    def names(self) -> list[str]:
        return self.model.names

    @property
    def x(self) -> pd.DataFrame:
        """The cases that were used, by their row in the file, with categories as 0 and 1."""
        return pd.DataFrame(self.design.x, pd.Index(self.design.row_numbers, name="row"), self.names)

    @property
    def y(self) -> pd.Series:
        return pd.Series(pd.Categorical.from_codes(self.design.y, self.design.class_names), self.x.index)

    @property
    def can_hold_out(self) -> bool:
        return bool(np.bincount(self.design.y).min() >= FOLDS)

    @cached_property
    def held_out(self) -> Scored:
        return cross_validate(self)

    def summary(self) -> pd.DataFrame:
        return self.model.summary()

    def plot(self) -> Figure:
        return drawing("plots").of_table(self)

    def plot_odds_ratios(self, per_standard_deviation: bool = False) -> Shown:
        return drawing("views").odds_ratios(self.model, units(self.design, per_standard_deviation))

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


def fit_table(
    table: Table,
    outcome: str | int | None = None,
    inputs: Sequence[str | int] | None = None,
    *,
    classes: Sequence[Sequence[object]] | None = None,
    counts_cases: bool = True,
    penalised: bool = False,
) -> TableFit:
    """As the features page does it. `classes` lists the outcome's values that make up each class."""
    require_type("fit_table", table, Table, "what lc.read_table gives (for a DataFrame, use lc.fit)")
    found = survey(table)
    name = found.outcome if outcome is None else table.column(outcome)
    if name is None:
        raise InputError("which_outcome", names=", ".join(list(found.outcomes)[:12]))
    frequency = found.frequency if counts_cases else None
    if inputs is None:
        columns = [column for column in found.measurements if column not in (name, frequency)]
    else:
        columns = [table.column(column) for column in ([inputs] if isinstance(inputs, str) else inputs)]
    if name in columns:
        raise InputError("outcome_as_input", name=name)
    values = label_values(table, name)
    sides = first_sides(values) if classes is None else named_sides(values, classes)
    return fit_design(build_design(table, name, columns, sides, frequency), penalised)


def fit_design(design: Design, is_penalised: bool) -> TableFit:
    model = fit_with_light_penalty(design.x, design.y) if is_penalised else fit(design.x, design.y)
    if model.status == "one_class":
        raise InputError("one_class")
    named = replace(model, inputs=tuple(design.inputs), classes=design.class_names)
    return TableFit(design, named, is_penalised)


def cross_validate(fitted: TableFit) -> Scored:
    """Each fifth of the cases, with its share of every class, is scored by a model of the other four."""
    x, y = fitted.design.x, fitted.design.y
    if not fitted.can_hold_out:
        raise InputError("too_few_cases", needed=FOLDS, found=int(np.bincount(y).min()))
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
