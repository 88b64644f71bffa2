"""More than two classes: a score for each, and P(k) = e^z_k / Σ e^z_j. Classes lie along the last axis."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from logit_core.arrays import Floats, Ints
from logit_core.regression.sigmoid import classify, sigmoid


def softmax(z: ArrayLike) -> Floats:
    """Adding a constant to all the scores changes nothing. With two classes, P(1) is σ(z₁ − z₀)."""
    return special.softmax(np.asarray(z, dtype=float), axis=-1)


def softmax_loss(z: Floats, y: Ints) -> Floats:
    """−ln P(y) for each row."""
    return -special.log_softmax(z, axis=1)[np.arange(len(y)), y]


def probabilities(z: Floats) -> Floats:
    """Of rows: P(class 1) where each has one score, and a P for each class where it has several."""
    return sigmoid(z) if z.ndim == 1 else softmax(z)


def likeliest(p: Floats, threshold: float = 0.5) -> Ints:
    """Each row's class. Only two classes have a threshold between them."""
    return classify(p, threshold).astype(np.int64) if p.ndim == 1 else p.argmax(axis=1)


def for_each_class(z: Floats) -> Floats:
    """Rows of scores or weights, with a column for every class. One score z stands for 0 against z."""
    return np.column_stack((np.zeros_like(z), z)) if z.ndim == 1 else z


def row_spreads(z: Floats) -> Floats:
    """How far apart each row's highest and lowest class are. Nothing else about scores or weights matters."""
    return np.abs(z) if z.ndim == 1 else np.ptp(z, axis=1)
