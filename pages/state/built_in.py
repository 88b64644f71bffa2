"""The models of the built-in reviews. All visitors share them, and the usual ones are kept on disk."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import logit_core as lc
from logit_core.text.assessment import SparseFit
from logit_core.text.recipe import DEFAULT_RECIPE
from logit_core.text.sentences.training import sentence_corpus
from logit_core.text.training import Progress
from pages.state import cache_folder, jobs, turns
from pages.state.cache_folder import StoredResults
from pages.state.models import ModelCache, TrainedModel, for_sparsity
from pages.state.once import once
from pages.state.recipes import NEIGHBOURS, PLAIN_COUNTS

_READERS = {"imdb": lc.imdb, "chinese": lc.chinese_reviews}
_MOST_KEPT = 6  # in memory: a comparison of four, and two more


@once
def corpus(name: str) -> lc.Corpus:
    """`name` is that of some reviews, or of a sentence model's language."""
    if parts := cache_folder.load(f"corpus {name}"):
        return lc.Corpus(*parts)
    if name in _READERS:
        reviews = _READERS[name]()
        made = lc.Corpus(reviews.texts, reviews.labels)
    else:
        made = sentence_corpus(name)
    cache_folder.store(f"corpus {name}", (made.texts, made.labels, made.class_names, made.tokens))
    return made


class BuiltInModels(ModelCache):
    models: StoredResults[TrainedModel]
    paths: StoredResults[list[SparseFit]]

    def __init__(self, name: str, stored: list[lc.Recipe]) -> None:
        super().__init__(_READERS[name], _MOST_KEPT)
        self.corpus = partial(corpus, name)
        self.models = StoredResults(name, _MOST_KEPT, stored)
        self.paths = StoredResults(f"{name} sparsity", _MOST_KEPT, [for_sparsity(DEFAULT_RECIPE)])

    def _adapted(self, recipe: lc.Recipe) -> lc.Recipe:
        """These reviews show the paper's method as it is. An upload's model is there to be used."""
        return replace(recipe, cautious=False)


IMDB = BuiltInModels("imdb", [PLAIN_COUNTS, *NEIGHBOURS])
CHINESE = BuiltInModels("chinese", NEIGHBOURS)
_sentence_models: StoredResults[TrainedModel] = StoredResults("sentences", 2, ["en", "zh"])


def sentence_model(language: str) -> TrainedModel:
    def train(progress: Progress) -> TrainedModel:
        progress("tokenising")
        corpus(language)  # now, and not on someone's first click for a word's reviews
        progress("fitting")
        return TrainedModel.of(lc.sentence_model(language), partial(corpus, language))

    return _sentence_models.get(language, train)


async def fill_the_cache() -> None:
    """Whenever nobody else needs the queue, make what is not on disk yet: first what pages ask for first."""
    turns.current_asker.set(turns.BACKGROUND)
    await asyncio.to_thread(cache_folder.remove_other_editions)
    is_first_start = not CHINESE.paths.is_on_disk(CHINESE.paths.stored[0])  # the last to be made
    if is_first_start:
        print("Training the built-in models, for about a minute. The app can be used meanwhile.", flush=True)
    await _fill(_sentence_models, sentence_model, ["en", "zh"])
    for cache in (IMDB, CHINESE):
        await _fill(cache.models, cache.trained, [DEFAULT_RECIPE])
    for cache in (IMDB, CHINESE):
        await _fill(cache.models, cache.trained, cache.models.stored)
        await _fill(cache.paths, cache.sparsity, cache.paths.stored)
    if is_first_start:
        print("The built-in models are ready.", flush=True)
    await asyncio.to_thread(_ready_the_clouds)


def _ready_the_clouds() -> None:
    """A whole class opens them at once, and looks up a term."""
    if IMDB.models.has(DEFAULT_RECIPE) and (evidence := IMDB.trained(DEFAULT_RECIPE).evidence):
        evidence.rows_with(0)


async def _fill(results: StoredResults[Any], ask: Callable[[Any], object], keys: Sequence[Hashable]) -> None:
    for key in keys:
        if not results.is_on_disk(key):
            await _until_idle()
            with suppress(jobs.Pending, lc.InputError):
                ask(key)
            await _until_idle()
            if results.is_on_disk(key):
                results.drop(key)  # it is quick to load


async def _until_idle() -> None:
    while not jobs.is_idle():
        await asyncio.sleep(0.1)
