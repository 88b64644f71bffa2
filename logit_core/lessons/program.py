"""Gradient descent as ten lines of plain Python, with a class's own table in them."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.lessons.curve import Line
from logit_core.lessons.learning import mean_loss
from logit_core.regression.descent import gradient_descent
from logit_core.regression.objective import Objective

_LARGEST_EXPONENT = 700  # math.exp raises an error soon after
_SOURCE = """from math import exp
hours = {hours}
passed = {passed}
slope, intercept, rate, n = 0, 0, {rate:g}, len(hours)
for step in range({steps}):
    h = [1 / (1 + exp(-(slope * x + intercept))) for x in hours]
    errors = [y - p for y, p in zip(passed, h)]
    slope += rate * sum(error * x for error, x in zip(errors, hours)) / n
    intercept += rate * sum(errors) / n
print(round(slope, 4), round(intercept, 4))"""


@dataclass(frozen=True)
class Program:
    source: str
    output: str  # what it prints
    line: Line


def descent_program(x: Floats, y: Ints, steps: int) -> Program:
    """At the lesson's rate, or else at the first tenth of it that does not overshoot."""
    objective, rate = Objective.mean(x[:, None], y), 0.5
    while not _is_steady(thetas := gradient_descent(objective, np.zeros(2), rate, steps), x, y):
        rate /= 10
    intercept, slope = thetas[-1].tolist()
    hours = "[" + ", ".join(f"{value:.15g}" for value in x) + "]"
    source = _SOURCE.format(hours=hours, passed=y.tolist(), rate=rate, steps=steps)
    return Program(source, f"{round(slope, 4)} {round(intercept, 4)}", Line(slope, intercept))


def _is_steady(thetas: Floats, x: Floats, y: Ints) -> bool:
    intercepts, slopes = thetas.T
    falls = np.diff(mean_loss(intercepts, slopes, x, y)).max() < 1e-12
    return bool(falls and np.abs(intercepts + slopes * x.max()).max() < _LARGEST_EXPONENT)
