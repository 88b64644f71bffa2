"""Separation: a boundary with no row on its wrong side.

A steeper curve through that boundary is always likelier, so no best fit exists and the weights run away.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

from logit_core.arrays import Floats, Ints
from logit_core.regression.products import gram, gram_root, is_well_conditioned, with_intercept

SURE_SCORE = 12.0
_SAMPLE, _WATCHED_PER_COLUMN = 20_000, 20  # rows


@dataclass(frozen=True)
class Gap:
    """With one input: every cut from `low` to `high` is perfect. They are equal when rows tie at the cut."""

    low: float
    high: float
    rising: bool

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


def find_gap(x: Floats, y: Ints) -> Gap | None:
    zeros, ones = x[y == 0], x[y == 1]
    if not len(zeros) or not len(ones) or x.min() == x.max():
        return None
    if zeros.max() <= ones.min():
        return Gap(float(zeros.max()), float(ones.min()), rising=True)
    if ones.max() <= zeros.min():
        return Gap(float(ones.max()), float(zeros.min()), rising=False)
    return None


def is_separable(x: Floats, y: Ints, scores: Floats, last_change: Floats) -> bool:
    """`x` has independent columns. Newton's method has all but stopped, at `scores`."""
    if x.shape[1] == 1:
        return find_gap(x[:, 0], y) is not None
    sides = 2.0 * y - 1
    if (sides * scores > 0).all():
        return True
    # Under separation every Newton step adds at least 1 to some row's score, as long as H can be inverted:
    # the rows in doubt must span every direction. That spares most tables the linear programme.
    some = slice(None, None, max(1, len(x) // _SAMPLE))  # if some of them do, all do
    in_doubt = (np.abs(scores[some]) < SURE_SCORE).astype(float)
    if np.abs(last_change).max() < 0.5 and is_well_conditioned(gram(x[some], in_doubt)):
        return False
    return _can_be_pushed_apart(x, sides)


def _usual_size(column: Floats) -> float:
    """Of its entries that are more than rounding error."""
    sizes = np.abs(column)
    return float(np.median(sizes[sizes > 1e-12 * sizes.max()]))


def _can_be_pushed_apart(x: Floats, sides: Floats) -> bool:
    """A linear programme: push the rows as far as possible onto their own sides, letting none cross.

    A few rows are enough to hold the boundary back. So we watch a few, and add those that then cross.
    """
    # The solver takes 1e-7 for 0. So each row gets a length of about 1, and each direction a spread of 1.
    units = np.array([_usual_size(column) for column in x.T])
    signs = sides / np.sqrt(1 + np.einsum("ij,ij,j->i", x, x, units**-2.0))
    to_theta = np.linalg.inv(gram_root(x, signs**2 / len(x)))

    push = np.insert(signs @ x, 0, signs.sum()) @ to_theta
    batch = _WATCHED_PER_COLUMN * len(push)
    watched = np.arange(0, len(x), max(1, len(x) // batch))
    while True:
        rows = with_intercept(x[watched]) * signs[watched, None] @ to_theta
        best = linprog(-push, A_ub=-rows, b_ub=np.zeros(len(watched)), bounds=(-1, 1))
        if not best.success or -best.fun <= 0.5:  # with such a spread, a true gap is worth 1 or more
            return False
        theta = to_theta @ best.x
        margins = signs * (theta[0] + x @ theta[1:])
        margins[watched] = 0
        crossing = np.flatnonzero(margins < -1e-7)
        if not len(crossing):
            return True
        watched = np.concatenate((watched, crossing[np.argsort(margins[crossing])[:batch]]))
