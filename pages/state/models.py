"""One set of reviews, and the models trained on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import logit_core as lc
from logit_core.evaluation import Confusion
from logit_core.text.assessment import SparseFit, Test, sparsity_path
from logit_core.text.evidence import Evidence
from logit_core.text.insight import Insight
from logit_core.text.tokens import tokenise_all
from logit_core.text.training import Progress, no_progress
from pages.state.classroom import make_room, run_without_blocking_others
from pages.state.jobs import JobCache
from pages.state.memory import size_of
from pages.state.once import once

_BYTES_PER_TOKEN = 50  # about what a model of words and pairs comes to
_ROWS_KEPT = 16


@dataclass(frozen=True, eq=False)
class TrainedModel:
    insight: Insight
    corpus: Callable[[], lc.Corpus] | None  # None for a model that came without its reviews
    test: Test | None
    size: int  # in bytes, without the reviews

    @classmethod
    def of(
        cls,
        model: lc.Model,
        corpus: Callable[[], lc.Corpus] | None = None,
        test: Test | None = None,
    ) -> "TrainedModel":
        model.explain("warm up")  # builds the look-up tables now, and not on someone's first key press
        insight = Insight(model)
        insight.select()
        return cls(insight, corpus, test, size_of((insight, test), apart_from=[test and test.texts]))

    @property
    def model(self) -> lc.Model:
        return self.insight.model

    @cached_property
    def evidence(self) -> Evidence | None:
        return Evidence(self.model, self.corpus()) if self.corpus else None


@dataclass(frozen=True)
class ComparedModel:
    """A row of a comparison. Unlike the model, it is small enough for a whole class to keep."""

    cells: Confusion
    nonzero: int
    explanation: lc.Explanation

    @classmethod
    def of(cls, trained: TrainedModel, text: str) -> "ComparedModel":
        assert trained.test
        model, cells = trained.model, trained.test.predictions.confusion()
        return cls(cells, model.nonzero_count, model.explain(text))


class ModelCache:
    """Each method raises `Pending` until its model is trained."""

    def __init__(self, read: Callable[[], lc.Reviews], most_kept: int, balanced: bool | None = None) -> None:
        self.reviews = once(read)
        self.corpus: Callable[[], lc.Corpus] = once(partial(_tokenised, self.reviews))
        self._balanced = balanced
        self.models: JobCache[TrainedModel] = JobCache(most_kept)
        self.paths: JobCache[list[SparseFit]] = JobCache(most_kept)
        self._rows: JobCache[ComparedModel] = JobCache(_ROWS_KEPT)

    @cached_property
    def size(self) -> int:
        """In bytes, without the models."""
        return size_of((self.reviews(), self.corpus()))

    def trained(self, recipe: lc.Recipe) -> TrainedModel:
        return self.models.get(recipe, partial(self._train, recipe))

    def train_now(self, recipe: lc.Recipe, progress: Progress, is_spare: bool = False) -> TrainedModel:
        """Call this from a job."""
        return self.models.get(recipe, partial(self._train, recipe), "now", progress, is_spare)

    def compared(self, recipe: lc.Recipe, text: str) -> ComparedModel:
        def work(progress: Progress) -> ComparedModel:
            return ComparedModel.of(self.train_now(recipe, progress, is_spare=True), text)

        return work(no_progress) if self.models.has(recipe) else self._rows.get((recipe, text), work)

    def sparsity(self, recipe: lc.Recipe) -> list[SparseFit]:
        recipe = for_sparsity(recipe)
        return self.paths.get(recipe, partial(self._squeeze, recipe))

    def _train(self, recipe: lc.Recipe, progress: Progress) -> TrainedModel:
        assessment = lc.assess(self._corpus_to_train_on(progress), self._adapted(recipe), progress)
        return TrainedModel.of(assessment.model, self.corpus, assessment.test)

    def _squeeze(self, recipe: lc.Recipe, progress: Progress) -> list[SparseFit]:
        return sparsity_path(self._corpus_to_train_on(progress), self._adapted(recipe), progress)

    def _adapted(self, recipe: lc.Recipe) -> lc.Recipe:
        return replace(recipe, balanced=self._balanced)

    def _corpus_to_train_on(self, progress: Progress) -> lc.Corpus:
        """A twin, so that its counts go when the training is over. They are large, and quick to make."""
        progress("tokenising")
        corpus = self.corpus()
        make_room(_BYTES_PER_TOKEN * len(corpus.tokens.ids))
        return lc.Corpus(corpus.texts, corpus.labels, corpus.class_names, corpus.tokens)


def for_sparsity(recipe: lc.Recipe) -> lc.Recipe:
    """Without the settings that the path ignores."""
    return replace(recipe, penalty="l1", c=None)


def _tokenised(read: Callable[[], lc.Reviews]) -> lc.Corpus:
    reviews = read()
    tokens = run_without_blocking_others(partial(tokenise_all, reviews.texts), reviews.text_bytes)
    return lc.Corpus(reviews.texts, reviews.labels, reviews.class_names, tokens)
