"""Newton steps under an L1 penalty: minimise the parabola plus l1·Σ|w|, which puts weights at exactly zero.

A weight stays at zero unless the loss pulls on it harder than l1, so each step works on few columns: those
already in use and the most strongly pulled of the rest.
"""

from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints, row_sizes
from logit_core.regression.descent import shrink
from logit_core.regression.newton import Point
from logit_core.regression.objective import Objective, dot

_PRECISION = 0.2
_FEWEST_MOVES, _MOST_MOVES = 10, 2000
_FEWEST_NEWCOMERS = 2000


def lasso_direction(objective: Objective, point: Point, gradient: Floats) -> Floats:
    l1, dtype = objective.penalty.l1, gradient.dtype
    columns = _working_columns(row_sizes(point.theta[1:]), row_sizes(gradient[1:]), l1)
    x, start = objective.x[:, columns], point.theta[1:][columns]

    # The intercept's best answer to any change of weights is known. Centring the scores accounts for it.
    curvature = objective.loss.curvature(point.scores, least=1e-9, dtype=dtype.type)

    def mean(z: Floats) -> Floats:
        return curvature.shift_for(curvature.times(z).sum(axis=0))

    shift = curvature.shift_for(gradient[0])
    slope = gradient[1:][columns] - _gathered(curvature.times(shift), x)
    sums, squares = (_gathered(curvature.diagonal, values) for values in (x, x**2))
    diagonal = np.maximum(squares - sums**2 / curvature.diagonal.sum(axis=0), 1e-6 * squares + 1e-30)

    # Gradient steps on the parabola, each followed by `shrink`, with momentum (Beck and Teboulle's FISTA).
    weights = ahead = start
    z = z_ahead = np.zeros_like(point.scores, dtype)
    lipschitz, run, goal = 2.0, 0, None
    for moves in range(_MOST_MOVES):
        pull = slope + _gathered(curvature.times(z_ahead), x)
        while True:
            rates = 1 / (lipschitz * diagonal)
            stepped = shrink(ahead - rates * pull, rates * l1)
            z_stepped = _scores(x, stepped - start)
            z_stepped -= mean(z_stepped)
            size = dot(stepped - ahead, (stepped - ahead) / rates)
            if size == 0 or dot(curvature.times(z_stepped - z_ahead), z_stepped - z_ahead) <= size:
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
    step[0] = -shift - mean(_scores(x, weights - start))
    return step


def _scores(x: Any, weights: Floats) -> Floats:
    """x · w, a class at a time."""
    return x @ weights if weights.ndim == 1 else np.array([x @ column for column in weights.T]).T


def _gathered(per_row: Floats, x: Any) -> Floats:
    """Σ per_row · x, a class at a time."""
    return per_row @ x if per_row.ndim == 1 else np.array([column @ x for column in per_row.T]).T


def _working_columns(weights: Floats, pulls: Floats, l1: float) -> Ints:
    in_use = np.flatnonzero(weights)
    pulled = np.flatnonzero((pulls > l1) & (weights == 0))
    strongest = np.argsort(-pulls[pulled])[: max(_FEWEST_NEWCOMERS, 2 * len(in_use))]
    return np.sort(np.concatenate((in_use, pulled[strongest])))
