"""Fit a table of numbers, and say how far the result can be trusted."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from logit_core.arrays import Floats, Ints, Mask, as_labels, as_numbers
from logit_core.errors import InputError
from logit_core.regression.newton import MAX_STEPS, exact_direction, newton
from logit_core.regression.objective import NO_PENALTY, Objective, Penalty
from logit_core.regression.products import gram_root, with_intercept
from logit_core.regression.separation import is_separable
from logit_core.regression.sigmoid import log_loss, odds, sigmoid
from logit_core.regression.solvers.lasso import lasso_direction

Z_95 = float(special.ndtri(0.975))
_SAMPLE = 2_000  # rows that show where a column lies
_MANY_ROWS = 50_000
_STALLED = 1e-7  # of J, gained in a step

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

    centre, unit, varies = _shift_and_scale(table, may_rescale=penalty is None)
    scaled = table
    if centre.any() or (unit != 1).any():
        scaled = table - centre
        scaled /= unit
    used = varies if penalty else _independent_columns(scaled)
    theta, covariance, status = _solve(scaled if used.all() else scaled[:, used], labels, strength)

    # One matrix takes θ and its covariance back to the columns' own units.
    back = np.diag(np.concatenate(([1.0], 1 / unit)))
    back[0, 1:] = -centre / unit
    back = back[:, np.concatenate(([True], used))]
    original, covariance = back @ theta, back @ covariance @ back.T
    original[original**2 < 1e-22 * covariance.diagonal()] = 0  # an exact 0 that rounding has blurred
    intercept = float(original[0]) if status != "one_class" else np.inf * (2.0 * labels[0] - 1)
    log_likelihood = -float(log_loss(intercept + table @ original[1:], labels).sum())
    return Fit(original[1:], intercept, status, covariance, ~used, log_likelihood, _column_names(x))


def _shift_and_scale(table: Floats, may_rescale: bool) -> tuple[Floats, Floats, Mask]:
    """Each column's centre and unit, and whether it varies.

    Years lose digits beside the intercept, and huge numbers overflow when squared. Other columns stay as they
    are. A penalty is stated in the columns' own units, so it keeps them.
    """
    sample = table[:: max(1, len(table) // _SAMPLE)]
    middle = np.median(sample, axis=0)
    is_far = np.abs(middle) > 10 * np.median(np.abs(sample - middle), axis=0)
    centre = np.where(is_far, middle, 0.0)
    sizes = np.maximum(table.max(axis=0) - centre, centre - table.min(axis=0))
    is_extreme = (sizes > 1e9) | (sizes > 0) & (sizes < 1e-9)
    unit = np.where(is_extreme & may_rescale, sizes, 1.0)
    return centre, unit, sizes > 0


def _solve(x: Floats, y: Ints, penalty: Penalty) -> tuple[Floats, Floats, Status]:
    objective = Objective.mean(x, y, penalty)
    start = objective.zeros()
    unknown = np.full((len(start), len(start)), np.nan)
    if y.min() == y.max():
        return start, unknown, "one_class"
    if len(y) > _MANY_ROWS:
        start = _head_start(x[::20], y[::20], penalty)

    direction, tolerance = (lasso_direction, 1e-14) if penalty.l1 else (exact_direction, 1e-20)
    may_separate, steps = penalty == NO_PENALTY, 0
    for previous, point in pairwise(newton(objective, start, direction, tolerance)):
        steps, change = steps + 1, point.scores - previous.scores
        # The last steps either polish a best fit, or begin a run that has no end.
        is_stalled = previous.value - point.value <= _STALLED * point.value or point.value * len(y) < 1e-6
        if may_separate and (is_stalled or steps == MAX_STEPS):
            if is_separable(x, y, point.scores, change):
                return point.theta, unknown, "separable"
            may_separate = False
        if not penalty.l1 and is_stalled and np.abs(change).max() < 1e-5:
            break  # each step squares the error, so the next would change nothing
    status: Status = "converged" if steps < MAX_STEPS else "not_converged"
    if penalty != NO_PENALTY:
        return point.theta, unknown, status

    # The covariance is the inverse of Σ σ′(z) x xᵀ = RᵀR.
    root = gram_root(x, objective.curvature(point.scores) * len(y))
    if status != "converged" or not root.diagonal().all():
        return point.theta, unknown, "not_converged"
    inverse = np.linalg.inv(root)
    return point.theta, inverse @ inverse.T, status


def _head_start(x: Floats, y: Ints, penalty: Penalty) -> Floats:
    """The fit of a sample saves half of the steps. A rare level may be missing from it."""
    used, start = _independent_columns(x), np.zeros(1 + x.shape[1])
    theta, _, status = _solve(x[:, used], y, penalty)
    if status == "converged":
        start[np.insert(used, 0, True)] = theta
    return start


def _independent_columns(x: Floats) -> Mask:
    """Which columns add something to the intercept and the columns before them."""
    if len(x) > _MANY_ROWS and (in_sample := _independent_columns(x[::20])).all():
        return in_sample
    # R has the same relations between its columns as the table, in a few rows.
    columns = gram_root(x, np.ones(len(x))).T
    basis = np.empty((0, columns.shape[1]))
    independent = []
    for column in columns:
        new = column - basis.T @ (basis @ column)
        new -= basis.T @ (basis @ new)  # once more, to remove the first pass's rounding error
        independent.append(np.linalg.norm(new) > 1e-7 * np.linalg.norm(column[1:]))  # [0] is its mean
        if independent[-1]:
            basis = np.vstack((basis, new / np.linalg.norm(new)))
    return np.array(independent[1:], dtype=bool)


def _column_names(x: object) -> tuple[object, ...]:
    return tuple(getattr(x, "columns", ()))
