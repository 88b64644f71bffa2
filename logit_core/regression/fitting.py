"""Find the best fit for a table of numbers, or find that there is none."""

import warnings
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from logit_core.arrays import Floats, Ints, Mask, as_classes, as_numbers
from logit_core.errors import InputError
from logit_core.regression.inputs import coded, inputs_of, require_one_order
from logit_core.regression.losses import loss_for
from logit_core.regression.newton import MAX_STEPS, exact_direction, newton
from logit_core.regression.objective import NO_PENALTY, Objective, Penalty, intercept_of
from logit_core.regression.products import against_first, gram_root, paired_root
from logit_core.regression.result import Fit, Status
from logit_core.regression.separation import is_separable
from logit_core.regression.softmax import row_spreads
from logit_core.regression.solvers.lasso import lasso_direction

_SAMPLE = 2_000  # rows that show where a column lies
_MANY_ROWS = 50_000
_STALLED = 1e-7  # of J, gained in a step


def fit(x: ArrayLike, y: ArrayLike, penalty: str | None = None, c: float = 1.0) -> Fit:
    """Maximum-likelihood logistic regression. `penalty` may be "l2" or "l1", with inverse strength `c`."""
    if penalty is None and c != 1:
        warnings.warn('c has no effect without penalty="l2" or "l1".', stacklevel=2)
    if isinstance(x, pd.Series):
        x = x.to_frame(name="x1" if x.name is None else x.name)
    require_one_order(x, y)
    inputs = inputs_of(x) if isinstance(x, pd.DataFrame) else ()
    table = coded(x, inputs) if inputs else as_numbers(x)
    if table.ndim not in (1, 2):
        raise InputError("not_numbers")
    table = table[:, None] if table.ndim == 1 else table
    labels, classes = as_classes(y, len(table))
    if len(classes) == 1:
        raise InputError("only_class", name=classes[0])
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
    original, each_back = back @ theta, np.kron(back, np.eye(theta[0].size))
    covariance = each_back @ covariance @ each_back.T
    is_blurred = original**2 < 1e-22 * covariance.diagonal().reshape(original.shape)
    original[is_blurred] = 0  # an exact 0 but for rounding
    if status == "one_class":
        original[0] = np.inf * (2.0 * labels[0] - 1)
    if penalty and len(classes) > 2:
        original[0] -= original[0].mean()  # nothing else decides their common level

    weights, intercept = original[1:], intercept_of(original)
    losses = loss_for(labels, np.ones(len(labels))).of_rows(intercept + table @ weights)
    sizes = np.bincount(labels)
    without_inputs = float(special.xlogy(sizes, sizes / len(labels)).sum())
    return Fit(
        weights,
        intercept,
        status,
        covariance,
        ~used,
        -float(losses.sum()),
        without_inputs,
        classes,
        inputs,
    )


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
    unknown = np.full((start.size, start.size), np.nan)
    if y.min() == y.max():
        return start, unknown, "one_class"
    if len(y) > _MANY_ROWS:
        start = _head_start(objective)

    direction, tolerance = (lasso_direction, 1e-14) if penalty.l1 else (exact_direction, 1e-20)
    may_separate, steps = penalty == NO_PENALTY, 0
    status: Status = "converged"
    for previous, point in pairwise(newton(objective, start, direction, tolerance)):
        steps, change = steps + 1, point.scores - previous.scores
        # The last steps either polish a best fit, or begin a run that has no end.
        is_stalled = previous.value - point.value <= _STALLED * point.value or point.value * len(y) < 1e-6
        if may_separate and (is_stalled or steps == MAX_STEPS):
            if is_separable(x, y, point.scores, change):
                status = "separable"
                break
            may_separate = False
        if not penalty.l1 and is_stalled and row_spreads(change).max() < 1e-5:
            break  # each step squares the error, so the next would change nothing
    if status == "converged" and steps == MAX_STEPS:
        status = "not_converged"
    if penalty != NO_PENALTY:
        return point.theta, unknown, status

    theta = point.theta if point.theta.ndim == 1 else point.theta - point.theta[:, :1]
    covariance = _covariance(objective, point.scores) if status == "converged" else None
    if covariance is None:
        return theta, unknown, "not_converged" if status == "converged" else status
    return theta, covariance, status


def _covariance(objective: Objective, scores: Floats) -> Floats | None:
    """The inverse of the summed H = RᵀR, for the weights that are free: not those of the first class."""
    root = paired_root(objective.x, against_first(objective.loss.curvature(scores).pairs()))
    root = np.linalg.qr(root, mode="r") * np.sqrt(len(scores))
    if not root.diagonal().all():
        return None
    inverse = np.linalg.inv(root)
    if scores.ndim > 1:
        inverse = np.kron(np.eye(1 + objective.x.shape[1]), np.eye(scores.shape[1])[:, 1:]) @ inverse
    return inverse @ inverse.T


def _head_start(objective: Objective) -> Floats:
    """The fit of a sample saves half of the steps. A rare level or class may be missing from it."""
    x, y, start = objective.x[::20], objective.y[::20], objective.zeros()
    if np.bincount(y, minlength=objective.y.max() + 1).all():
        used = _independent_columns(x)
        theta, _, status = _solve(x[:, used], y, objective.penalty)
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
