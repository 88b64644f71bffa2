"""Products of two inputs bend the boundary. The model is still a weighted sum, fitted in the same way."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.lessons.regions import Grid, Regions, regions
from logit_core.lessons.scenes import Scene
from logit_core.regression.newton import newton, plain_direction
from logit_core.regression.objective import Objective, Penalty
from logit_core.regression.softmax import for_each_class, softmax_loss

Exponents = tuple[tuple[int, int], ...]  # of x₁ and x₂, for each input

POWERS: dict[str, Exponents] = {
    "product": ((1, 1),),
    "squares": ((2, 0), (0, 2)),
    **{str(degree): tuple((degree - n, n) for n in range(degree + 1)) for degree in range(3, 7)},
}
PENALTIES = range(-8, 1)  # as powers of ten. It is never quite 0, so a best fit always exists
PLANE = (-1.05, 1.05)
_GRID = Grid.over(PLANE, PLANE)


@dataclass(frozen=True)
class Score:
    loss: float  # the mean log loss, without the penalty; NaN without points
    right: int
    count: int


@dataclass(frozen=True, eq=False)
class Bent:
    exponents: Exponents
    labels: list[int]  # the classes that have a point to learn from
    theta: Floats
    training: Score
    held_out: Score

    @cached_property
    def regions(self) -> Regions:
        """In the order of `labels`."""
        return regions(_GRID, self.theta[0] + _grid_inputs(self.exponents) @ self.theta[1:])


@lru_cache(maxsize=128)
def fit_scene(scene: Scene) -> Bent | None:
    """None until two classes have a point to learn from."""
    problem = _Problem(scene)
    return problem.fit(scene.penalty) if len(problem.labels) > 1 else None


@lru_cache(maxsize=32)
def losses_by_penalty(scene: Scene) -> tuple[Floats, Floats]:
    """The training loss and the held-out loss under each of PENALTIES. Each fit starts from the last."""
    problem, fits = _Problem(scene), []
    start = None
    for penalty in reversed(PENALTIES):
        fits.append(problem.fit(penalty, start, tolerance=1e-3))
        start = fits[-1].theta
    training, held_out = np.array([(fit.training.loss, fit.held_out.loss) for fit in reversed(fits)]).T
    return training, held_out


class _Problem:
    def __init__(self, scene: Scene) -> None:
        table = np.array(scene.dots, dtype=float).reshape(-1, 4)
        self.exponents = (
            (1, 0),
            (0, 1),
            *(pair for name in POWERS if name in scene.powers for pair in POWERS[name]),
        )
        self.x, self.y = _inputs(table[:, :2], self.exponents), table[:, 2].astype(int)
        self.classes, self.teaches = scene.classes, table[:, 3] == 0
        self.labels, self.taught = np.unique(self.y[self.teaches], return_inverse=True)

    def fit(self, penalty: int, start: Floats | None = None, tolerance: float = 1e-6) -> Bent:
        objective = Objective.mean(self.x[self.teaches], self.taught, Penalty(l2=10.0**penalty))
        start = objective.zeros() if start is None else start
        theta = deque(newton(objective, start, plain_direction, tolerance), maxlen=1).pop().theta
        z = np.full((len(self.y), self.classes), -np.inf)  # a class that was never seen has no chance
        z[:, self.labels] = for_each_class(theta[0] + self.x @ theta[1:])
        scores = (_score(z[rows], self.y[rows]) for rows in (self.teaches, ~self.teaches))
        return Bent(self.exponents, self.labels.tolist(), theta, *scores)


def _score(z: Floats, y: Ints) -> Score:
    if not len(y):
        return Score(np.nan, 0, 0)
    return Score(float(softmax_loss(z, y).mean()), int((z.argmax(axis=1) == y).sum()), len(y))


def _inputs(places: Floats, exponents: Exponents) -> Floats:
    return (places[:, None, :] ** np.array(exponents)).prod(axis=2)


@lru_cache(maxsize=8)
def _grid_inputs(exponents: Exponents) -> Floats:
    return _inputs(_GRID.points, exponents)
