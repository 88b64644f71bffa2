"""Whose reviews, and which of their models, the text pages show."""

import logit_core as lc
from pages.state import built_in, jobs, recipes
from pages.state.models import ModelCache, TrainedModel
from pages.state.room import ROOM, SharedModel
from pages.state.uploads import Upload
from pages.state.visitor import current_visitor

_MOST_EXAMPLES = 5
_BUILT_IN = {"imdb": built_in.IMDB, "counts": built_in.IMDB, "chinese": built_in.CHINESE}
_BY_LANGUAGE = {
    ("sentence", "en"): "sentence_en",
    ("sentence", "zh"): "sentence_zh",
    ("paper", "en"): "imdb",
    ("paper", "zh"): "chinese",
}


def upload() -> Upload:
    """Raises `Pending` while the first one is on its way."""
    slot = current_visitor().reviews
    job, result = slot.job, slot.result
    if result:
        return result
    if job:
        raise jobs.Pending(job)
    raise lc.InputError("no_rows")


def shared() -> SharedModel:
    if not (model := ROOM.shared):
        raise lc.InputError("not_shared")
    return model


def _source(name: str) -> ModelCache | TrainedModel:
    if name == "shared":
        return shared().trained
    return upload().source if name == "upload" else _BUILT_IN[name]


def for_language(source: str, language: str) -> str:
    """Two of the sentence page's sources have a model for each language."""
    return _BY_LANGUAGE.get((source, language), source)


def models(source: str) -> ModelCache | None:
    """None for a model that came from a file, without its reviews."""
    found = _source(source)
    return found if isinstance(found, ModelCache) else None


def trained(source: str) -> TrainedModel:
    if source.startswith("sentence_"):
        return built_in.sentence_model(source.removeprefix("sentence_"))
    found = _source(source)
    if isinstance(found, TrainedModel):
        return found
    return found.trained(recipes.PLAIN_COUNTS if source == "counts" else recipes.chosen())


def own_examples(source: str = "upload") -> list[str]:
    """For an upload, sentences in its own language: a short review of each class, or else its top terms."""
    own = _source(source)
    if isinstance(own, ModelCache):
        return own.corpus().short_examples[:_MOST_EXAMPLES]
    selection = own.insight.select(everything=True)
    return [term[:60] for terms in reversed(selection.by_class) for term, _ in terms[:1]][:_MOST_EXAMPLES]
