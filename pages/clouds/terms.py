"""Terms and their weights: as bars, and one term in detail with the reviews behind it."""

from markupsafe import Markup

from logit_core import Corpus
from logit_core.text.insight import Example, Insight, Selection, Weighted
from pages.state import settings
from pages.state.models import ModelCache
from pages.ui import controls
from pages.ui.components import instant, show
from pages.ui.digits import brief, signed
from pages.ui.markup import CLASS_STYLES, bar, fact, facts, join, note, side, tag
from pages.ui.words import class_names, t

_CONTEXT = 110  # characters on each side of a term


def ranked_bars(selection: Selection, names: tuple[str, str]) -> Markup:
    negative, positive = selection.negative[:10], selection.positive[:10]
    reach = max((abs(weight) for _, weight in negative + positive), default=0.0)
    return tag(
        "div.thirds",
        _bars(tag("h3.zero", t("clouds.most", name=names[0])), negative, reach),
        _bars(tag("h3", t("clouds.neutral")), selection.neutral, reach),
        _bars(tag("h3.one", t("clouds.most", name=names[1])), positive, reach),
    )


@instant
def search_box() -> None:
    controls.text_box(settings.TERM, t("clouds.search"))


@instant
def term_details(insight: Insight, models: ModelCache | None) -> None:
    term = (settings.TERM.get() or "").strip()[:200]
    show("term", _details(insight, models.corpus if models else None, term) if term else None)


def _details(insight: Insight, corpus: Corpus | None, term: str) -> Markup:
    found = insight.look_up(term)
    if found is None:
        why = t(f"clouds.missing.{insight.why_missing(term)}")
        return note(t("clouds.not_found", term=term[:60], why=why), "warning")
    names, sizes = class_names(insight.model.class_names), insight.model.weighting.class_sizes.tolist()
    rank = t("clouds.rank_of", rank=found.rank, rivals=found.rivals, name=names[found.weight > 0])
    summary = facts(
        fact(t("sentence.columns.term"), found.term),
        fact(t("common.weight"), tag(f"span.{side(found.weight)}", signed(found.weight))),
        fact(t("clouds.rank"), rank if found.weight else "—"),
        *(
            fact(t("clouds.holders", name=name), t("common.out_of", part=count, whole=size))
            for name, count, size in zip(names, found.document_frequency, sizes, strict=True)
        ),
    )
    if corpus is None:
        return join(summary, note(t("clouds.no_examples")))
    return join(summary, (_excerpt(example, names) for example in insight.examples(found, corpus)))


def _bars(title: Markup, terms: Weighted, reach: float) -> Markup:
    rows = [
        tag(
            "tr",
            tag("td", tag("button.link", term, data_pick=term)),
            tag("td", bar(weight, reach)),
            tag("td", signed(weight, 2 if reach > 1 else 3)),
        )
        for term, weight in terms
    ]
    scale = tag("div.scale", tag("span", brief(-reach, 2)), tag("span", "0"), tag("span", brief(reach, 2)))
    return tag("div", title, tag("table.bars", rows, tag("tr", tag("td"), tag("td", scale), tag("td"))))


def _excerpt(example: Example, names: tuple[str, str]) -> Markup:
    text = example.sentence.text
    position, stop = max(example.marks[0][0] - _CONTEXT, 0), example.marks[0][1] + _CONTEXT
    parts: list[object] = ["…"] if position else []
    for start, end in example.marks:
        if position <= start < stop:
            parts += [text[position:start], tag("mark", text[start:end])]
            position = end
    label = tag(f"b.{CLASS_STYLES[example.label]}", names[example.label])
    return tag("p.excerpt", label, " ", parts, text[position:stop], "…" if stop < len(text) else None)
