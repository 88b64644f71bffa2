"""The numbers of the exercises. Draw 0 is the lesson's own; any other is a seeded variation."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.lessons.curve import Line
from logit_core.lessons.learning import Likelihood, Pulls, likelihood, one_step, pulls
from logit_core.lessons.three_scores import Working
from logit_core.lessons.toy import from_weights
from logit_core.regression.sigmoid import logit, odds, sigmoid
from logit_core.tables.numbers import typed_numbers
from logit_core.text.explanation import Explanation
from logit_core.text.weighting import idf, tf

BARELY = 0.01  # hours; a boundary that moves less stays put
_CHANCES = (0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9, 0.95)
_NEWCOMERS = ((1, 1), (4.5, 0), (10, 1), (2, 0), (3.5, 1), (0, 0))  # hours, and the result


@dataclass(frozen=True)
class SentenceExercise:
    weights: dict[str, int]
    sentences: list[Explanation]


@dataclass(frozen=True)
class LossExercise:
    chances: Floats  # of passing, by the model
    y: Ints
    score: Likelihood


@dataclass(frozen=True)
class StepExercise:
    x: Floats
    y: Ints
    rate: float
    pulls: Pulls  # at slope 0 and intercept 0
    after: Line


@dataclass(frozen=True)
class TermExercise:
    count: int
    document_frequency: int
    reviews: int

    @property
    def tf(self) -> float:
        return float(tf(np.array([self.count]))[0])

    @property
    def idf(self) -> float:
        return float(idf(np.array(self.document_frequency), self.reviews))

    @property
    def product(self) -> float:
        return self.tf * self.idf


@dataclass(frozen=True)
class RingExercise:
    """z = bias − x₁² − x₂²"""

    bias: int
    points: list[tuple[int, int]]

    @property
    def scores(self) -> list[int]:
        return [self.bias - x1**2 - x2**2 for x1, x2 in self.points]

    @property
    def probabilities(self) -> Floats:
        return sigmoid(self.scores)

    @property
    def radius(self) -> float:
        return math.sqrt(self.bias)


def odds_exercise(draw: int) -> list[tuple[float, float]]:
    """Six different probabilities, each with its odds: three to turn one way, and three the other."""
    random = np.random.default_rng(draw)
    there = sorted(random.choice(_CHANCES, 3, replace=False)) if draw else [0.5, 0.6, 0.9]
    back = sorted(random.choice(np.setdiff1d(_CHANCES, there), 3, replace=False))
    return [(float(p), float(odds(logit(p)))) for p in (*there, *back)]


def sentence_exercise(draw: int) -> SentenceExercise:
    random = np.random.default_rng(draw)
    good, bad = random.integers(1, 5, 2).tolist() if draw else (2, 3)
    first, second = random.integers(2, 4, 2).tolist() if draw else (2, 2)
    weights = {"wonderful": good, "terrible": -bad, "movie": 0}
    texts = "wonderful " * first + "terrible", "terrible " * second + "wonderful"
    return SentenceExercise(weights, [from_weights(weights).explain(text) for text in texts])


def newcomer(draw: int) -> tuple[float, int]:
    return _NEWCOMERS[draw % len(_NEWCOMERS)]


def direction(before: float, after: float) -> int:
    """Of a boundary: −1 to the left, 1 to the right, or 0."""
    return 0 if abs(after - before) < BARELY else int(np.sign(after - before))


def short_review(texts: Sequence[str], draw: int) -> int:
    """The row of one of the shortest real reviews: few enough words to guess them all."""
    shortest = np.argsort([len(text) for text in texts], kind="stable")[:12]
    return int(shortest[draw % len(shortest)])


def loss_exercise(draw: int) -> LossExercise:
    chances = np.random.default_rng(draw).choice(_CHANCES, 3, replace=False)
    y = np.array([1, 0, draw % 2])
    return LossExercise(chances, y, likelihood(Line(1, 0), logit(chances), y))


def step_exercise(draw: int) -> StepExercise:
    x = np.sort(np.random.default_rng(draw).choice(np.arange(1.0, 9), 3, replace=False))
    y, start, rate = np.array([0, 1 - draw % 2, 1]), Line(0, 0), 0.6
    return StepExercise(x, y, rate, pulls(start, x, y), one_step(start, x, y, rate))


def tfidf_exercise(draw: int) -> dict[str, TermExercise]:
    random = np.random.default_rng(draw)
    return {
        "the": TermExercise(int(random.integers(3, 7)), 999, 999),
        "masterpiece": TermExercise(int(random.integers(1, 3)), int(random.choice([4, 9, 19, 49])), 999),
    }


def ring_exercise(draw: int) -> RingExercise:
    """One point lies inside the boundary, and one outside."""
    random = np.random.default_rng(draw)
    bias, first, second = random.integers((3, 1, 2), (5, 3, 4)).tolist() if draw else (4, 1, 2)
    return RingExercise(bias, [(draw % 2, 1), (-first, second)])


def softmax_exercise(draw: int) -> Working:
    return Working.of(
        np.random.default_rng(draw).choice(np.arange(-2, 4), 3, replace=False) if draw else [3, 1, 0]
    )


def read_answer(written: str) -> float:
    """A number, a fraction such as 3/2 or 3:2, or a percentage. Anything else is NaN."""
    written = unicodedata.normalize("NFKC", written).strip().replace(":", "/")
    if written.endswith("%"):
        written = written.removesuffix("%") + "/100"
    top, slash, bottom = written.partition("/")
    numerator, denominator = typed_numbers([top, bottom if slash else "1"]).tolist()
    return numerator / denominator if denominator else math.nan


def is_close(answer: float, right: float) -> bool:
    """Right to two significant digits: no further off than half a unit of the second."""
    if not math.isfinite(answer):
        return False
    smaller = max(min(abs(answer), abs(right)), 1e-9)
    unit = 10.0 ** (math.floor(math.log10(smaller) + 1e-9) - 1)
    return abs(answer - right) <= 0.5001 * unit
