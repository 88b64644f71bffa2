"""Terms and their weights: as bars, on a map, and one term in detail with the reviews behind it."""

from markupsafe import Markup

from logit_core.drawing.charts.word_map import neighbours, word_map
from logit_core.drawing.digits import percent
from logit_core.drawing.markup import NOTHING, fact, join, note, tag
from logit_core.drawing.words import class_names
from logit_core.text.word_map import WordMap
from pages.state import settings
from pages.state.models import TrainedModel
from pages.ui import controls, evidence
from pages.ui.components import board, instant, show
from pages.ui.words import t


def choose_term(term: str) -> None:
    evidence.choose(settings.TERM, term)


@instant
def search_box() -> None:
    controls.text_box(settings.TERM, t("clouds.search"), store=choose_term)


@instant
def term_details(trained: TrainedModel) -> None:
    term = _searched()
    details = _details(trained, term) if term else None
    show("term", details, on_pick=lambda pick: evidence.on_pick(pick, settings.TERM))


@instant
def map_of_terms(trained: TrainedModel, found: WordMap) -> None:
    term = _searched()
    chosen = trained.insight.look_up(term) if term else None
    beside = NOTHING
    if term:
        beside = tag("div.scroll.fills.evidence", _details(trained, term, found))
    panel = word_map(found, chosen.number if chosen else None)
    board(
        "map", [panel], below=beside, on_event=lambda event: evidence.on_pick(event["value"], settings.TERM)
    )
    about = t("map.two") if not found.model.has_many_classes else t("map.many")
    if len(found.model.class_names) > 3:
        about += t("map.flattened", share=percent(found.share_shown, 0))
    show("map-key", tag("p.small", about))


def _searched() -> str:
    return (settings.TERM.get() or "").strip()[:200]


def _details(trained: TrainedModel, term: str, on_map: WordMap | None = None) -> Markup:
    found = trained.insight.look_up(term)
    if found is None:
        why = t(f"clouds.missing.{trained.insight.why_missing(term)}")
        return note(t("clouds.not_found", term=term[:60], why=why), "warning")
    rank, doubt = "—", None
    if found.label is not None:
        name = class_names(trained.model.class_names)[found.label]
        rank = t("clouds.rank_of", rank=found.rank, rivals=found.rivals, name=name)
        doubt = None if found.is_borne_out else note(t("evidence.not_borne_out", name=name))
    summary = evidence.term_facts(trained, found, fact(t("clouds.rank"), rank))
    nearest = neighbours(on_map, found.number) if on_map else None
    return join(summary, doubt, nearest, evidence.reviews_behind(trained, found))
