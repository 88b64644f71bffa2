"""From a text's counts to its TF-IDF values, as a table."""

from markupsafe import Markup

import logit_core as lc
from logit_core.arrays import Floats
from logit_core.drawing.digits import fixed
from logit_core.drawing.markup import join, note, table, tag
from logit_core.drawing.receipt import unknown_note
from logit_core.text.weighting import idf, tf
from pages.ui.words import t

_MOST_TERMS = 100


def tfidf_table(model: lc.Model, text: str, shown: int = 3) -> Markup:
    """`shown` is how many of the three stages to show: TF, IDF and the value."""
    found, reviews = model.explain(text), int(model.weighting.class_sizes.sum())
    frequency = model.weighting.document_frequency[:, found.numbers].sum(axis=0)
    stages = [
        {"count": found.counts.tolist(), "tf": _with_bars(tf(found.counts))},
        {"holders": [f"{count:,}" for count in frequency], "idf": _with_bars(idf(frequency, reviews))},
        {"value": _with_bars(found.values)},
    ]
    columns = {t("tfidf.term"): found.names}
    for stage in stages[:shown]:
        columns |= {t(f"tfidf.{name}"): cells for name, cells in stage.items()}
    to_come = ["" for stage in stages[shown:] for _ in stage]  # they keep their room
    rows = list(zip(*columns.values(), strict=True))
    working = t(f"tfidf.formulas.{shown}", reviews=reviews, length=fixed(found.length))
    cut = note(t("tfidf.cut", shown=_MOST_TERMS, count=len(rows))) if len(rows) > _MOST_TERMS else None
    is_short = bool(rows) and found.is_short
    return join(
        tag("p.formula", working),
        note(t("tfidf.least")) if is_short else None,
        cut,
        unknown_note(found),
        table([*columns, *to_come], ([*row, *to_come] for row in rows[:_MOST_TERMS]), fills=True),
    )


def _with_bars(values: Floats) -> list[Markup]:
    largest = values.max(initial=0)
    return [
        tag("div.measure", fixed(value), tag("i", style=f"--share:{value / largest:.3f}")) for value in values
    ]
