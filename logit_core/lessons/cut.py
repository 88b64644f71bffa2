"""The rule that comes before any curve: whoever is past the cut is in class 1."""

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.evaluation import Predictions

ASKED_HOURS = 3.0  # the class's first question


def hard_cut(x: Floats, y: Ints, cut: float) -> Predictions:
    return Predictions(y, (x > cut).astype(float))


def fewest_mistakes(x: Floats, y: Ints) -> int:
    """The count changes only where the cut passes a point."""
    return min(int(hard_cut(x, y, cut).wrong().sum()) for cut in np.append(x, 0))


def contradictions(x: Floats, y: Ints) -> Floats:
    """The amounts at which both outcomes occur."""
    return np.intersect1d(x[y == 0], x[y == 1])
