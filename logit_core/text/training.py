"""Learn a weight for every term."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats, Mask, per_row
from logit_core.errors import InputError
from logit_core.regression.losses import loss_for, score_shape
from logit_core.regression.newton import Point, newton
from logit_core.regression.objective import Objective, Penalty, dot, intercept_of
from logit_core.regression.softmax import row_spreads
from logit_core.regression.solvers.lasso import lasso_direction
from logit_core.regression.solvers.newton_cg import newton_cg
from logit_core.text.balance import Correction, is_lopsided, row_shares
from logit_core.text.corpus import Corpus
from logit_core.text.model import Model
from logit_core.text.recipe import DEFAULT_RECIPE, UNSCALED, Recipe
from logit_core.text.weighting import NB_SMOOTHING, Weighting, count_documents

# Told the stage that begins: "counting", "choosing", "testing" or "fitting".
Progress = Callable[[str], None]

C_LADDER = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
FEWEST_TO_VALIDATE = 25  # different texts per class; with fewer, a validation score is noise
FEWEST_TO_CORRECT = FOLDS = 5
_ENOUGH_TO_CORRECT = 500  # rows of the smaller class; a large corpus has them after one fold
BLEND = (0.8, 1.2)  # of the fitted weights and of naive Bayes's; chosen in benchmarks/accuracy.py
_WORTHWHILE = 0.99  # a rung must cut the validation loss by 1%


def no_progress(stage: str) -> None:
    """For callers who do not watch."""


def train(
    texts: Sequence[str],
    labels: ArrayLike,
    recipe: Recipe = DEFAULT_RECIPE,
    class_names: Sequence[str] | None = None,
) -> Model:
    """Train on all the rows. The labels number the classes from 0."""
    corpus = Corpus(texts, labels, class_names)
    if recipe.c is None and (found := corpus.smaller_class(corpus.all_rows)) < 2:
        raise InputError("too_few", needed=2, found=found)
    return final_plan(corpus, recipe).carry_out(corpus, corpus.all_rows)[0]


@dataclass(frozen=True, eq=False)
class Plan:
    """All that validation has decided. It can be carried out on the rows that it came from, or on more."""

    recipe: Recipe  # with nothing left open
    start: Floats | None = None  # a θ near the answer
    correction: Correction | None = None

    def carry_out(self, corpus: Corpus, rows: Mask) -> tuple[Model, Floats]:
        """The model, and its scores for every row of the corpus."""
        assert self.recipe.c
        trainer = Trainer(corpus, self.recipe, rows)
        point = trainer.fit(self.recipe.c, self.start)
        if self.correction:
            point = self.correction.applied(point, *trainer.level())
        return trainer.model(self.recipe.c, point), point.scores * per_row(trainer.share_kept, point.scores)


def final_plan(corpus: Corpus, recipe: Recipe) -> Plan:
    """For the model of all the rows. It chooses c without the test fifth, so an assessment can share it.

    A correction needs every row of a small class that it can get.
    """
    recipe, rows = with_balance_decided(corpus, recipe), corpus.all_rows
    if recipe.c is None and not _needs_correction(corpus, recipe, rows):
        rows = ~corpus.hold_out(rows)
    return plan(corpus, recipe, rows)


def _needs_correction(corpus: Corpus, recipe: Recipe, rows: Mask) -> bool:
    is_wanted = bool(recipe.balanced) and is_lopsided(corpus.labels)
    return is_wanted and corpus.smaller_class(rows) >= FEWEST_TO_CORRECT


def plan(corpus: Corpus, recipe: Recipe, rows: Mask) -> Plan:
    recipe = with_balance_decided(corpus, recipe)
    if _needs_correction(corpus, recipe, rows):
        c = recipe.c or min(usual_c(recipe), 10.0)  # it matters little, since the scale is refitted
        return Plan(replace(recipe, c=c), None, _out_of_fold_correction(corpus, recipe, rows, c))
    c, start = choose_c(corpus, recipe, rows)
    return Plan(replace(recipe, c=c), start)


def with_balance_decided(corpus: Corpus, recipe: Recipe) -> Recipe:
    return replace(recipe, balanced=is_lopsided(corpus.labels)) if recipe.balanced is None else recipe


def _out_of_fold_correction(corpus: Corpus, recipe: Recipe, rows: Mask, c: float) -> Correction:
    levels = np.zeros(len(rows))
    scores = np.zeros((len(rows), *score_shape(corpus.labels)))
    scored = np.zeros_like(rows)
    for fold in corpus.folds(rows, FOLDS):
        try:
            trainer = Trainer(corpus, recipe, rows & ~fold)
        except InputError:  # all the terms are in this fold
            continue
        scores[fold], levels[fold] = trainer.fit(c, roughly=True).scores[fold], trainer.level()[1][fold]
        scored |= fold
        if np.bincount(corpus.labels[scored]).min() >= _ENOUGH_TO_CORRECT:
            break
    return Correction.fitted(scores[scored], levels[scored], corpus.labels[scored])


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
        weighting = Weighting(recipe.weighting, document_frequency, np.bincount(corpus.labels[rows]), known)
        self.shares = row_shares(corpus.labels, rows, bool(recipe.balanced))
        # On a large corpus memory traffic sets the pace, so we halve it, and stop near the best J.
        is_large = len(counts.blocks) > 1
        dtype, typical = np.float32 if is_large else np.float64, rows if recipe.cautious else None
        self.weighting, self.values, self.share_kept = weighting.of_corpus(
            counts, dtype, typical, recipe.has_bias
        )
        self.tolerance = {"l2": 1e-3, "l1": 3e-4}[recipe.penalty] if is_large else 1e-6

    def fit(self, c: float, start: Floats | None = None, roughly: bool = False) -> Point:
        penalty = Penalty.from_c(self.recipe.penalty, c, int(self.weighting.class_sizes.sum()))
        objective = Objective(self.values, self.corpus.labels, self.shares, penalty, self.recipe.has_bias)
        start = objective.zeros() if start is None else start
        tolerance = 1e-2 if roughly else self.tolerance
        if penalty.l1:
            return deque(newton(objective, start, lasso_direction, tolerance), maxlen=1).pop()
        point = newton_cg(objective, start, self._column_squares, tolerance)
        if self.recipe.weighting == "nb_ending":
            return self._towards_naive_bayes(objective, point)
        return point

    def _towards_naive_bayes(self, objective: Objective, point: Point) -> Point:
        """Naive Bayes gives these values weights of one size. A blend beats both (Wang and Manning 2012)."""
        known, theta = self.weighting.known, BLEND[0] * point.theta
        ratios = self.weighting.log_count_ratios(NB_SMOOTHING)
        spreads = np.where(known & (row_spreads(ratios) > 0), row_spreads(ratios), np.inf)
        theta[1:] += BLEND[1] * ratios / per_row(spreads, ratios) * row_spreads(point.theta[1:][known]).mean()
        return Point.at(objective, theta, objective.scores(theta))

    def level(self) -> tuple[Floats, Floats]:
        """A θ that raises a typical review's score by 1, and what it adds to each row's."""
        theta = np.zeros(1 + len(self.vocabulary))
        if self.recipe.has_bias:
            theta[0] = 1
            return theta, np.ones(len(self.shares))
        mean = self.shares.astype(self.values.dtype) @ self.values
        theta[1:] = mean / (dot(mean, mean) or 1)
        return theta, self.values @ theta[1:].astype(mean.dtype)

    @cached_property
    def _column_squares(self) -> Floats:
        return self.values.column_squares(self.shares)

    def model(self, c: float, point: Point) -> Model:
        weights = point.theta[1:].astype(float) + 0.0  # adding 0.0 turns −0.0 into 0.0
        weights[~self.weighting.known] = 0
        recipe, intercept = replace(self.recipe, c=c), intercept_of(point.theta)
        return Model(recipe, self.vocabulary, self.weighting, weights, intercept, self.corpus.class_names)


def choose_c(corpus: Corpus, recipe: Recipe, rows: Mask) -> tuple[float, Floats | None]:
    """The c with the least log loss on a validation fifth of `rows`, and its θ as a head start.

    The loss falls and then rises along the ladder, so we walk from a usual rung until it stops falling.
    """
    if recipe.c is not None:
        return recipe.c, None
    usual = usual_c(recipe)
    if corpus.smaller_class(rows) < FEWEST_TO_VALIDATE:
        return max(usual, 3.0), None
    validation = corpus.hold_out(rows, seed=1)
    trainer = Trainer(corpus, recipe, rows & ~validation)
    loss = loss_for(corpus.labels, row_shares(corpus.labels, validation, bool(recipe.balanced)))

    def attempt(rung: int, start: Floats | None) -> tuple[float, int, Floats]:
        point = trainer.fit(C_LADDER[rung], start, roughly=True)
        return dot(loss.shares, loss.of_rows(point.scores)), rung, point.theta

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


def usual_c(recipe: Recipe) -> float:
    if recipe.weighting in UNSCALED:
        return 0.3
    return {"l2": 30.0, "l1": 10.0}[recipe.penalty]
