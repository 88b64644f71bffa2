"""Honest scores: every one comes from reviews that the scored model never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Ints, Mask, Names, row_sizes
from logit_core.errors import InputError, require_type
from logit_core.evaluation import Predictions
from logit_core.regression.softmax import probabilities
from logit_core.shown import Shown
from logit_core.text.corpus import Corpus
from logit_core.text.model import Model
from logit_core.text.recipe import DEFAULT_RECIPE, UNSCALED, Recipe
from logit_core.text.tokens import tokenise_all
from logit_core.text.training import Progress, Trainer, final_plan, no_progress, plan, with_balance_decided

FEWEST_TO_TEST = 5  # different texts per class
SPARSITY_CS = (0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)


@dataclass(frozen=True, eq=False, repr=False)
class Test(Shown):
    model: Model  # the one that was scored
    texts: list[str]
    predictions: Predictions
    copies_left_out: int = 0
    skipped: int = 0  # rows of a test file that had no text, or none of the model's classes

    def __repr__(self) -> str:
        return f"<Test: {self.predictions.confusion().accuracy:.1%} right of {len(self.texts):,} reviews>"


@dataclass(frozen=True, eq=False, repr=False)
class Assessment(Shown):
    model: Model  # refitted on all rows
    test: Test

    def __repr__(self) -> str:
        return f"<Assessment: {self.model!r}, {self.test!r}>"


@dataclass(frozen=True)
class SparseFit:
    c: float
    weights: int  # one for each term, or among more than two classes for each term and class
    nonzero: int
    accuracy: float
    survivors: list[tuple[str, float]]  # the heaviest terms and their weights
    class_names: Names
    weighted_for: list[int]  # among more than two classes, the one that each of those weights is for

    @classmethod
    def of(cls, model: Model, c: float, accuracy: float) -> "SparseFit":
        sizes = row_sizes(model.coefficients)
        used = np.flatnonzero(sizes)
        heaviest = used[np.argsort(-sizes[used])[:40]]
        classes = []
        if model.has_many_classes:
            classes = np.abs(model.coefficients[heaviest]).argmax(axis=1).tolist()
        weights = model.coefficients[model.weighting.known].size
        return cls(
            c, weights, model.nonzero_count, accuracy, model.named(heaviest), model.class_names, classes
        )


def assess(corpus: Corpus, recipe: Recipe = DEFAULT_RECIPE, progress: Progress = no_progress) -> Assessment:
    """Train on four fifths, score on the other fifth, then train on everything, just as `train` does."""
    require_type("assess", corpus, Corpus, "an lc.Corpus(texts, labels)")
    held_out = _test_rows(corpus)
    progress("counting")
    corpus.counts(recipe)
    progress("choosing")
    final = final_plan(corpus, recipe)
    chosen = plan(corpus, recipe, ~held_out) if final.correction else final  # that has seen the test rows
    progress("testing")
    tested, scores = chosen.carry_out(corpus, ~held_out)
    texts = [corpus.texts[row] for row in np.flatnonzero(held_out)]
    test = Test(tested, texts, Predictions(corpus.labels[held_out], probabilities(scores[held_out])))
    progress("fitting")
    return Assessment(final.carry_out(corpus, corpus.all_rows)[0], test)


def score_other_file(
    model: Model, corpus: Corpus, texts: Sequence[str], labels: Ints, class_names: Names
) -> Test:
    """Score a model of `corpus` on other reviews, leaving out any that it was trained on."""
    require_same_classes(class_names, model.class_names)
    labels = np.array([model.class_names.index(name) for name in class_names])[labels]
    unseen = np.flatnonzero(~np.isin(tokenise_all(texts).fingerprints(), corpus.tokens.fingerprints()))
    if len(set(labels[unseen].tolist())) < len(class_names):
        raise InputError("nothing_unseen")
    kept = [texts[row] for row in unseen.tolist()]
    return Test(model, kept, Predictions(labels[unseen], model.predict_proba(kept)), len(texts) - len(kept))


def require_same_classes(given: Names, expected: Names) -> None:
    """In any order."""
    if set(given) != set(expected):
        raise InputError("other_classes", given=", ".join(given), expected=", ".join(expected))


def sparsity_path(corpus: Corpus, recipe: Recipe, progress: Progress = no_progress) -> list[SparseFit]:
    """The recipe under L1, from a penalty that leaves almost nothing to a light one."""
    held_out = _test_rows(corpus)
    progress("counting")
    trainer = Trainer(corpus, replace(with_balance_decided(corpus, recipe), penalty="l1"), ~held_out)
    progress("fitting")
    # Raw counts are some thirty times larger than unit-length values, so the same squeeze needs a smaller c.
    cs = (0.001, 0.003, 0.01, *SPARSITY_CS[:4]) if recipe.weighting in UNSCALED else SPARSITY_CS
    path, start = [], None
    for c in cs:
        point = trainer.fit(c, start)
        model, start = trainer.model(c, point), point.theta
        cells = Predictions(corpus.labels[held_out], probabilities(point.scores[held_out])).confusion()
        path.append(SparseFit.of(model, c, cells.accuracy))
    return path


def _test_rows(corpus: Corpus) -> Mask:
    if (found := corpus.smaller_class(corpus.all_rows)) < FEWEST_TO_TEST:
        raise InputError("too_few", needed=FEWEST_TO_TEST, found=found)
    return corpus.hold_out(corpus.all_rows)
