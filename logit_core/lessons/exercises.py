"""The numbers of the exercises. Draw 0 is the lesson's own; any other is a seeded variation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_core.lessons.toy import from_weights
from logit_core.regression.sigmoid import logit, odds
from logit_core.text.explanation import Explanation
from logit_core.text.tokens import tokenise


@dataclass(frozen=True)
class SentenceExercise:
    weights: dict[str, int]
    sentences: list[Explanation]


def odds_exercise(draw: int) -> list[tuple[float, float]]:
    """Three probabilities, each with its odds."""
    choices = [0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9, 0.95]
    chances = (
        sorted(np.random.default_rng(draw).choice(choices, 3, replace=False)) if draw else [0.5, 0.6, 0.9]
    )
    return [(float(p), float(odds(logit(p)))) for p in chances]


def sentence_exercise(draw: int) -> SentenceExercise:
    random = np.random.default_rng(draw)
    good, bad = random.integers(1, 5, 2).tolist() if draw else (2, 3)
    first, second = random.integers(2, 4, 2).tolist() if draw else (2, 2)
    weights = {"wonderful": good, "terrible": -bad, "movie": 0}
    texts = "wonderful " * first + "terrible", "terrible " * second + "wonderful"
    return SentenceExercise(weights, [from_weights(weights).explain(text) for text in texts])


def short_review(texts: Sequence[str], draw: int) -> str:
    """One of the shortest real reviews: few enough words to guess them all."""
    shortest = np.argsort([len(text) for text in texts], kind="stable")[:12]
    return tokenise(texts[shortest[draw % len(shortest)]]).text


def is_close(answer: float, right: float) -> bool:
    """Right to two significant digits or better. NaN stands for no answer."""
    return abs(answer - right) <= max(0.02 * abs(right), 0.0025)
