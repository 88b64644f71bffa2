"""The two losses, each with its first and second derivatives by the scores z.

    classes   z        P            derivative   second derivative
    two       (n,)     sigmoid(z)   P − y        P(1 − P)
    K > 2     (n, K)   softmax(z)   P − y        diag(P) − P Pᵀ

With K classes, y is 1 in the true class's column and 0 elsewhere. Each row counts with its `share`.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from logit_core.arrays import Floats, Ints, PerClass
from logit_core.regression.sigmoid import log_loss, sigmoid
from logit_core.regression.softmax import softmax, softmax_loss

# The second derivative is a sum over pairs of classes. Each has a weight for every row, and says which
# scores it sets against each other.
Pairs = list[tuple[Floats, Floats]]


@dataclass(frozen=True)
class SigmoidCurvature:
    diagonal: Floats

    def times(self, change: PerClass) -> Floats:
        """How each row's derivative answers a change of its scores."""
        return self.diagonal * change

    def shift_for(self, total: PerClass) -> PerClass:
        """The change, the same for every row, to which the answers add up to `total`."""
        return total / self._total

    def pairs(self) -> Pairs:
        return [(self.diagonal, np.ones(1))]

    @cached_property
    def _total(self) -> float:
        return self.diagonal.sum()


@dataclass(frozen=True)
class SoftmaxCurvature:
    p: Floats
    shared: Floats  # share × P

    @property
    def diagonal(self) -> Floats:
        return self.shared * (1 - self.p)

    def times(self, change: Floats) -> Floats:
        return self.shared * (change - np.einsum("...k,...k", self.p, change)[:, None])

    def shift_for(self, total: Floats) -> Floats:
        return (self._inverse @ total).astype(self.p.dtype)

    def pairs(self) -> Pairs:
        unit = np.eye(self.p.shape[1])
        classes = combinations(range(len(unit)), 2)
        return [(self.shared[:, j] * self.p[:, k], unit[k] - unit[j]) for j, k in classes]

    @cached_property
    def _inverse(self) -> Floats:
        total = np.add.reduce([weights.sum() * np.outer(sides, sides) for weights, sides in self.pairs()])
        return np.linalg.pinv(total, rtol=1e-12, hermitian=True)  # raising all the scores alike does nothing


@dataclass(frozen=True)
class SigmoidLoss:
    y: Ints
    shares: Floats

    def of_rows(self, z: Floats) -> Floats:
        return log_loss(z, self.y)

    def errors(self, z: Floats) -> Floats:
        # For y = 1, h − y is −σ(−z). Written so, it keeps its digits when h is close to 1.
        flip = 1.0 - 2.0 * self.y
        return self.shares * flip * sigmoid(flip * z)

    def curvature(self, z: Floats, least: float = 0.0, dtype: type = float) -> SigmoidCurvature:
        """No class counts as less likely than `least`."""
        smaller = sigmoid(-np.abs(z))  # of σ and 1 − σ, which keeps its digits
        return SigmoidCurvature((self.shares * (smaller * (1 - smaller) + least)).astype(dtype, copy=False))


@dataclass(frozen=True)
class SoftmaxLoss:
    y: Ints
    shares: Floats

    def of_rows(self, z: Floats) -> Floats:
        return softmax_loss(z, self.y)

    def errors(self, z: Floats) -> Floats:
        # The true class's P − 1 is minus the sum of the others. Written so, it keeps its digits.
        errors, truth = softmax(z), (np.arange(len(z)), self.y)
        errors[truth] = 0
        errors[truth] = -np.einsum("ik->i", errors)
        return self.shares[:, None] * errors

    def curvature(self, z: Floats, least: float = 0.0, dtype: type = float) -> SoftmaxCurvature:
        p = (softmax(z) + least) / (1 + least * z.shape[1])
        return SoftmaxCurvature(p.astype(dtype), (self.shares[:, None] * p).astype(dtype))


def score_shape(y: Ints) -> tuple[int, ...]:
    """Of one row's scores. The classes are numbered from 0."""
    classes = int(y.max()) + 1
    return (classes,) if classes > 2 else ()


def loss_for(y: Ints, shares: Floats) -> SigmoidLoss | SoftmaxLoss:
    return SoftmaxLoss(y, shares) if score_shape(y) else SigmoidLoss(y, shares)
