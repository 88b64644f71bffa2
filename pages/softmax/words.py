"""A toy corpus of three classes: a receipt for each class, and a vector for each word."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

import logit_core as lc
from logit_core.arrays import Names
from logit_core.drawing.chances import power, share
from logit_core.drawing.charts.word_map import neighbours, word_map
from logit_core.drawing.digits import fixed, signed
from logit_core.drawing.markup import class_styles, fact, facts, join, side, tag, towards
from logit_core.drawing.maths import maths
from logit_core.drawing.receipt import unknown_note
from logit_core.drawing.words import class_names
from logit_core.lessons.three_scores import Working
from logit_core.lessons.toy import require_toy_size, train_three_classes
from logit_core.tables.typed import Rows, read_sentiments
from logit_core.text.insight import Insight
from pages.state import settings
from pages.ui import controls
from pages.ui.components import board, instant, show
from pages.ui.table import TypedTable, fault_note
from pages.ui.words import t

_MOST_ROWS = 5

CORPUS = TypedTable(settings.THREE_CORPUS, read_sentiments, "softmax.corpus", has_text=True)


@instant
def receipts() -> None:
    examples = t("softmax.examples").split("|")
    controls.examples(settings.THREE_SENTENCE, examples)
    text = controls.text_box(settings.THREE_SENTENCE, t("sentence.box"), at_first=examples[0])
    model = _insight().model
    found, names = model.explain(text), class_names(model.class_names)
    show("receipts", tag("div.scroll.fills", _side_by_side(found, names)), unknown_note(found))


def _side_by_side(found: lc.Explanation, names: Names) -> Markup:
    """A receipt in each column, down to its probability."""
    bills, working, styles = found.receipts(_MOST_ROWS), Working(found.score), class_styles(len(names))

    def row(title: object, cells: Iterable[object], style: str = "tr") -> Markup:
        pairs = zip(styles, cells, strict=True)
        return tag(style, tag("td", title), (tag("td", towards(its, cell)) for its, cell in pairs))

    def adds(amount: float, product: str = "") -> Markup:
        return join(tag("small", product), tag(f"b.{side(amount)}", signed(amount)))

    rows = [
        row(items[0].name, (adds(item.amount, f"{item.value:g} × {fixed(item.weight)} =") for item in items))
        for items in zip(*(bill.rows for bill in bills), strict=True)
    ]
    if bills[0].left_out:
        rows.append(
            row(t("sentence.others", count=bills[0].left_out), (adds(bill.remainder) for bill in bills))
        )
    rows.append(row(t("common.bias"), (adds(bill.bias) for bill in bills)))
    if any(bill.rounding for bill in bills):
        rows.append(row(t("common.rounding"), (signed(bill.rounding) for bill in bills), "tr.rounding"))
    head = tag("tr", tag("th"), (tag(f"th.{style}", name) for style, name in zip(styles, names, strict=True)))
    totals = (
        row(t("common.score"), (adds(bill.total) for bill in bills), "tr.total"),
        row(maths("e^{z}"), map(power, working.powers)),
        row("P", map(share, working.probabilities)),
    )
    return tag("table.receipts", tag("thead", head), tag("tbody", rows), tag("tfoot", totals))


@instant
def vectors() -> None:
    insight = _insight()
    found, word = insight.word_map(everything=True), insight.look_up(settings.THREE_TERM.get() or "")
    below = tag("p.small", t("softmax.click"))
    if word:
        names = class_names(insight.model.class_names)
        rows = zip(names, class_styles(len(names)), word.weight, strict=True)
        weights = (fact(name, tag(f"span.{style}", signed(weight))) for name, style, weight in rows)
        below = join(
            facts(fact(t("sentence.columns.term"), word.term), *weights), neighbours(found, word.number)
        )
    board(
        "vectors",
        [word_map(found, word.number if word else None)],
        below=below,
        on_event=lambda event: settings.THREE_TERM.set(event["value"].removeprefix("term ")),
    )


def _insight() -> Insight:
    """The faults come first, because they may be why there is no model."""
    show("faults", fault_note(read_sentiments(CORPUS.stored.get()).faults))
    return _trained(CORPUS.stored.get())


@lru_cache(maxsize=64)
def _trained(rows: Rows) -> Insight:
    require_toy_size(rows)
    reviews = read_sentiments(rows)
    return Insight(train_three_classes(reviews.texts, reviews.values))


STEPS = {"words": receipts, "vectors": vectors}
