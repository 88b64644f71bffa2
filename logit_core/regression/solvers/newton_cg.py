"""Newton's method without building H, for text under an L2 penalty: half a million terms make H too large.

Conjugate gradients solve H·step = −∇J from products H·v alone, and H·v = xᵀ(curvature · x v) + l2 v costs
one product with x and one with its transpose.
"""

import numpy as np

from logit_core.arrays import Floats, per_row
from logit_core.regression.newton import MAX_STEPS, Point, line_search
from logit_core.regression.objective import Objective, dot

_MOST_MOVES = 500
_PRECISION = 0.3  # a step is good enough once a move gains less than this share of the mean move's gain
_EVENNESS = 0.01  # evening out common and rare columns only partly takes the fewest moves


def newton_cg(objective: Objective, start: Floats, column_squares: Floats, tolerance: float) -> Point:
    """Stops once a step has gained less than `tolerance` of J.

    `column_squares` is the mean of x² in each column, from which we guess H's diagonal.
    """
    squares = np.ones_like(start) * per_row(np.insert(column_squares, 0, 1), start)
    point = Point.at(objective, start, objective.scores(start))
    for _ in range(MAX_STEPS):
        step, change = _solve_for_step(objective, point, squares)
        length = _best_length(objective, point, step, change)
        previous, point = point, line_search(objective, point, length * step, length * change)
        if previous.value - point.value <= tolerance * point.value:
            break
    return point


def _solve_for_step(objective: Objective, point: Point, squares: Floats) -> tuple[Floats, Floats]:
    """The step, and what it adds to the scores. Each move is conjugate to those before, so undoes none."""
    l2, curvature = objective.penalty.l2, objective.loss.curvature(point.scores)
    diagonal = l2 + _EVENNESS * float(curvature.diagonal.sum(axis=0).mean()) * squares
    residual = -objective.gradient(point.theta, point.scores)
    direction = residual / diagonal
    size, gain = dot(residual, direction), 0.0
    step, change = np.zeros_like(residual), np.zeros_like(point.scores)
    for moves in range(1, _MOST_MOVES):
        along = objective.change(direction)
        answer = curvature.times(along)
        bend = dot(answer, along) + l2 * dot(direction[1:], direction[1:])
        if bend <= 0:  # the gradient is 0
            break
        length = size / bend
        step += length * direction
        change += length * along
        gain += length * size
        if length * size <= _PRECISION * gain / moves:
            break
        residual -= length * objective.gathered(direction, answer)
        evened = residual / diagonal
        earlier, size = size, dot(residual, evened)
        direction = evened + size / earlier * direction
    return step, change


def _best_length(objective: Objective, point: Point, step: Floats, change: Floats) -> float:
    """Newton's method along the line. The scores are linear in the length, so it needs no product with x."""
    l2, length = objective.penalty.l2, 0.0
    penalty_slope, penalty_bend = l2 * dot(step[1:], point.theta[1:]), l2 * dot(step[1:], step[1:])
    for _ in range(4):
        z = point.scores + length * change
        slope = dot(objective.loss.errors(z), change) + penalty_slope + length * penalty_bend
        bend = dot(objective.loss.curvature(z).times(change), change) + penalty_bend
        if bend <= 0:
            break
        correction = min(slope / bend, 0.9 * length) if length else slope / bend
        length -= correction
        if abs(correction) < 0.1 * length:
            break
    return length
