"""Fit a table of numbers, and say how far the result can be trusted."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from logit_core.arrays import Floats, Ints, Mask, as_labels, as_numbers
from logit_core.errors import InputError
from logit_core.regression.newton import MAX_STEPS, exact_direction, newton, with_intercept
from logit_core.regression.objective import NO_PENALTY, Objective, Penalty
from logit_core.regression.separation import is_separable
from logit_core.regression.sigmoid import log_loss, odds, sigmoid
from logit_core.regression.solvers.lasso import lasso_direction

Z_95 = float(special.ndtri(0.975))

Status = Literal["converged", "separable", "one_class", "not_converged"]


@dataclass(frozen=True, eq=False)
class Fit:
    """Unless `status` is "converged", no best fit was found and the weights are only where we stopped."""

    weights: Floats
    intercept: float
    status: Status
    covariance: Floats  # of (intercept, weights); NaN under a penalty or without a best fit
    redundant: Mask  # columns that are constant or repeat earlier ones; their weight is 0
    log_likelihood: float
    columns: tuple[object, ...] = ()  # a DataFrame's column names

    @property
    def standard_errors(self) -> Floats:
        return np.where(self.redundant, np.nan, np.sqrt(self.covariance.diagonal()[1:]))

    @property
    def intercept_error(self) -> float:
        return float(np.sqrt(self.covariance[0, 0]))

    @property
    def odds_ratios(self) -> Floats:
        """A row per column: what one more unit multiplies the odds by, then its 95% interval."""
        reach = Z_95 * self.standard_errors
        return odds(np.column_stack((self.weights, self.weights - reach, self.weights + reach)))

    def scores(self, x: ArrayLike) -> Floats:
        return self.intercept + self._rows(x) @ self.weights

    def predict_proba(self, x: ArrayLike) -> Floats:
        return sigmoid(self.scores(x))

    def interval(self, x: ArrayLike) -> tuple[Floats, Floats]:
        """The 95% interval of P: symmetric around z, then sent through the sigmoid."""
        design = with_intercept(self._rows(x))
        reach = Z_95 * np.sqrt(np.maximum((design @ self.covariance * design).sum(axis=1), 0))
        return sigmoid(self.scores(x) - reach), sigmoid(self.scores(x) + reach)

    def _rows(self, x: ArrayLike) -> Floats:
        names = _column_names(x)
        if self.columns and names and names != self.columns:
            if missing := [name for name in self.columns if name not in names]:
                raise InputError("no_such_column", name=missing[0], names=", ".join(map(str, names)))
            x = x[list(self.columns)]  # type: ignore[index, call-overload]
        rows = np.atleast_1d(as_numbers(x))
        if rows.ndim == 1:
            rows = rows[:, None] if len(self.weights) == 1 else rows[None, :]
        if rows.shape[1:] != self.weights.shape:
            raise InputError("column_mismatch", expected=len(self.weights), given=rows.shape[1])
        return rows


def fit(x: ArrayLike, y: ArrayLike, penalty: str | None = None, c: float = 1.0) -> Fit:
    """Maximum-likelihood logistic regression. `penalty` may be "l2" or "l1", with inverse strength `c`."""
    table = as_numbers(x)
    if table.ndim not in (1, 2):
        raise InputError("not_numbers")
    table = table[:, None] if table.ndim == 1 else table
    labels = as_labels(y, len(table))
    strength = Penalty.from_c(penalty, c, len(labels))

    # Solve on shifted, rescaled columns. A penalty is stated in the columns' own units, so keeps them.
    centre = np.median(table, axis=0)
    spread = np.abs(table - centre).max(axis=0)
    varies = spread > 0
    unit = np.where(varies & (penalty is None), spread, 1.0)
    scaled = (table - centre) / unit
    used = varies if penalty else _independent_columns(scaled)
    theta, covariance, status = _solve(scaled[:, used], labels, strength)

    # One matrix takes θ and its covariance back to the columns' own units.
    back = np.diag(np.concatenate(([1.0], 1 / unit)))
    back[0, 1:] = -centre / unit
    back = back[:, np.concatenate(([True], used))]
    original = back @ theta
    intercept = float(original[0]) if status != "one_class" else np.inf * (2.0 * labels[0] - 1)
    log_likelihood = -float(log_loss(intercept + table @ original[1:], labels).sum())
    return Fit(
        original[1:], intercept, status, back @ covariance @ back.T, ~used, log_likelihood, _column_names(x)
    )


def _solve(x: Floats, y: Ints, penalty: Penalty) -> tuple[Floats, Floats, Status]:
    objective = Objective.mean(x, y, penalty)
    start = objective.zeros()
    unknown = np.full((len(start), len(start)), np.nan)
    if y.min() == y.max():
        return start, unknown, "one_class"

    direction, tolerance = (lasso_direction, 1e-14) if penalty.l1 else (exact_direction, 1e-20)
    steps = 0
    for point in newton(objective, start, direction, tolerance):
        steps += 1
        if penalty == NO_PENALTY and point.value * len(y) < 1e-6:
            break  # every row is right beyond doubt, and the weights would grow for ever
    status: Status = "converged" if steps <= MAX_STEPS else "not_converged"
    if penalty != NO_PENALTY:
        return point.theta, unknown, status
    if is_separable(x, y, point.scores, objective.gradient(point.theta, point.scores)):
        return point.theta, unknown, "separable"

    # The covariance is the inverse of Σ σ′(z) x xᵀ. Going through its root RᵀR keeps twice the digits.
    root = _root(with_intercept(x) * np.sqrt(objective.curvature(point.scores) * len(y))[:, None])
    if status != "converged" or not root.diagonal().all():
        return point.theta, unknown, "not_converged"
    inverse = np.linalg.inv(root)
    return point.theta, inverse @ inverse.T, status


def _independent_columns(x: Floats) -> Mask:
    """Which columns add something to the intercept and the columns before them."""
    # R has the same relations between its columns as the table, in a few rows.
    columns = _root(with_intercept(x)).T
    basis = np.empty((0, columns.shape[1]))
    independent = []
    for column in columns:
        new = column - basis.T @ (basis @ column)
        new -= basis.T @ (basis @ new)  # once more, to remove the first pass's rounding error
        independent.append(np.linalg.norm(new) > 1e-7 * np.linalg.norm(column))
        if independent[-1]:
            basis = np.vstack((basis, new / np.linalg.norm(new)))
    return np.array(independent[1:], dtype=bool)


def _root(x: Floats) -> Floats:
    """The triangular R with RᵀR = xᵀx."""
    return np.asarray(np.linalg.qr(x, mode="r"))


def _column_names(x: object) -> tuple[object, ...]:
    return tuple(getattr(x, "columns", ()))
