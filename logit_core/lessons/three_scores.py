"""Softmax, with its working shown."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats
from logit_core.regression.sigmoid import odds
from logit_core.regression.softmax import softmax, softmax_loss


@dataclass(frozen=True, eq=False)
class Working:
    scores: Floats

    @classmethod
    def of(cls, scores: ArrayLike, shift: float = 0.0) -> "Working":
        return cls(np.asarray(scores, dtype=float) + shift)

    @property
    def powers(self) -> Floats:
        return odds(self.scores)

    @property
    def total(self) -> float:
        return float(self.powers.sum())

    @property
    def probabilities(self) -> Floats:
        return softmax(self.scores)

    @property
    def lead(self) -> float:
        """Of the second class over the first: the log-odds between them."""
        return float(self.scores[1] - self.scores[0])

    def truth(self, label: int) -> Floats:
        return np.eye(len(self.scores))[label]

    def pulls(self, label: int) -> Floats:
        """y − P: the slope of the log-likelihood along each score."""
        return self.truth(label) - self.probabilities

    def loss(self, label: int) -> float:
        return float(softmax_loss(self.scores[None], np.array([label]))[0])
