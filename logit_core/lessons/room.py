"""The maths of the room's activities: rank a class's curves, and go on training with its sentences."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, stats

from logit_core.arrays import Floats, Ints
from logit_core.evaluation import Predictions
from logit_core.lessons.curve import Curve, Line
from logit_core.lessons.learning import Likelihood, likelihood
from logit_core.regression.objective import Objective, Penalty
from logit_core.regression.sigmoid import sigmoid
from logit_core.regression.solvers.newton_cg import newton_cg
from logit_core.text.explanation import Explanation

RETRAINING_C = 1.0


@dataclass(frozen=True)
class Guess:
    """A curve as a student shapes it."""

    boundary: float
    slope: float

    @property
    def line(self) -> Line:
        return Line(self.slope, -self.slope * self.boundary)


def rank_guesses(guesses: Sequence[Guess], students: Curve) -> tuple[list[Likelihood], list[int]]:
    """Each one's likelihood, and its place from 1. Equal guesses share a place."""
    scores = [likelihood(guess.line, students.x, students.y) for guess in guesses]
    places = stats.rankdata([-round(score.log, 9) for score in scores], method="min")
    return scores, places.astype(int).tolist()


def margin(found: Explanation, label: int) -> float:
    """The score, as seen from what the writer meant. The further below 0, the more the model was fooled."""
    return float(found.score if label else -found.score)


@dataclass(frozen=True, eq=False)
class Retraining:
    terms: list[str]  # the one that moved most comes first
    weights_before: Floats
    weights_after: Floats
    before: Predictions
    after: Predictions


def retrain(sentences: Sequence[Explanation], labels: Ints) -> Retraining:
    """A logistic regression on the changes to the weights, so that the penalty pulls towards the old ones.

    A term that weighs little, such as "the", is held more firmly than a heavy one or a new word.
    """
    rows = [_values_by_term(found) for found in sentences]
    terms = list(dict.fromkeys(term for row in rows for term in row))
    columns = {term: column for column, term in enumerate(terms)}
    x = sparse.dok_array((len(rows), len(terms)))
    for number, row in enumerate(rows):
        for term, value in row.items():
            x[number, columns[term]] = value
    weights, scores = np.array([weight for _, weight in terms]), np.array([it.score for it in sentences])
    new = {word for found in sentences for word in found.unknown}
    freedom = np.where(
        [name in new and not weight for name, weight in terms], 1.0, 0.3 + 0.5 * np.abs(weights)
    )
    x = (x.tocsr() * freedom).tocsr()

    shares, penalty = np.full(len(rows), 1 / len(rows)), Penalty.from_c("l2", RETRAINING_C, len(rows))
    objective = Objective(x, labels, shares, penalty, has_intercept=False, offsets=scores)
    point = newton_cg(objective, objective.zeros(), shares @ x**2, tolerance=1e-12)
    changes = freedom * point.theta[1:]
    order = np.argsort(-np.abs(changes).round(9), kind="stable")
    return Retraining(
        [terms[column][0] for column in order],
        weights[order],
        (weights + changes)[order],
        Predictions(labels, sigmoid(scores)),
        Predictions(labels, sigmoid(point.scores)),
    )


def _values_by_term(found: Explanation) -> dict[tuple[str, float], float]:
    """By name and weight, since two languages' models may share a name. A new word starts from 0."""
    known = dict(
        zip(zip(found.names, found.weights.tolist(), strict=True), found.values.tolist(), strict=True)
    )
    new = [word for word in found.unknown if not unicodedata.category(word[0]).startswith("P")]
    return known | {(word, 0.0): found.sentence.words.count(word) for word in new}
