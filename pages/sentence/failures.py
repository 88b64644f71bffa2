"""Where it fails: the same sentences under the sentence model and the paper's, with the reasons."""

from markupsafe import Markup

import logit_core as lc
from logit_core.drawing.digits import chance
from logit_core.drawing.markup import join, tag
from logit_core.drawing.receipt import chips, coloured, conclusion, opinion, receipt
from logit_core.drawing.words import class_names, language
from logit_core.regression.sigmoid import classify
from pages.state import settings, sources
from pages.ui.components import show
from pages.ui.words import t

MODELS = ("sentence", "paper")
KINDS = ("negation", "sarcasm", "bias")


def failures() -> None:
    models = {name: sources.trained(sources.for_language(name, language())).model for name in MODELS}
    name, _, text = (settings.FAILURE.get() or "").partition(" ")
    content = _receipt(name, models[name], text) if name in models else _table(models)
    show("failures", content, on_pick=_open)


def _open(case: str) -> None:
    if case:
        settings.FAILURE.set(case)
    else:
        settings.FAILURE.reset()


def _table(models: dict[str, lc.Model]) -> Markup:
    head = tag("tr", tag("th"), tag("th"), (tag("th", t(f"sources.{name}")) for name in MODELS))
    rows = []
    for kind in KINDS:
        cases = t(f"sentence.fails.{kind}.sentences").split("|")
        reason = tag("h3", t(f"sentence.fails.{kind}.name")), tag("p.small", t(f"sentence.fails.{kind}.why"))
        for case in cases:
            first = tag("td.reason", reason, rowspan=len(cases)) if case == cases[0] else None
            meaning, text = case[0], case[1:]
            cells = (_cell(name, model, text, meaning) for name, model in models.items())
            rows.append(tag("tr.first" if first else "tr", first, tag("td", text), cells))
    table = tag("table.failures", tag("thead", head), tag("tbody", rows))
    return tag("div.scroll.fills", table)


def _cell(name: str, model: lc.Model, text: str, meaning: str) -> Markup:
    """`meaning` is what a reader takes the text for: "+", "-", or "=" for neither."""
    found = model.explain(text)
    bill = found.receipt(most_rows=3)
    amounts = [(row.name, row.amount) for row in bill.rows] + [(t("common.bias"), bill.bias)]
    answer = "=" if found.is_unsure else "-+"[int(classify(found.probability))]
    mark = tag("b", "✓" if answer == meaning else "✗")
    heaviest = chips(sorted((pair for pair in amounts if pair[1]), key=lambda pair: -abs(pair[1]))[:2])
    said = tag("p", mark, f" P {chance(found.probability)} ", opinion(found, class_names(model.class_names)))
    return tag(
        "td" if answer == meaning else "td.mistaken", said, heaviest, data_pick=f"{name} {text}", tabindex=0
    )


def _receipt(name: str, model: lc.Model, text: str) -> Markup:
    found = model.explain(text)
    back = tag(
        "div.row", tag("button", t("sentence.to_table"), data_pick=""), tag("h3", t(f"sources.{name}"))
    )
    verdict = conclusion(found, class_names(model.class_names), may_doubt=True)
    return join(back, coloured(found), verdict, receipt(found))
