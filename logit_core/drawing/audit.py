"""What was read, what was left out, and how a model was made from the rest."""

import numpy as np
from markupsafe import Markup

from logit_core.arrays import MOST_CLASSES
from logit_core.drawing.markup import join, note, tag
from logit_core.drawing.words import class_names, listed, listed_rows, t
from logit_core.tables.fitted import TableFit
from logit_core.tables.reviews import Reviews
from logit_core.tables.table import Table
from logit_core.text.recipe import PHRASE_LENGTHS, Recipe


def audit(reviews: Reviews) -> Markup:
    names, sizes = class_names(reviews.class_names), reviews.class_sizes
    each = [t("upload.class_size", name=name, size=size) for name, size in zip(names, sizes, strict=True)]
    columns = {"text": reviews.text_column, "label": reviews.label_column}
    lines = [
        t("upload.used", used=len(reviews.texts), rows=reviews.rows_in_file, **columns),
        t("upload.balance", classes=listed(each[::-1], MOST_CLASSES)),
    ]
    if reviews.sorting.kind in ("five", "ten"):
        lines.append(t(f"upload.{reviews.sorting.kind}"))
    for reason, rows in reviews.skipped_rows.items():
        why = t(f"upload.reasons.{reason.replace(' ', '_')}")
        lines.append(t("upload.skipped", count=len(rows), why=why, rows=listed_rows(rows)))
    lines.append(t("upload.repeats", repeats=reviews.repeats[0], both=reviews.repeats[1]))
    return tag("ul", (tag("li", line) for line in lines))


def repairs(source: Table | Reviews) -> Markup:
    notes = []
    for kind, rows in source.repairs.items():
        words = f"upload.repairs.{kind.replace(' ', '_')}"
        notes.append(note(t(words, count=len(rows), rows=listed_rows(rows))))
    return tag("div", notes)


def caveats(fitted: TableFit) -> Markup:
    design, model, notes = fitted.design, fitted.model, []
    for column, rows in design.missing.items():
        notes.append(t("features.missing", column=column, count=len(rows), rows=listed_rows(rows)))
    for index in np.flatnonzero(model.redundant):
        kind = "constant" if np.ptp(design.x[:, index]) == 0 else "duplicate"
        notes.append(t(f"features.{kind}", column=fitted.names[index]))
    if model.status != "converged":
        notes.append(t(f"features.{model.status}"))
    return join(note(text, "warning") for text in notes)


def recipe_words(recipe: Recipe) -> str:
    terms = t("recipe.terms.range", low=recipe.shortest, high=recipe.ngrams)
    for name, lengths in PHRASE_LENGTHS.items():
        if lengths == (recipe.shortest, recipe.ngrams):
            terms = t(f"recipe.terms.{name}")
    parts = [terms, t(f"recipe.values.{recipe.weighting}")]
    if recipe.negation:
        parts.append(t("recipe.negation"))
    if recipe.drop_stop_words:
        parts.append(t("recipe.stop.dropped"))
    parts.append(f"{recipe.penalty.upper()}, c = {recipe.c or 0:g}")
    if recipe.balanced:
        parts.append(t("recipe.balanced"))
    return " · ".join(parts)
