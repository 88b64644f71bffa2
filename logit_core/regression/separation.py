"""Separation: a boundary with no row on its wrong side.

A steeper curve through that boundary is always likelier, so no best fit exists and the weights run away.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

from logit_core.arrays import Floats, Ints
from logit_core.regression.losses import loss_for
from logit_core.regression.products import (
    against_first,
    gram_root,
    is_well_conditioned,
    paired_gram,
    with_intercept,
)
from logit_core.regression.softmax import for_each_class, row_spreads

_LEAST_DOUBT = 6e-6  # the product of two classes' probabilities; with two classes, |z| is then 12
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
    if x.shape[1] == scores.ndim == 1:
        return find_gap(x[:, 0], y) is not None
    if (_margins(for_each_class(scores), y) > 0).all():
        return True
    # Under separation every Newton step adds at least 1 to some row's lead, as long as H can be inverted:
    # the rows in doubt must span every direction. That spares most tables the linear programme.
    some = slice(None, None, max(1, len(x) // _SAMPLE))  # if some of them do, all do
    pairs = against_first(loss_for(y, np.ones(len(y))).curvature(scores).pairs())
    in_doubt = [((doubt[some] > _LEAST_DOUBT).astype(float), sides) for doubt, sides in pairs]
    is_still = row_spreads(last_change).max() < 0.5
    if is_still and is_well_conditioned(paired_gram(x[some], in_doubt)):
        return False
    return _can_be_pushed_apart(x, y)


def _margins(scores: Floats, y: Ints) -> Floats:
    """How far each row's own class is ahead of its strongest rival."""
    own, rivals = np.zeros(len(y)), np.full(len(y), -np.inf)
    for label, column in enumerate(scores.T):
        own = np.where(y == label, column, own)
        rivals = np.where(y == label, rivals, np.maximum(rivals, column))
    return own - rivals


def _usual_size(column: Floats) -> float:
    """Of its entries that are more than rounding error."""
    sizes = np.abs(column)
    return float(np.median(sizes[sizes > 1e-12 * sizes.max()]))


def _can_be_pushed_apart(x: Floats, y: Ints) -> bool:
    """A linear programme: push each row's own class as far ahead of the others as can be, and never behind.

    A few rows are enough to hold the boundary back. So we watch a few, and add those that then cross.
    """
    # Class 0's score stays 0. leads[own, rival] picks out the other scores' parts in own's lead over rival.
    scores = np.eye(y.max() + 1)[:, 1:]
    leads = np.array([own - np.delete(scores, label, axis=0) for label, own in enumerate(scores)])
    # The solver takes 1e-7 for 0. So each row gets a length of about 1, and each direction a spread of 1.
    units = np.array([_usual_size(column) for column in x.T])
    scales = 1 / np.sqrt(1 + np.einsum("ij,ij,j->i", x, x, units**-2.0))
    to_theta = np.linalg.inv(gram_root(x, scales**2 / len(x)))

    pushes = scales[:, None] * leads.sum(axis=1)[y]
    push = to_theta.T @ np.vstack((pushes.sum(axis=0), x.T @ pushes))
    batch = _WATCHED_PER_COLUMN * len(push)
    watched = np.arange(0, len(x), max(1, len(x) // batch))
    while True:
        inputs = with_intercept(x[watched]) * scales[watched, None] @ to_theta
        rows = np.einsum("ij,irk->irjk", inputs, leads[y[watched]]).reshape(-1, push.size)
        best = linprog(-push.ravel(), A_ub=-rows, b_ub=np.zeros(len(rows)), bounds=(-1, 1))
        if not best.success or -best.fun <= 0.5:  # with such a spread, a true gap is worth 1 or more
            return False
        theta = to_theta @ best.x.reshape(push.shape)
        margins = scales * _margins((theta[0] + x @ theta[1:]) @ scores.T, y)
        margins[watched] = 0
        crossing = np.flatnonzero(margins < -1e-7)
        if not len(crossing):
            return True
        watched = np.concatenate((watched, crossing[np.argsort(margins[crossing])[:batch]]))
