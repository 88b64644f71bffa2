"""One set of reviews and the models trained on it. The built-in ones are shared; each upload has its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import logit_core as lc
from logit_core.text.assessment import SparseFit, Test, sparsity_path
from logit_core.text.evidence import Evidence
from logit_core.text.insight import Insight
from logit_core.text.tokens import tokenise_all
from logit_core.text.training import Progress
from pages.state.classroom import check_room, run_without_blocking_others
from pages.state.jobs import JobCache

_BYTES_PER_TERM = 100  # two models, with their statistics and scales
_BYTES_PER_TOKEN = 100  # its counts under three recipes


@dataclass(frozen=True, eq=False)
class TrainedModel:
    insight: Insight
    evidence: Evidence | None = None  # None for a model that came without its reviews
    test: Test | None = None
    seconds: float = 0.0

    @classmethod
    def of(
        cls, model: lc.Model, corpus: lc.Corpus | None = None, test: Test | None = None, seconds: float = 0.0
    ) -> "TrainedModel":
        model.explain("warm up")  # builds the look-up tables now, and not on someone's first key press
        insight = Insight(model)
        insight.select()
        return cls(insight, Evidence(model, corpus) if corpus else None, test, seconds)

    @property
    def model(self) -> lc.Model:
        return self.insight.model

    @property
    def size(self) -> int:
        return _BYTES_PER_TERM * len(self.model.vocabulary) + 3 * self.model.vocabulary.names.nbytes


class ModelCache:
    def __init__(
        self,
        read: Callable[[], lc.Reviews],
        most_kept: int,
        balanced: bool | None = None,
        is_shared: bool = False,
    ) -> None:
        self._read, self._balanced, self._is_shared = read, balanced, is_shared
        self._models: JobCache[TrainedModel] = JobCache(most_kept)
        self._paths: JobCache[list[SparseFit]] = JobCache(most_kept)

    @cached_property
    def reviews(self) -> lc.Reviews:
        return self._read()

    @cached_property
    def corpus(self) -> lc.Corpus:
        reviews = self.reviews
        tokens = run_without_blocking_others(partial(tokenise_all, reviews.texts), reviews.text_bytes)
        return lc.Corpus(reviews.texts, reviews.labels, reviews.class_names, tokens)

    @property
    def size(self) -> int:
        """About how many bytes this holds."""
        models = sum(trained.size for trained in self._models.results)
        return models + 2 * self.reviews.text_bytes + _BYTES_PER_TOKEN * len(self.corpus.tokens.ids)

    def trained(self, recipe: lc.Recipe) -> TrainedModel:
        """Raises `Pending` until this recipe is trained."""
        return self._models.get(recipe, partial(self._train, recipe))

    def prepare(self, recipe: lc.Recipe) -> None:
        self._models.start(recipe, partial(self._train, recipe), "queued")

    def train_now(self, recipe: lc.Recipe, progress: Progress) -> None:
        """Call this from a job."""
        self._models.get(recipe, lambda _: self._train(recipe, progress), "now")

    def sparsity(self, recipe: lc.Recipe) -> list[SparseFit]:
        recipe = replace(self._adapted(recipe), penalty="l1", c=None)

        def work(progress: Progress) -> list[SparseFit]:
            return sparsity_path(self._corpus_if_room(progress), recipe, progress)

        return self._paths.get(recipe, work)

    def _train(self, recipe: lc.Recipe, progress: Progress) -> TrainedModel:
        assessment = lc.assess(self._corpus_if_room(progress), self._adapted(recipe), progress)
        return TrainedModel.of(assessment.model, self.corpus, assessment.test, assessment.seconds)

    def _adapted(self, recipe: lc.Recipe) -> lc.Recipe:
        """The built-in reviews show the paper's method as it is. An upload's model is there to be used."""
        return replace(recipe, balanced=self._balanced, cautious=not self._is_shared)

    def _corpus_if_room(self, progress: Progress) -> lc.Corpus:
        progress("tokenising")
        if not self._is_shared:
            check_room(_BYTES_PER_TOKEN * len(self.corpus.tokens.ids))
        return self.corpus
