"""Which reviews and which recipe the text pages show."""

import asyncio
from collections.abc import Callable
from functools import partial

import logit_core as lc
from logit_core.text.recipe import DEFAULT_RECIPE
from logit_core.text.sentences.training import sentence_corpus
from logit_core.text.training import Progress
from pages.state import jobs, settings
from pages.state.jobs import JobCache
from pages.state.models import ModelCache, TrainedModel
from pages.state.uploads import Upload
from pages.state.visitor import current_visitor

IMDB = ModelCache(lc.imdb, most_kept=15, is_shared=True)
CHINESE = ModelCache(lc.chinese_reviews, most_kept=8, is_shared=True)
PLAIN_COUNTS = lc.Recipe(ngrams=1, weighting="count")
RECIPE_SETTINGS = {
    s.name: s for s in (settings.TERMS, settings.VALUES, settings.STOP_WORDS, settings.PENALTY)
}
PHRASE_LENGTHS = {"words": (1, 1), "phrases": (2, 2), "mixed": (1, 2), "three": (1, 3)}

_BUILT_IN = {"imdb": IMDB, "counts": IMDB, "chinese": CHINESE}
_BY_LANGUAGE = {
    ("sentence", "en"): "sentence_en",
    ("sentence", "zh"): "sentence_zh",
    ("paper", "en"): "imdb",
    ("paper", "zh"): "chinese",
}
_sentence_models: JobCache[TrainedModel] = JobCache(most_kept=2)


async def train_in_background() -> None:
    """Whenever nobody else needs the queue, what the pages will ask for first."""
    compared = [lc.Recipe(longest, shortest=shortest) for shortest, longest in PHRASE_LENGTHS.values()]
    starts: list[Callable[[], object]] = [
        partial(_sentence_models.start, source, partial(_train_sentence_model, source), "queued")
        for source in ("sentence_en", "sentence_zh")
    ]
    starts += [partial(cache.prepare, DEFAULT_RECIPE) for cache in (IMDB, CHINESE)]
    starts += [partial(IMDB.prepare, wanted) for wanted in (PLAIN_COUNTS, *compared)]
    for start in starts:
        while not jobs.is_idle():
            await asyncio.sleep(0.1)
        start()


def recipe(**changes: str) -> lc.Recipe:
    """The visitor's recipe, perhaps with one of its settings changed."""
    chosen = {name: setting.get() for name, setting in RECIPE_SETTINGS.items()} | changes
    shortest, longest = PHRASE_LENGTHS[chosen["terms"]]
    c = None if settings.C.get() == "auto" else float(settings.C.get())
    return lc.Recipe(longest, chosen["values"], chosen["penalty"], c, shortest, chosen["stop"] == "dropped")


def upload() -> Upload:
    """Raises `Pending` while the first one is on its way."""
    slot = current_visitor().reviews
    job, result = slot.job, slot.result
    if result:
        return result
    if job:
        raise jobs.Pending(job)
    raise lc.InputError("no_rows")


def for_language(source: str, language: str) -> str:
    """Two of the sentence page's sources have a model for each language."""
    return _BY_LANGUAGE.get((source, language), source)


def models(source: str) -> ModelCache | None:
    """None for a model that came from a file, without its reviews."""
    found = upload().source if source == "upload" else _BUILT_IN[source]
    return found if isinstance(found, ModelCache) else None


def trained(source: str) -> TrainedModel:
    if source.startswith("sentence_"):
        return _sentence_models.get(source, partial(_train_sentence_model, source))
    found = upload().source if source == "upload" else _BUILT_IN[source]
    if isinstance(found, TrainedModel):
        return found
    return found.trained(PLAIN_COUNTS if source == "counts" else recipe())


def own_examples() -> list[str]:
    """For an upload, sentences in its own language: a short review of each class, or else its top terms."""
    own = upload().source
    if isinstance(own, ModelCache):
        return own.corpus.short_examples
    selection = own.insight.select(everything=True)
    return [term[:60] for term, _ in selection.positive[:1] + selection.negative[:1]]


def _train_sentence_model(source: str, progress: Progress) -> TrainedModel:
    language = source.removeprefix("sentence_")
    progress("tokenising")
    corpus = sentence_corpus(language)
    progress("fitting")
    return TrainedModel.of(lc.sentence_model(language), corpus)
