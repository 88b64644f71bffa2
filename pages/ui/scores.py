"""Accuracy beside its baseline, and the confusion matrix."""

from markupsafe import Markup

from logit_core.evaluation import Confusion
from pages.ui.digits import percent
from pages.ui.markup import CLASS_STYLES, fact, facts, tag
from pages.ui.words import t


def accuracy_facts(cells: Confusion, detailed: bool = True) -> Markup:
    low, high = cells.accuracy_interval
    more = {"precision": cells.precision, "recall": cells.recall} if detailed else {}
    return facts(
        fact(
            t("scores.accuracy"),
            percent(cells.accuracy),
            t("scores.interval", low=percent(low), high=percent(high)),
        ),
        fact(t("scores.baseline"), percent(cells.baseline)),
        fact(t("scores.balanced"), percent(cells.balanced_accuracy), t("scores.by_chance")),
        *(fact(t(f"scores.{name}"), percent(share)) for name, share in more.items()),
    )


def confusion_matrix(cells: Confusion, names: tuple[str, str], chosen: str | None = None) -> Markup:
    def cell(actual: int, predicted: int) -> Markup:
        code = f"{actual}{predicted}"
        style = "right" if actual == predicted else "mistake"
        if code == chosen:
            style += ".chosen"
        content = tag("strong", f"{cells.cell(actual, predicted):,}"), tag("small", t(f"scores.cells.{code}"))
        return tag("td", tag(f"button.{style}", content, data_pick=code))

    head = tag(
        "tr", tag("th"), (tag(f"th.{CLASS_STYLES[k]}", t("scores.called", name=names[k])) for k in (0, 1))
    )
    rows = (
        tag("tr", tag(f"th.{CLASS_STYLES[k]}", t("scores.really", name=names[k])), cell(k, 0), cell(k, 1))
        for k in (0, 1)
    )
    return tag("table.confusion", head, rows)
