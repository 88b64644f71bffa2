"""Three ways to say one thing: a probability P, the odds P / (1 − P), and the score z = ln(odds)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from logit_core.arrays import Floats, Mask


def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + e^−z), without overflow at any z."""
    return special.expit(z)


def sigmoid_slope(z: ArrayLike) -> Floats:
    """σ′(z) = σ(z) · (1 − σ(z)). The second factor is σ(−z), which keeps its digits when σ(z) is near 1."""
    return sigmoid(z) * sigmoid(np.negative(z))


def logit(probability: ArrayLike) -> Floats:
    """z = ln(P / (1 − P)), the inverse of the sigmoid."""
    return special.logit(probability)


def odds(z: ArrayLike) -> Floats:
    """P / (1 − P) = e^z."""
    with np.errstate(over="ignore"):
        return np.exp(z)


def log_odds(odds_value: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(odds_value)


def log_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """−ln p(y | x) for each row: −ln σ(z) if y is 1, and −ln σ(−z) if y is 0."""
    return -special.log_expit(np.multiply(z, 2.0 * np.asarray(y) - 1))


def is_even(probability: ArrayLike) -> Mask:
    """It prints as 0.500, so we say "even odds". That is wording, and changes no count."""
    return np.abs(np.asarray(probability) - 0.5) < 0.0005


def classify(probability: ArrayLike, threshold: float = 0.5) -> Mask:
    """Class 1 means P above the threshold."""
    return np.asarray(probability) > threshold


# A generalised linear model's link maps the mean of y to the score z. These map z back to the mean.
INVERSE_LINKS: dict[str, Callable[[ArrayLike], Floats]] = {
    "identity": np.asarray,
    "log": odds,
    "logit": sigmoid,
}
