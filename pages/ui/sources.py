"""The choice of model on the text pages, and the line that says what it is."""

from markupsafe import Markup

import logit_core as lc
from logit_core.drawing.audit import recipe_words
from logit_core.drawing.markup import caption
from logit_core.drawing.words import language
from pages.state import settings, sources
from pages.state.room import ROOM
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.words import t


def choose_source(is_drawn: bool) -> str:
    """Whose reviews the clouds and the recipes show. At first, those in the visitor's language."""
    usual = sources.for_language("paper", language())
    return _choose(("imdb", "chinese"), settings.MODEL.get(), usual, is_drawn)


def choose_sentence_source() -> str:
    chosen = "paper" if settings.MODEL.get() in ("imdb", "chinese") else settings.MODEL.get()
    return _choose(("sentence", "paper", "counts", "toy", "hand"), chosen, "sentence")


def _choose(offered: tuple[str, ...], chosen: str, otherwise: str, is_drawn: bool = True) -> str:
    slot = current_visitor().reviews
    if slot.job or slot.result:
        offered = (*offered, "upload")
    if ROOM.shared:
        offered = (*offered, "shared")
    source = chosen if chosen in offered else otherwise
    if is_drawn or source == "upload":  # a talk needs a way back to its own reviews
        controls.segments(settings.MODEL, "sources", offered, source)
    return source


def examples_of(source: str) -> list[str]:
    """Sentences to try. They are in the language of the reviews, which may not be the page's."""
    if source in ("upload", "shared"):
        return sources.own_examples(source) or [""]
    return t(f"sources.examples.{source}").split("|")


def upload_status() -> None:
    """Whoever has asked for their upload is told when this is not it, or not yet the latest."""
    slot = current_visitor().reviews
    if settings.MODEL.get() != "upload":
        return
    if slot.latest is None:
        files.gone(_give_up)
    elif slot.result or not slot.job:  # otherwise the page itself waits for it
        files.status("reviews")


def _give_up() -> None:
    files.forget("reviews")
    settings.MODEL.reset()


def name_of(source: str) -> str:
    if source == "shared":
        return sources.shared().name
    if source != "upload":
        return t(f"sources.about.{source}")
    upload = current_visitor().reviews.result
    return upload.name if upload else t("sources.upload")


def describe(source: str, model: lc.Model) -> Markup:
    used, reviews = model.recipe, int(model.weighting.class_sizes.sum())
    if source.startswith("sentence_"):
        return caption(t(f"sources.about.{source}", reviews=reviews, terms=model.term_count))
    return caption(
        t(
            "sources.trained" if sources.models(source) else "sources.saved",
            name=name_of(source),
            reviews=reviews,
            terms=model.term_count,
            recipe=recipe_words(used),
        )
    )
