"""Accuracy beside its baseline, and the confusion matrix."""

from markupsafe import Markup

from logit_core.arrays import Names
from logit_core.drawing.digits import percent
from logit_core.drawing.markup import class_styles, fact, facts, join, note, table, tag
from logit_core.drawing.words import class_names, shortened, t
from logit_core.evaluation import Confusion
from logit_core.text.model import Model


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
        fact(
            t("scores.balanced"),
            percent(cells.balanced_accuracy),
            t("scores.by_chance", share=percent(cells.by_chance, 0)),
        ),
        *(fact(t(f"scores.{name}"), percent(share)) for name, share in more.items()),
    )


def confusion_matrix(
    cells: Confusion, names: Names, chosen: str | None = None, is_clickable: bool = True
) -> Markup:
    styles, classes, is_large = class_styles(len(names)), range(len(names)), len(names) > 3

    def cell(actual: int, predicted: int) -> Markup:
        code, count = f"{actual}{predicted}", cells.cell(actual, predicted)
        style = "right" if actual == predicted else "mistake" if count else "none"
        if code == chosen:
            style += ".chosen"
        content = (
            tag("strong", f"{count:,}"),
            tag("small", t(f"scores.cells.{code}")) if len(names) == 2 else None,
        )
        return tag(
            "td",
            tag(f"button.{style}", content, data_pick=code) if is_clickable else tag(f"div.{style}", content),
        )

    def title(label: int, words: str) -> Markup:
        """Among many classes, the corner says for all which way is which."""
        name = names[label].rpartition(" = ")[2] if is_large else t(words, name=names[label])
        return tag(f"th.{styles[label]}", tag("span", name), title=names[label])

    corner = tag("th.corner", t("scores.corner") if is_large else None)
    head = tag("tr", corner, (title(k, "scores.called") for k in classes))
    rows = (tag("tr", title(k, "scores.really"), (cell(k, other) for other in classes)) for k in classes)
    return tag("table.confusion.many" if is_large else "table.confusion", head, rows, data_classes=len(names))


def scores_by_class(cells: Confusion, names: Names) -> Markup:
    shares = zip(cells.precisions, cells.recalls, cells.f1_scores, strict=True)
    rows = (
        [tag(f"b.{style}", shortened(name, 24)), f"{size:,}", *map(percent, its_shares)]
        for name, style, size, its_shares in zip(
            names, class_styles(len(names)), cells.sizes, shares, strict=True
        )
    )
    return tag(
        "div.by-class", table(["", t("scores.cases"), t("scores.precision"), t("scores.recall"), "F1"], rows)
    )


def held_out_scores(cells: Confusion, model: Model, has_classes: bool) -> Markup:
    """With whatever a reader should know before trusting them."""
    return join(
        accuracy_facts(cells, detailed=False),
        scores_by_class(cells, class_names(model.class_names)) if has_classes else None,
        None if cells.beats_guessing else note(t("upload.no_better"), "warning"),
        note(t("upload.was_balanced")) if model.recipe.balanced else None,
    )
