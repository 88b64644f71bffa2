"""Lopsided classes. Left alone, a model of nine good reviews to one bad learns to call everything good.

Giving both classes an equal share of the loss is not enough. A model can learn the few rows of the small
class by heart, and then its scores for them say little about new ones. So we score each row with a model
that has not seen it, and refit the scale and the level of z on those scores.
"""

from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats, Ints, Mask
from logit_core.regression.newton import Point, exact_direction, newton
from logit_core.regression.objective import Objective, Penalty

LOPSIDED_SHARE = 0.7
_LEAST_SCALE = 0.1  # scores that say nothing are shrunk, and never turned over


def is_lopsided(labels: Ints) -> bool:
    return bool(np.bincount(labels).max() >= LOPSIDED_SHARE * len(labels))


def row_shares(labels: Ints, rows: Mask, balanced: bool) -> Floats:
    """Each row's share of the loss. They add up to 1."""
    if balanced:
        return rows / (2 * np.bincount(labels[rows], minlength=2)[labels])
    return rows / rows.sum()


@dataclass(frozen=True)
class Correction:
    """z ← scale × z + shift × level, where a row's level is about 1."""

    scale: float
    shift: float

    @classmethod
    def fitted(cls, scores: Floats, levels: Floats, labels: Ints) -> "Correction":
        """A logistic regression of its own, with two inputs. The penalty is for scores that separate."""
        shares = row_shares(labels, np.ones(len(labels), dtype=bool), balanced=True)
        penalty = Penalty.from_c("l2", 10, len(labels))
        objective = Objective(np.column_stack((scores, levels)), labels, shares, penalty, has_intercept=False)
        *_, point = newton(objective, objective.zeros(), exact_direction, tolerance=1e-9)
        _, scale, shift = point.theta.tolist()
        return cls(scale, shift) if scale >= _LEAST_SCALE else cls(_LEAST_SCALE, 0)

    def applied(self, point: Point, level_theta: Floats, levels: Floats) -> Point:
        theta = self.scale * point.theta + self.shift * level_theta
        return replace(point, theta=theta, scores=self.scale * point.scores + self.shift * levels)
