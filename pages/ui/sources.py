"""The choice of model on the text pages, and the line that says what it is."""

from markupsafe import Markup

import logit_core as lc
from pages.state import settings, sources
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.markup import prose
from pages.ui.words import t


def choose_source(offered: tuple[str, ...] = ("imdb", "upload")) -> str:
    """The chosen source, or IMDb where this page or this visitor does not have it."""
    slot = current_visitor().reviews
    available = [name for name in offered if name != "upload" or slot.job or slot.result]
    source = settings.MODEL.get() if settings.MODEL.get() in available else "imdb"
    if len(available) > 1:
        controls.segments(settings.MODEL, "sources", available, source)
    return source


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


def describe(source: str, model: lc.Model) -> Markup:
    used = model.recipe
    terms = t("recipe.terms.range", low=used.shortest, high=used.ngrams)
    for name, lengths in sources.PHRASE_LENGTHS.items():
        if lengths == (used.shortest, used.ngrams):
            terms = t(f"recipe.terms.{name}")
    parts = [terms, t(f"recipe.values.{used.weighting}")]
    if used.drop_stop_words:
        parts.append(t("recipe.stop.dropped"))
    parts.append(f"{used.penalty.upper()}, c = {used.c or 0:g}")
    return prose(
        t(
            "sources.trained" if sources.models(source) else "sources.saved",
            name=sources.upload().name if source == "upload" else "IMDb",
            reviews=int(model.weighting.class_sizes.sum()),
            terms=model.term_count,
            recipe=" · ".join(parts),
        )
    )
