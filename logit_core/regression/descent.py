"""Gradient descent: θ ← θ − rate · ∇J, again and again."""

import numpy as np

from logit_core.arrays import Floats
from logit_core.regression.objective import Objective


def gradient_descent(objective: Objective, start: Floats, rate: float, steps: int) -> Floats:
    """Every θ on the way, the start included."""
    thetas = np.empty((steps + 1, *start.shape))
    thetas[0] = theta = start
    for step in range(1, steps + 1):
        theta = theta - rate * objective.gradient(theta, objective.scores(theta))
        if objective.penalty.l1:
            theta[1:] = shrink(theta[1:], rate * objective.penalty.l1)
        thetas[step] = theta
    return thetas


def shrink(values: Floats, amount: Floats | float) -> Floats:
    """Move towards zero and stop there. This is why L1 gives exact zeros."""
    return values - np.clip(values, -amount, amount)
