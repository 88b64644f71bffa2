"""A toy corpus of three classes: a receipt for each class, and a vector for each word."""

from functools import lru_cache

from logit_core.lessons.three_scores import Working
from logit_core.lessons.toy import require_toy_size, train_three_classes
from logit_core.tables.typed import Rows, read_sentiments
from logit_core.text.insight import Insight
from pages.state import settings
from pages.ui import controls
from pages.ui.chances import chances
from pages.ui.charts.word_map import neighbours, word_map
from pages.ui.components import board, instant, show
from pages.ui.digits import signed
from pages.ui.markup import class_styles, columns, fact, facts, join, tag
from pages.ui.receipt import class_receipt, unknown_note
from pages.ui.table import TypedTable, fault_note
from pages.ui.words import class_names, t

CORPUS = TypedTable(settings.THREE_CORPUS, read_sentiments, "softmax.corpus", has_text=True)


@instant
def receipts() -> None:
    examples = t("softmax.examples").split("|")
    controls.examples(settings.THREE_SENTENCE, examples)
    text = controls.text_box(settings.THREE_SENTENCE, t("sentence.box"), at_first=examples[0])
    model = _insight().model
    found, names = model.explain(text), class_names(model.class_names)
    sums = [class_receipt(found, names, label, most_rows=8) for label in range(len(names))]
    show("receipts", columns(sums), chances(Working(found.score), names), unknown_note(found))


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
