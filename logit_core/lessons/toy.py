"""Models small enough to follow by hand. All use plain counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats
from logit_core.errors import InputError
from logit_core.regression.descent import gradient_descent
from logit_core.regression.objective import Objective, Penalty
from logit_core.tables.typed import Rows
from logit_core.text.corpus import THREE_SENTIMENTS, Corpus
from logit_core.text.counting.terms import count_terms
from logit_core.text.model import Model
from logit_core.text.recipe import LONGEST_PHRASE, Recipe
from logit_core.text.tokens import tokenise, tokenise_all
from logit_core.text.training import train
from logit_core.text.weighting import Weighting, count_documents

TOY_RATE = 0.5
MOST_TOY_CHARACTERS = 5000


@dataclass(frozen=True, eq=False)
class ToyRun:
    counts: Floats  # the document–term matrix
    thetas: Floats  # after each step: the bias, then a weight for each term
    model: Model  # after the last


def require_toy_size(rows: Rows) -> None:
    if sum(len(text) for text, _ in rows) > MOST_TOY_CHARACTERS:
        raise InputError("toy_too_long", limit=MOST_TOY_CHARACTERS)


def run_toy(texts: Sequence[str], labels: ArrayLike, steps: int, l2: float = 0.0) -> ToyRun:
    """The lesson's way: gradient descent on the mean loss, from zero."""
    corpus, recipe = Corpus(texts, labels), Recipe(1, "count", balanced=False)
    vocabulary, counts = corpus.counts(recipe)
    document_frequency = count_documents(counts, corpus.labels, corpus.all_rows)
    weighting = Weighting(
        "count", document_frequency, np.bincount(corpus.labels), np.ones(len(vocabulary), dtype=bool)
    )
    table = np.hstack([block.toarray() for block in counts.blocks]).astype(float)
    objective = Objective.mean(table, corpus.labels, Penalty(l2=l2))
    thetas = gradient_descent(objective, objective.zeros(), TOY_RATE, steps)
    return ToyRun(
        table, thetas, Model(recipe, vocabulary, weighting, thetas[-1, 1:].copy(), float(thetas[-1, 0]))
    )


def train_by_descent(texts: Sequence[str], labels: ArrayLike, steps: int, l2: float = 0.0) -> Model:
    return run_toy(texts, labels, steps, l2).model


def train_three_classes(texts: Sequence[str], labels: Sequence[float]) -> Model:
    """The best fit under a light penalty."""
    for label, name in enumerate(THREE_SENTIMENTS):
        if label not in labels:
            raise InputError("empty_class", name=name)
    return train(texts, labels, Recipe(1, "count", c=5, balanced=False), THREE_SENTIMENTS)


def from_weights(weights: Mapping[str, float], bias: float = 0.0) -> Model:
    """A model with the weights given. A term may be a phrase of up to four words."""
    vocabulary, _ = count_terms(tokenise_all(list(weights)), LONGEST_PHRASE, min_reviews=1)
    coefficients, known = np.zeros(len(vocabulary)), np.zeros(len(vocabulary), dtype=bool)
    for term, weight in weights.items():
        number = vocabulary.find_whole(tokenise(term).words)
        coefficients[number], known[number] = weight, True
    weighting = Weighting("count", np.zeros((2, len(vocabulary)), dtype=int), np.zeros(2, dtype=int), known)
    return Model(Recipe(LONGEST_PHRASE, "count"), vocabulary, weighting, coefficients, bias)
