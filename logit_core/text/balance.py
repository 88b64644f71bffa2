"""Lopsided classes. Left alone, a model of nine good reviews to one bad learns to call everything good.

Giving all classes an equal share of the loss is not enough. A model can learn the few rows of the small
class by heart, and then its scores for them say little about new ones. So we score each row with a model
that has not seen it, and refit the scale and the level of z on those scores.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from logit_core.arrays import Floats, Ints, Mask, PerClass
from logit_core.regression.losses import loss_for
from logit_core.regression.newton import Point
from logit_core.regression.objective import Penalty, dot

_LEAST_SCALE = 0.1  # scores that say nothing are shrunk, and never turned over


def is_lopsided(labels: Ints) -> bool:
    """The largest class to the smallest is 70 to 30, or worse."""
    sizes = np.bincount(labels)
    return bool(30 * sizes.max() >= 70 * sizes.min())


def row_shares(labels: Ints, rows: Mask, balanced: bool) -> Floats:
    """Each row's share of the loss. They add up to 1."""
    if balanced:
        sizes = np.bincount(labels[rows], minlength=labels.max() + 1)
        return rows / (len(sizes) * sizes[labels])
    return rows / rows.sum()


@dataclass(frozen=True)
class Correction:
    """z ← scale × z + shift × level, where a row's level is about 1."""

    scale: float
    shift: PerClass

    @classmethod
    def fitted(cls, scores: Floats, levels: Floats, labels: Ints) -> "Correction":
        """A logistic regression of its own, with two inputs. The penalty is for scores that separate."""
        loss = loss_for(labels, row_shares(labels, np.ones(len(labels), dtype=bool), balanced=True))
        penalty = Penalty.from_c("l2", 10, len(labels))

        def unpacked(theta: Floats) -> "Correction":
            return cls(float(theta[0]), theta[1:].reshape(scores.shape[1:]))

        def value_and_gradient(theta: Floats) -> tuple[float, Floats]:
            z = unpacked(theta).of(scores, levels)
            errors = loss.errors(z)
            gradient = np.append(dot(errors, scores), levels @ errors) + penalty.l2 * theta
            return dot(loss.shares, loss.of_rows(z)) + penalty.value(theta), gradient

        start = np.zeros(1 + scores[0].size)
        best = unpacked(minimize(value_and_gradient, start, jac=True, tol=1e-9).x)
        return best if best.scale >= _LEAST_SCALE else cls(_LEAST_SCALE, np.zeros(scores.shape[1:]))

    def of(self, scores: Floats, levels: Floats) -> Floats:
        return self.scale * scores + np.multiply.outer(levels, self.shift)

    def applied(self, point: Point, level_theta: Floats, levels: Floats) -> Point:
        return replace(point, theta=self.of(point.theta, level_theta), scores=self.of(point.scores, levels))
