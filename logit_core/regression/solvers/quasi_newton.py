"""Newton's method without H, for text under an L2 penalty: half a million terms make H too large to build.

L-BFGS infers the curvature from how the gradient changed over the last few steps. A step costs one product
with x and one with its transpose.
"""

from collections import deque

import numpy as np

from logit_core.arrays import Floats
from logit_core.regression.newton import Point, line_search
from logit_core.regression.objective import Objective, dot

_MEMORY = 16
_MOST_STEPS = 2000
_EVENNESS = 0.05  # evening out common and rare columns only partly takes the fewest steps

Memory = deque[tuple[Floats, Floats, float]]  # a step s, the gradient's change y over it, and s·y


def quasi_newton(objective: Objective, start: Floats, column_squares: Floats, tolerance: float) -> Point:
    """Stops once the last quarter of the steps has gained less than `tolerance` of J.

    `column_squares` is the mean of x² in each column, from which we guess H's diagonal.
    """
    squares, memory = np.insert(column_squares, 0, 1), Memory(maxlen=_MEMORY)
    point = Point.at(objective, start, objective.scores(start))
    gradient, values = objective.gradient(point.theta, point.scores), [point.value]
    for steps in range(1, _MOST_STEPS):
        diagonal = objective.penalty.l2 + _EVENNESS * float(objective.curvature(point.scores).sum()) * squares
        step = _direction(gradient, diagonal, memory)
        change = objective.change(step)
        length = _best_length(objective, point, step, change)
        previous, point = point, line_search(objective, point, length * step, length * change)
        values.append(point.value)
        if steps >= 4 and values[-1 - max(4, steps // 4)] - point.value <= tolerance * point.value:
            break
        earlier, gradient = gradient, objective.gradient(point.theta, point.scores)
        s, y = point.theta - previous.theta, gradient - earlier
        if (sy := dot(s, y)) > 1e-30:
            memory.append((s, y, sy))
    return point


def _direction(gradient: Floats, diagonal: Floats, memory: Memory) -> Floats:
    """−H⁻¹∇J, where H is the diagonal guess corrected to agree with each remembered step."""
    direction, alphas = -gradient, []
    for s, y, sy in reversed(memory):
        alphas.append(dot(s, direction) / sy)
        direction -= alphas[-1] * y
    direction /= diagonal
    if memory:
        _, y, sy = memory[-1]
        direction *= sy / dot(y, y / diagonal)
    for (s, y, sy), alpha in zip(memory, reversed(alphas), strict=True):
        direction += (alpha - dot(y, direction) / sy) * s
    return direction


def _best_length(objective: Objective, point: Point, step: Floats, change: Floats) -> float:
    """Newton's method along the line. The scores are linear in the length, so it needs no product with x."""
    l2, length = objective.penalty.l2, 0.0
    penalty_slope, penalty_bend = l2 * dot(step[1:], point.theta[1:]), l2 * dot(step[1:], step[1:])
    for _ in range(4):
        z = point.scores + length * change
        slope = dot(objective.errors(z), change) + penalty_slope + length * penalty_bend
        bend = dot(objective.curvature(z), change**2) + penalty_bend
        if bend <= 0:
            break
        correction = min(slope / bend, 0.9 * length) if length else slope / bend
        length -= correction
        if abs(correction) < 0.1 * length:
            break
    return length
