"""Learning on one input, recorded so that a class can watch it. Here θ = (intercept, slope)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats, Ints
from logit_core.lessons.curve import Line
from logit_core.regression.descent import gradient_descent
from logit_core.regression.newton import exact_direction, newton
from logit_core.regression.objective import Objective, Penalty
from logit_core.regression.sigmoid import log_loss, sigmoid

DESCENT_STEPS = 2000
NEWTON_STEPS = 12


@dataclass(frozen=True)
class Likelihood:
    shares: Floats  # p(y | x) for each row
    losses: Floats  # −ln of each

    @property
    def log(self) -> float:
        return -float(self.losses.sum())

    @property
    def product(self) -> float:
        return float(np.exp(self.log))

    @property
    def mean_loss(self) -> float:
        return float(self.losses.mean())


@dataclass(frozen=True)
class Cost:
    """What a row costs when the model gave its outcome the probability p, and how hard that pulls on z."""

    loss: Floats
    pull: Floats


@dataclass(frozen=True)
class Pulls:
    """Each row's part of the log-likelihood's gradient."""

    on_intercept: Floats  # y − h
    on_slope: Floats  # (y − h) · x

    @property
    def upward(self) -> float:
        return float(np.maximum(self.on_slope, 0).sum())

    @property
    def downward(self) -> float:
        return float(np.minimum(self.on_slope, 0).sum())

    @property
    def gradient(self) -> Line:
        return Line(float(self.on_slope.sum()), float(self.on_intercept.sum()))


@dataclass(frozen=True)
class Run:
    """Row k of each array is the state after `steps[k]` steps."""

    steps: Ints
    thetas: Floats
    gradients: Floats
    next_thetas: Floats
    losses: Floats
    overshoots: bool  # some step leapt over the valley and landed higher than it started
    settles: bool  # the last steps all lowered the loss

    def arrival(self, best: Line) -> int | None:
        """The first recorded step within 0.0001 of the best fit in both numbers."""
        is_there = np.abs(self.thetas - best.theta).max(axis=1) < 0.0001
        return int(self.steps[is_there][0]) if is_there.any() else None


def likelihood(line: Line, x: Floats, y: Ints) -> Likelihood:
    losses = log_loss(line.at(x), y)
    return Likelihood(np.exp(-losses), losses)


def log_cost(p: ArrayLike) -> Cost:
    return Cost(-np.log(p), np.subtract(1, p))


def squared_cost(p: ArrayLike) -> Cost:
    miss = np.subtract(1, p)
    return Cost(miss**2, 2 * miss * np.multiply(p, miss))


def pulls(line: Line, x: Floats, y: Ints) -> Pulls:
    errors = y - sigmoid(line.at(x))
    return Pulls(errors, errors * x)


def one_step(line: Line, x: Floats, y: Ints, rate: float) -> Line:
    intercept, slope = gradient_descent(Objective.mean(x[:, None], y), line.theta, rate, 1)[-1].tolist()
    return Line(slope, intercept)


def mean_loss(intercepts: Floats, slopes: Floats, x: Floats, y: Ints) -> Floats:
    """The loss at many θ at once."""
    return log_loss(intercepts[..., None] + slopes[..., None] * x, y).mean(axis=-1)


def run_descent(x: Floats, y: Ints, start: Line, rate: float) -> Run:
    objective = Objective.mean(x[:, None], y)
    thetas = gradient_descent(objective, start.theta, rate, DESCENT_STEPS + 1)
    # Every step at first, then ever fewer. Odd and even ones both appear, so a zigzag stays a zigzag.
    steps = np.union1d(np.arange(60), np.geomspace(60, DESCENT_STEPS, 140).round().astype(int))
    return _record(objective, thetas, steps)


def run_newton(x: Floats, y: Ints, start: Line) -> Run:
    objective = Objective.mean(x[:, None], y)
    points = newton(objective, start.theta, exact_direction, tolerance=1e-12)
    thetas = np.array([point.theta for point, _ in zip(points, range(NEWTON_STEPS + 2), strict=False)])
    return _record(objective, thetas, np.arange(len(thetas) - 1))


def penalised_path(x: Floats, y: Ints, penalty: Penalty, rate: float = 0.5) -> Floats:
    """Every θ of a descent from zero. The rate is lowered where large inputs would make it overshoot."""
    safe_rate = 1.9 / ((1 + float(np.mean(x**2))) / 4 + penalty.l2)
    return gradient_descent(
        Objective.mean(x[:, None], y, penalty), np.zeros(2), min(rate, safe_rate), DESCENT_STEPS
    )


def _record(objective: Objective, thetas: Floats, steps: Ints) -> Run:
    losses = mean_loss(thetas[:, 0], thetas[:, 1], objective.x[:, 0], objective.y)
    gradients = np.array([objective.gradient(theta, objective.scores(theta)) for theta in thetas[steps]])
    rises = np.diff(losses) > 1e-9
    return Run(
        steps,
        thetas[steps],
        gradients,
        thetas[steps + 1],
        losses[steps],
        bool(rises.any()),
        not rises[-50:].any(),
    )
