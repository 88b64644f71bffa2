"""One term's facts, and the reviews behind it, a page at a time."""

from markupsafe import Markup

from logit_core.drawing.digits import signed
from logit_core.drawing.markup import class_styles, fact, facts, join, note, pager, side, tag
from logit_core.drawing.words import class_names, shortened
from logit_core.text.evidence import Evidence, Example
from logit_core.text.insight import TermFacts
from pages.state import settings
from pages.state.models import TrainedModel
from pages.ui.words import t

_CONTEXT = 90  # characters on each side of a term
_PER_PAGE = 3


def term_facts(trained: TrainedModel, found: TermFacts, *more: Markup | None) -> Markup:
    names, sizes = class_names(trained.model.class_names), trained.model.weighting.class_sizes.tolist()
    held = [
        t("common.out_of", part=n, whole=size)
        for n, size in zip(found.document_frequency, sizes, strict=True)
    ]
    if trained.model.has_many_classes:
        rows = zip(names, class_styles(len(names)), found.weight, held, strict=True)
        weight = join(
            fact(shortened(name, 24), tag(f"span.{style}", signed(its)), t("evidence.held", share=share))
            for name, style, its, share in rows
        )
    else:
        holders = [
            fact(t("evidence.holders", name=name), share) for name, share in zip(names, held, strict=True)
        ]
        weight = fact(t("common.weight"), tag(f"span.{side(found.weight)}", signed(found.weight)))
        weight += tag("div.facts.pair", holders if any(sizes) else None)
    close = tag("div.row.close", tag("button", "×", data_pick="close", aria_label=t("evidence.close")))
    return facts(fact(t("sentence.columns.term"), found.term), weight, *more, close)


def reviews_behind(trained: TrainedModel, found: TermFacts) -> Markup:
    if trained.evidence is None:
        return note(t("evidence.no_reviews"))
    rows = trained.evidence.rows_with(found.number)
    if not len(rows):
        return note(t("evidence.in_no_review"))
    pages = -(-len(rows) // _PER_PAGE)
    page = min(int(settings.EVIDENCE_PAGE.get()), pages)
    shown = rows[(page - 1) * _PER_PAGE : page * _PER_PAGE].tolist()
    reviews = (_review(trained.evidence, found, row) for row in shown)
    return join(
        pager("page", page, pages, t("evidence.page")),
        tag("div.reviews", reviews, data_key=f"{found.number} {page}"),
    )


def on_pick(pick: str, term: settings.Text) -> None:
    """A click on a term ("term good"), or on anything that this file has drawn."""
    action, _, value = pick.partition(" ")
    if action == "page":
        settings.EVIDENCE_PAGE.set(int(value))
    elif action == "read":
        settings.READING.set(int(value))
    elif action == "term":
        choose(term, value)
    else:
        choose(term, None)


def choose(term: settings.Text, value: str | None) -> None:
    settings.EVIDENCE_PAGE.reset()
    settings.READING.reset()
    if value is None:
        term.reset()
    else:
        term.set(value)


def _review(evidence: Evidence, found: TermFacts, row: int) -> Markup:
    example, names = evidence.example(found.number, row), class_names(evidence.model.class_names)
    length, (first, last) = len(example.sentence.text), (example.marks or [(0, 0)])[0]
    start, stop = max(first - _CONTEXT, 0), min(last + _CONTEXT, length)
    if settings.READING.get() == row + 1:
        start, stop, link = 0, length, tag("button.link", t("evidence.less"), data_pick="read 0")
    elif stop - start < length:
        link = tag("button.link", t("evidence.more"), data_pick=f"read {row + 1}")
    else:
        link = Markup()
    label = tag(f"b.{class_styles(len(names))[example.label]}", names[example.label])
    return tag("p.excerpt", label, " ", _marked(example, start, stop), " ", link)


def _marked(example: Example, position: int, stop: int) -> Markup:
    text = example.sentence.text
    parts: list[object] = ["…"] if position else []
    for start, end in example.marks:
        if position <= start and end <= stop:
            parts += [text[position:start], tag("mark", text[start:end])]
            position = end
    return join(parts, text[position:stop], "…" if stop < len(text) else None)
