"""What training minimises, and its gradient.

    z = θ₀ + x·w                     one score per row; θ = (θ₀, w), and θ₀ is the intercept
    J = Σ share · loss(z, y) + (l2 / 2) Σ w² + l1 Σ |w|

x has one row per example and may be dense or sparse: all we ask of it is `x @ v` and `v @ x`. With every
share at 1 / n the first term is the mean log loss. A row with share 0 is scored but teaches nothing.
With more than two classes, θ and z have a column for each, and all else stays as it is.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints, PerClass
from logit_core.errors import InputError, require_one_of
from logit_core.regression.losses import SigmoidLoss, SoftmaxLoss, loss_for, score_shape

C_RANGE = (1e-9, 1e9)


@dataclass(frozen=True)
class Penalty:
    l1: float = 0.0
    l2: float = 0.0

    @classmethod
    def of_kind(cls, kind: str | None, strength: float) -> "Penalty":
        require_one_of("penalty", kind, (None, "l1", "l2"))
        if kind == "l1":
            return cls(l1=strength)
        if kind == "l2":
            return cls(l2=strength)
        return cls()

    @classmethod
    def from_c(cls, kind: str | None, c: float, rows: int) -> "Penalty":
        """scikit-learn's convention: c times the summed loss, plus a penalty of strength one."""
        if not (isinstance(c, int | float | np.number) and C_RANGE[0] <= c <= C_RANGE[1]):
            raise InputError("bad_option", name="c", value=repr(c), allowed="1e-9 … 1e9")
        return cls.of_kind(kind, 1 / (float(c) * rows))

    def value(self, weights: Floats) -> float:
        return self.l2 / 2 * dot(weights, weights) + self.l1 * float(np.abs(weights).sum())


NO_PENALTY = Penalty()


@dataclass(frozen=True)
class Objective:
    x: Any
    y: Ints
    shares: Floats
    penalty: Penalty = NO_PENALTY
    has_intercept: bool = True  # without one, θ₀ stays where it starts
    offsets: Floats | float = 0.0  # a fixed part of each score

    @classmethod
    def mean(cls, x: Any, y: Ints, penalty: Penalty = NO_PENALTY) -> "Objective":
        return cls(x, y, np.full(len(y), 1 / len(y)), penalty)

    @cached_property
    def loss(self) -> SigmoidLoss | SoftmaxLoss:
        return loss_for(self.y, self.shares)

    def zeros(self) -> Floats:
        # Each class's column lies in one piece, which makes all work across a few classes far quicker.
        return np.zeros((1 + self.x.shape[1], *score_shape(self.y)), dtype=self.x.dtype, order="F")

    def scores(self, theta: Floats) -> Floats:
        return self.offsets + self.change(theta)

    def change(self, step: Floats) -> Floats:
        """What a step in θ adds to the scores."""
        if step.ndim == 1:
            return np.add(self.x @ step[1:], step[0], dtype=float)
        # Only differences between scores matter, so class 0's stay at 0. That saves a product with x.
        others = [self.change(column - step[:, 0]) for column in step.T[1:]]
        return np.array([np.zeros(len(self.y)), *others]).T

    def value(self, theta: Floats, z: Floats) -> float:
        return dot(self.shares, self.loss.of_rows(z)) + self.penalty.value(theta[1:])

    def gradient(self, theta: Floats, z: Floats) -> Floats:
        """∇J = Σ share · (h − y) · x + l2 · w. L1 has a corner at zero, so the solvers handle it."""
        return self.gathered(theta, self.loss.errors(z))

    def gathered(self, theta: Floats, per_row: Floats) -> Floats:
        """Σ per_row · x + l2 · w: the form of the gradient, and of a product with H."""
        total = self.penalty.l2 * theta
        # The intercept's input is always 1, and it is not penalised.
        total[0] = per_row.sum(axis=0) if self.has_intercept else 0
        per_row = per_row.astype(theta.dtype, copy=False)
        if theta.ndim == 1:
            total[1:] += per_row @ self.x
            return total
        # A row's derivatives add up to 0 over the classes, so what one class gains, class 0 loses.
        for label in range(1, theta.shape[1]):
            gain = per_row[:, label] @ self.x
            total[1:, label] += gain
            total[1:, 0] -= gain
        return total


def intercept_of(theta: Floats) -> PerClass:
    return float(theta[0]) if theta.ndim == 1 else theta[0].astype(float)


def dot(a: Floats, b: Floats) -> float:
    # Unlike a @ b this wakes no BLAS threads, which would spin on the cores that the sparse products need.
    return float(np.einsum("i,i" if a.ndim == 1 else "ik,ik", a, b))
