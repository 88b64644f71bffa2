"""Terms and their weights: as bars, and one term in detail with the reviews behind it."""

from markupsafe import Markup

from logit_core import Corpus
from logit_core.text.insight import Example, Insight, Selection, Weighted
from pages.ui.digits import brief, signed
from pages.ui.markup import CLASS_STYLES, bar, fact, facts, join, note, side, tag
from pages.ui.words import class_names, t

_CONTEXT = 110  # characters on each side of a term


def ranked_bars(selection: Selection, names: tuple[str, str]) -> Markup:
    negative, positive = selection.negative[:10], selection.positive[:10]
    reach = _reach(negative + positive)
    return tag(
        "div.thirds",
        _bars(tag("h3.zero", t("clouds.most", name=names[0])), negative, reach),
        _bars(tag("h3", t("clouds.neutral")), selection.neutral, _reach(selection.neutral)),
        _bars(tag("h3.one", t("clouds.most", name=names[1])), positive, reach),
    )


def chips(terms: Weighted) -> Markup:
    return tag(
        "p.chips", (tag(f"span.{side(weight)}", f"{term} {signed(weight, 2)}") for term, weight in terms)
    )


def term_details(insight: Insight, corpus: Corpus | None, term: str) -> Markup:
    found = insight.look_up(term[:200])
    if found is None:
        return note(t("clouds.not_found", term=term[:60]), "warning")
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


def _reach(terms: Weighted) -> float:
    return max((abs(weight) for _, weight in terms), default=0.0)


def _excerpt(example: Example, names: tuple[str, str]) -> Markup:
    text = example.sentence.text
    position, stop = max(example.marks[0][0] - _CONTEXT, 0), example.marks[0][1] + _CONTEXT
    parts: list[object] = ["…" * (position > 0)]
    for start, end in example.marks:
        if position <= start < stop:
            parts += [text[position:start], tag("mark", text[start:end])]
            position = end
    label = tag(f"b.{CLASS_STYLES[example.label]}", names[example.label])
    return tag("p.excerpt", label, " ", parts, text[position:stop], "…" * (stop < len(text)))
