"""Newton steps under an L1 penalty: minimise the parabola plus l1·Σ|w|, which puts weights at exactly zero.

A weight stays at zero unless the loss pulls on it harder than l1, so each step works on few columns: those
already in use and the most strongly pulled of the rest.
"""

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.regression.descent import shrink
from logit_core.regression.newton import Point
from logit_core.regression.objective import Objective, dot

_PRECISION = 0.2
_FEWEST_MOVES, _MOST_MOVES = 10, 2000
_FEWEST_NEWCOMERS = 2000


def lasso_direction(objective: Objective, point: Point, gradient: Floats) -> Floats:
    l1, dtype = objective.penalty.l1, gradient.dtype
    columns = _working_columns(point.theta[1:], gradient[1:], l1)
    x, start = objective.x[:, columns], point.theta[1:][columns]

    # The intercept's best answer to any change of weights is known. Centring each column accounts for it.
    curvature = objective.curvature(point.scores).astype(dtype) + 1e-9 * objective.shares.astype(dtype)
    total = float(curvature.sum())
    means = curvature @ x / total
    slope = gradient[1:][columns] - gradient[0] * means
    squares = curvature @ x**2
    diagonal = np.maximum(squares - total * means**2, 1e-6 * squares + 1e-30)

    # Gradient steps on the parabola, each followed by `shrink`, with momentum (Beck and Teboulle's FISTA).
    weights = ahead = start
    z = z_ahead = np.zeros_like(curvature)
    lipschitz, run, goal = 2.0, 0, None
    for moves in range(_MOST_MOVES):
        pull = slope + (curvature * z_ahead) @ x
        while True:
            rates = 1 / (lipschitz * diagonal)
            stepped = shrink(ahead - rates * pull, rates * l1)
            z_stepped = x @ (stepped - start) - dot(means, stepped - start)
            size = dot(stepped - ahead, (stepped - ahead) / rates)
            if size == 0 or dot(curvature, (z_stepped - z_ahead) ** 2) <= size:
                break
            lipschitz *= 1.5
        run = 0 if dot((ahead - stepped) / rates, stepped - weights) > 0 else run + 1
        momentum = max(run - 1, 0) / (run + 2)
        ahead, z_ahead = stepped + momentum * (stepped - weights), z_stepped + momentum * (z_stepped - z)
        weights, z = stepped, z_stepped
        goal = goal or _PRECISION**2 * size * lipschitz
        if moves >= _FEWEST_MOVES and size * lipschitz <= goal:
            break

    step = np.zeros_like(gradient)
    step[1 + columns] = weights - start
    step[0] = -gradient[0] / total - dot(means, weights - start)
    return step


def _working_columns(weights: Floats, gradient: Floats, l1: float) -> Ints:
    in_use = np.flatnonzero(weights)
    pulled = np.flatnonzero((np.abs(gradient) > l1) & (weights == 0))
    strongest = np.argsort(-np.abs(gradient[pulled]))[: max(_FEWEST_NEWCOMERS, 2 * len(in_use))]
    return np.sort(np.concatenate((in_use, pulled[strongest])))
