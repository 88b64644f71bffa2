"""Newton's method: θ ← θ − H⁻¹∇J, the bottom of the parabola that fits J at θ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats
from logit_core.regression.objective import Objective, dot
from logit_core.regression.products import paired_gram, paired_root

MAX_STEPS = 200


@dataclass(frozen=True)
class Point:
    theta: Floats
    scores: Floats
    value: float

    @classmethod
    def at(cls, objective: Objective, theta: Floats, scores: Floats) -> "Point":
        return cls(theta, scores, objective.value(theta, scores))


# Given the objective, the current point and the gradient there, propose a step.
Direction = Callable[[Objective, Point, Floats], Floats]


def newton(objective: Objective, start: Floats, direction: Direction, tolerance: float) -> Iterator[Point]:
    """Yield the start and each later point, until a step promises less than `tolerance` of J."""
    point = Point.at(objective, start, objective.scores(start))
    yield point
    for _ in range(MAX_STEPS):
        gradient = objective.gradient(point.theta, point.scores)
        step = direction(objective, point, gradient)
        promised = -dot(gradient, step)
        if objective.penalty.l1:
            promised -= objective.penalty.l1 * (np.abs(point.theta + step) - np.abs(point.theta))[1:].sum()
        point = line_search(objective, point, step, objective.change(step))
        yield point
        if promised <= tolerance * point.value:
            return


def line_search(objective: Objective, point: Point, step: Floats, change: Floats) -> Point:
    """Far from the optimum the parabola misleads, so halve a step until J does not rise.

    `change` is what the step adds to the scores.
    """
    rounding = 4 * float(np.finfo(step.dtype).eps) * point.value
    for _ in range(60):
        trial = Point.at(objective, point.theta + step, point.scores + change)
        if trial.value <= point.value + rounding:
            return trial
        step, change = step / 2, change / 2
    return point


def plain_direction(objective: Objective, point: Point, gradient: Floats) -> Floats:
    """Solve H·step = −∇J. For a few columns of about one size, under an L2 penalty."""
    hessian = paired_gram(objective.x, objective.loss.curvature(point.scores).pairs())
    # The intercepts are not penalised. A trace of the penalty still stops them from all drifting together.
    penalties = np.full(gradient.shape, objective.penalty.l2)
    penalties[0] *= 1e-3
    return -np.linalg.solve(hessian + np.diag(penalties.ravel()), gradient.ravel()).reshape(gradient.shape)


def exact_direction(objective: Objective, point: Point, gradient: Floats) -> Floats:
    """The same for any table with a few columns. Going through H = RᵀR keeps twice the digits."""
    root = paired_root(objective.x, objective.loss.curvature(point.scores).pairs())
    intercepts = gradient[0].size
    if objective.penalty.l2:
        root = np.vstack((root, np.sqrt(objective.penalty.l2) * np.eye(gradient.size)[intercepts:]))
    # With columns of length 1, so that none is lost in another's rounding error.
    scale = np.maximum(np.linalg.norm(root, axis=0), 1e-75)
    inverse = np.linalg.pinv(root / scale, rtol=1e-10)
    return (-(inverse @ (inverse.T @ (gradient.ravel() / scale))) / scale).reshape(gradient.shape)
