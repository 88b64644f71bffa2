"""What training minimises, with its first and second derivatives.

    z = θ₀ + x·w                     one score per row; θ = (θ₀, w), and θ₀ is the intercept
    J = Σ share · loss(z, y) + (l2 / 2) Σ w² + l1 Σ |w|

x has one row per example and may be dense or sparse: all we ask of it is `x @ v` and `v @ x`. With every
share at 1 / n the first term is the mean log loss. A row with share 0 is scored but teaches nothing.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.errors import InputError, require_one_of
from logit_core.regression.sigmoid import log_loss, sigmoid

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

    def zeros(self) -> Floats:
        return np.zeros(1 + self.x.shape[1], dtype=self.x.dtype)

    def scores(self, theta: Floats) -> Floats:
        return self.offsets + self.change(theta)

    def change(self, step: Floats) -> Floats:
        """What a step in θ adds to the scores."""
        return np.add(self.x @ step[1:], step[0], dtype=float)

    def value(self, theta: Floats, z: Floats) -> float:
        return dot(self.shares, log_loss(z, self.y)) + self.penalty.value(theta[1:])

    def errors(self, z: Floats) -> Floats:
        """Each row's first derivative: share · (h − y), where h = σ(z)."""
        # For y = 1, h − y is −σ(−z). Written so, it keeps its digits when h is close to 1.
        flip = 1.0 - 2.0 * self.y
        return self.shares * flip * sigmoid(flip * z)

    def gradient(self, theta: Floats, z: Floats) -> Floats:
        """∇J = Σ share · (h − y) · x + l2 · w. L1 has a corner at zero, so the solvers handle it."""
        return self.gathered(theta, self.errors(z))

    def gathered(self, theta: Floats, per_row: Floats) -> Floats:
        """Σ per_row · x + l2 · w: the form of the gradient, and of a product with H."""
        total = self.penalty.l2 * theta
        # The intercept's input is always 1, and it is not penalised.
        total[0] = per_row.sum() if self.has_intercept else 0
        total[1:] += per_row.astype(theta.dtype, copy=False) @ self.x
        return total

    def curvature(self, z: Floats) -> Floats:
        """Each row's second derivative: share · σ′(z), and σ′ = σ(1 − σ). So H = Σ curvature · x xᵀ + l2."""
        smaller = sigmoid(-np.abs(z))  # of σ and 1 − σ, which keeps its digits
        return self.shares * smaller * (1 - smaller)


def dot(a: Floats, b: Floats) -> float:
    # Unlike a @ b this wakes no BLAS threads, which would spin on the cores that the sparse products need.
    return float(np.einsum("i,i", a, b))
