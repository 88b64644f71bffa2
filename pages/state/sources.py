"""Which reviews and which recipe the text pages show."""

import asyncio

import logit_core as lc
from logit_core.text.recipe import DEFAULT_RECIPE
from pages.state import jobs, settings
from pages.state.models import ModelCache, TrainedModel
from pages.state.uploads import Upload
from pages.state.visitor import current_visitor

IMDB = ModelCache(lc.imdb, most_kept=15, is_shared=True)
PLAIN_COUNTS = lc.Recipe(ngrams=1, weighting="count")
RECIPE_SETTINGS = {
    s.name: s for s in (settings.TERMS, settings.VALUES, settings.STOP_WORDS, settings.PENALTY)
}
PHRASE_LENGTHS = {"words": (1, 1), "phrases": (2, 2), "mixed": (1, 2), "three": (1, 3)}


async def train_imdb_in_background() -> None:
    """The default at once. Then, whenever nobody else needs the queue, what the pages will ask for first."""
    IMDB.prepare(DEFAULT_RECIPE)
    compared = (lc.Recipe(longest, shortest=shortest) for shortest, longest in PHRASE_LENGTHS.values())
    for wanted in (PLAIN_COUNTS, *compared):
        while not jobs.is_idle():
            await asyncio.sleep(0.25)
        IMDB.prepare(wanted)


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


def models(source: str) -> ModelCache | None:
    """None for a model that came from a file, without its reviews."""
    found = upload().source if source == "upload" else IMDB
    return found if isinstance(found, ModelCache) else None


def trained(source: str) -> TrainedModel:
    found = upload().source if source == "upload" else IMDB
    if isinstance(found, TrainedModel):
        return found
    return found.trained(PLAIN_COUNTS if source == "counts" else recipe())


def own_examples(source: str) -> list[str]:
    """For an upload, sentences in its own language: a short review of each class, or else its top terms."""
    own = current_visitor().reviews.result
    if source != "upload" or own is None:
        return []
    if isinstance(own.source, ModelCache):
        return own.source.corpus.short_examples
    selection = own.source.insight.select()
    return [term[:60] for term, _ in selection.positive[:1] + selection.negative[:1]]
