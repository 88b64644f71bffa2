"""Learn a weight for every term."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats, Ints, Mask
from logit_core.errors import InputError
from logit_core.regression.newton import Point, newton
from logit_core.regression.objective import Objective, Penalty, dot
from logit_core.regression.sigmoid import log_loss
from logit_core.regression.solvers.lasso import lasso_direction
from logit_core.regression.solvers.quasi_newton import quasi_newton
from logit_core.text.corpus import SENTIMENT_NAMES, Corpus
from logit_core.text.model import Model
from logit_core.text.recipe import DEFAULT_RECIPE, Recipe
from logit_core.text.weighting import Weighting, count_documents

# Told the stage that begins: "counting", "choosing", "testing" or "fitting".
Progress = Callable[[str], None]

C_LADDER = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
FEWEST_TO_VALIDATE = 25  # different texts per class; with fewer, a validation score is noise
_WORTHWHILE = 0.99  # a rung must cut the validation loss by 1%


def no_progress(stage: str) -> None:
    """For callers who do not watch."""


def train(
    texts: Sequence[str],
    labels: ArrayLike,
    recipe: Recipe = DEFAULT_RECIPE,
    class_names: tuple[str, str] = SENTIMENT_NAMES,
) -> Model:
    """Train on all the rows. Label 1 is the class whose probability the model gives."""
    corpus = Corpus(texts, labels, class_names)
    if recipe.c is None and (found := corpus.smaller_class(corpus.all_rows)) < 2:
        raise InputError("too_few", needed=2, found=found)
    c, start = choose_c(corpus, recipe, corpus.all_rows)
    trainer = Trainer(corpus, recipe, corpus.all_rows)
    return trainer.model(c, trainer.fit(c, start))


class Trainer:
    """Fits a recipe to some rows of a corpus.

    The other rows stay in the matrix with a share of 0, so every fit scores them at no extra cost. They have
    no say in the vocabulary, the scales or the weights.
    """

    def __init__(self, corpus: Corpus, recipe: Recipe, rows: Mask) -> None:
        self.corpus, self.recipe = corpus, recipe
        self.vocabulary, counts = corpus.counts(recipe)
        document_frequency = count_documents(counts, corpus.labels, rows)
        known = (document_frequency.sum(axis=0) >= corpus.min_reviews) & (
            self.vocabulary.lengths >= recipe.shortest
        )
        if not known.any():
            raise InputError("no_terms")
        self.weighting = Weighting(
            recipe.weighting, document_frequency, np.bincount(corpus.labels[rows]), known
        )
        self.shares = row_shares(corpus.labels, rows, recipe.balanced)
        # On a large corpus memory traffic sets the pace, so we halve it, and stop near the best J.
        is_large = len(counts.blocks) > 1
        self.values = self.weighting.of_corpus(counts, np.float32 if is_large else np.float64)
        self.tolerance = {"l2": 1e-3, "l1": 1e-4}[recipe.penalty] if is_large else 1e-6

    def fit(self, c: float, start: Floats | None = None, roughly: bool = False) -> Point:
        penalty = Penalty.from_c(self.recipe.penalty, c, int(self.weighting.class_sizes.sum()))
        objective = Objective(self.values, self.corpus.labels, self.shares, penalty)
        start = objective.zeros() if start is None else start
        tolerance = 1e-2 if roughly else self.tolerance
        if penalty.l1:
            return deque(newton(objective, start, lasso_direction, tolerance), maxlen=1).pop()
        return quasi_newton(objective, start, self._column_squares, tolerance)

    @cached_property
    def _column_squares(self) -> Floats:
        return self.values.column_squares(self.shares)

    def model(self, c: float, point: Point) -> Model:
        return Model(
            replace(self.recipe, c=c),
            self.vocabulary,
            self.weighting,
            point.theta[1:].astype(float) * self.weighting.known + 0.0,  # adding 0.0 turns −0.0 into 0.0
            float(point.theta[0]),
            self.corpus.class_names,
        )


def choose_c(corpus: Corpus, recipe: Recipe, rows: Mask) -> tuple[float, Floats | None]:
    """The c with the least log loss on a validation fifth of `rows`, and its θ as a head start.

    The loss falls and then rises along the ladder, so we walk from a usual rung until it stops falling.
    """
    if recipe.c is not None:
        return recipe.c, None
    usual = 0.3 if recipe.weighting in ("count", "presence") else {"l2": 30.0, "l1": 10.0}[recipe.penalty]
    if corpus.smaller_class(rows) < FEWEST_TO_VALIDATE:
        return max(usual, 3.0), None
    validation = corpus.hold_out(rows, seed=1)
    trainer = Trainer(corpus, recipe, rows & ~validation)
    shares = row_shares(corpus.labels, validation, recipe.balanced)

    def attempt(rung: int, start: Floats | None) -> tuple[float, int, Floats]:
        point = trainer.fit(C_LADDER[rung], start, roughly=True)
        return dot(shares, log_loss(point.scores, corpus.labels)), rung, point.theta

    first = best = attempt(C_LADDER.index(usual), None)
    for heading in (1, -1):
        while 0 <= best[1] + heading < len(C_LADDER):
            trial = attempt(best[1] + heading, best[2])
            if trial[0] >= _WORTHWHILE * best[0]:
                break
            best = trial
        if best is not first:
            break
    return C_LADDER[best[1]], best[2]


def row_shares(labels: Ints, rows: Mask, balanced: bool) -> Floats:
    """Each row's share of the loss. They add up to 1."""
    if balanced:
        return rows / (2 * np.bincount(labels[rows], minlength=2)[labels])
    return rows / rows.sum()
