"""Terms and their weights: as bars, and one term in detail with the reviews behind it."""

from markupsafe import Markup

from logit_core.text.selection import Selection, Weighted
from pages.state import settings
from pages.state.models import TrainedModel
from pages.ui import controls, evidence
from pages.ui.components import instant, show
from pages.ui.digits import brief, signed
from pages.ui.markup import bar, fact, join, note, tag
from pages.ui.words import class_names, t


def ranked_bars(selection: Selection, names: tuple[str, str]) -> Markup:
    negative, positive = selection.negative[:10], selection.positive[:10]
    reach = max((abs(weight) for _, weight in negative + positive), default=0.0)
    return tag(
        "div.thirds.fills",
        _bars(tag("h3.zero", t("clouds.most", name=names[0])), negative, reach),
        _bars(tag("h3", t("clouds.neutral")), selection.neutral, reach),
        _bars(tag("h3.one", t("clouds.most", name=names[1])), positive, reach),
    )


def choose_term(term: str) -> None:
    evidence.choose(settings.TERM, term)


@instant
def search_box() -> None:
    controls.text_box(settings.TERM, t("clouds.search"), store=choose_term)


@instant
def term_details(trained: TrainedModel) -> None:
    term = (settings.TERM.get() or "").strip()[:200]
    details = _details(trained, term) if term else None
    show("term", details, on_pick=lambda pick: evidence.on_pick(pick, settings.TERM))


def _details(trained: TrainedModel, term: str) -> Markup:
    found = trained.insight.look_up(term)
    if found is None:
        why = t(f"clouds.missing.{trained.insight.why_missing(term)}")
        return note(t("clouds.not_found", term=term[:60], why=why), "warning")
    name = class_names(trained.model.class_names)[found.weight > 0]
    rank = t("clouds.rank_of", rank=found.rank, rivals=found.rivals, name=name) if found.weight else "—"
    doubt = note(t("evidence.not_borne_out", name=name)) if found.weight and not found.is_borne_out else None
    summary = evidence.term_facts(trained, found, fact(t("clouds.rank"), rank))
    return join(summary, doubt, evidence.reviews_behind(trained, found))


def _bars(title: Markup, terms: Weighted, reach: float) -> Markup:
    rows = [
        tag(
            "tr",
            tag("td", tag("button.link", term, data_pick=term)),
            tag("td", bar(weight, reach, is_centred=False)),
            tag("td", signed(weight, 2 if reach > 1 else 3)),
        )
        for term, weight in terms
    ]
    scale = tag("div.scale", tag("span", "0"), tag("span", brief(reach, 3)))
    return tag("div", title, tag("table.bars", rows, tag("tr", tag("td"), tag("td", scale), tag("td"))))
