"""A sentence coloured in place, and the receipt that adds its terms up to z."""

import unicodedata
from typing import Any

from markupsafe import Markup

from logit_core.arrays import Names
from logit_core.drawing.digits import chance, fixed, signed
from logit_core.drawing.markup import NOTHING, bar, class_styles, join, note, side, tag, towards, verdict
from logit_core.drawing.words import class_names, listed, shortened, t
from logit_core.text.explanation import Explanation

MOST_ROWS = 24
_STRONG = 1.5  # an amount below this never gets a full bar or a full colour


def coloured(explanation: Explanation, label: int | None = None) -> Markup:
    """Depth of colour is a token's part in the score. Class 1 is underlined, and class 0 overlined."""
    sentence, shares = explanation.sentence, explanation.token_shares
    shares = (shares if label is None else shares[:, label]).tolist()
    strongest = max([_STRONG, *map(abs, shares)])
    parts, position = [], 0
    for (start, end), share, state in zip(sentence.spans, shares, explanation.token_states, strict=True):
        style = side(share) if state == "known" or not _is_word(sentence.text[start:end]) else state
        word = tag(f"span.{style}", sentence.text[start:end], style=f"--depth:{abs(share) / strongest:.2f}")
        parts += [sentence.text[position:start], word]
        position = end
    return tag(
        "p.sentence.long" if len(sentence.text) > 120 else "p.sentence", parts, sentence.text[position:]
    )


def receipt(
    explanation: Explanation,
    most_rows: int = MOST_ROWS,
    clickable: bool = False,
    chosen: str | None = None,
    label: int | None = None,
) -> Markup:
    bill = explanation.receipt(most_rows, label)
    reach = max(
        abs(amount) for amount in (_STRONG, bill.bias, bill.remainder, *(row.amount for row in bill.rows))
    )

    def line(name: str, working: str, amount: float, is_term: bool = False) -> Markup:
        cells = tag("td", name), tag("td", working), tag(f"td.{side(amount)}", signed(amount))
        link = {"data_pick": f"term {name}", "tabindex": 0} if is_term and clickable else {}
        return tag(
            "tr.chosen" if link and name == chosen else "tr", cells, tag("td", bar(amount, reach)), **link
        )

    rows = [
        line(row.name, f"{_value(row.value)} × {fixed(row.weight)}", row.amount, is_term=True)
        for row in bill.rows
    ]
    if bill.left_out:
        rows.append(line(t("sentence.others", count=bill.left_out), "", bill.remainder))
    head = tag(
        "tr", (tag("th", t(f"sentence.columns.{name}")) for name in ("term", "working", "amount")), tag("th")
    )
    total = tag(
        "tr.total", tag("td", "z"), tag("td"), tag(f"td.{side(bill.total)}", signed(bill.total)), tag("td")
    )
    rounding = tag(
        "tr.rounding", tag("td", t("common.rounding")), tag("td"), tag("td", signed(bill.rounding)), tag("td")
    )
    shrunk = t("sentence.shrunk") if explanation.is_short and bill.bias else ""
    foot = tag("tfoot", line(t("common.bias"), shrunk, bill.bias), rounding if bill.rounding else None, total)
    return tag(
        "div.scroll.fills", tag("table.receipt", tag("thead", head), tag("tbody", rows), foot), tabindex=0
    )


def class_receipt(explanation: Explanation, names: Names, label: int, **options: Any) -> Markup:
    """Among more than two classes, the sum for one of them."""
    title = tag("h3", t("sentence.score_for", name=shortened(names[label], 40)))
    content = title, coloured(explanation, label), receipt(explanation, label=label, **options)
    return towards(class_styles(len(names))[label], content)


def conclusion(
    explanation: Explanation, names: Names, threshold: float = 0.5, may_doubt: bool = False
) -> Markup:
    """Where reviews are counted by class, there is no room for doubt: `threshold` decides."""
    p = explanation.probability
    if len(names) > 2:
        name = shortened(names[explanation.label], 24)
        called = opinion(explanation, names) if may_doubt else _likeliest(explanation, names)
        return tag("p.formula", f"P({name}) {chance(p[explanation.label])} → ", called)
    working = f"σ({fixed(explanation.score)}) {chance(p)}"
    if threshold != 0.5:
        working += t("scores.at_threshold", threshold=f"{threshold:g}")
    return tag(
        "p.formula",
        working,
        " → ",
        opinion(explanation, names) if may_doubt else verdict(p, names, threshold),
    )


def opinion(explanation: Explanation, names: Names) -> Markup:
    if explanation.is_unsure:
        return tag("b.even", t("sentence.not_sure"))
    return _likeliest(explanation, names) if len(names) > 2 else verdict(explanation.probability, names)


def _likeliest(explanation: Explanation, names: Names) -> Markup:
    return tag(f"b.{class_styles(len(names))[explanation.label]}", names[explanation.label])


def chips(terms: list[tuple[str, float]]) -> Markup:
    return tag(
        "p.chips", (tag(f"span.{side(amount)}", f"{term} {signed(amount, 2)}") for term, amount in terms)
    )


def unknown_note(explanation: Explanation) -> Markup:
    words = [word for word in explanation.unknown if _is_word(word)]
    return note(t("sentence.unknown", words=listed([word[:30] for word in words], 5))) if words else NOTHING


def _is_word(token: str) -> bool:
    """Nobody expects a comma to have a weight."""
    return not all(unicodedata.category(character).startswith("P") for character in token)


def _value(value: float) -> str:
    return f"{value:.0f}" if value.is_integer() else fixed(value)


def explained(
    found: Explanation, most_rows: int = MOST_ROWS, threshold: float = 0.5, may_doubt: bool = False
) -> Markup:
    """The coloured text, its verdict and its receipt: among many classes, that of the likeliest."""
    names = class_names(found.class_names)
    said = conclusion(found, names, threshold, may_doubt)
    if may_doubt and not found.names:
        said = tag("p.formula", t("sentence.no_verdict"))
    if len(names) > 2:
        return join(said, class_receipt(found, names, found.label, most_rows=most_rows))
    return join(coloured(found), said, receipt(found, most_rows))
