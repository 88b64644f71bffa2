"""The controls that say which columns and values of a file to learn from."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from logit_core.arrays import MOST_CLASSES
from logit_core.drawing.markup import note
from logit_core.drawing.words import language
from logit_core.tables.classes import Sides, lacks_two_sides, many_classes
from logit_core.tables.labels import MOST_VALUES, LabelValues
from pages.state import recipes, settings, uploads
from pages.state.paths import DATA
from pages.state.slot import Attempt, Choices, File
from pages.ui import controls, files
from pages.ui.components import show
from pages.ui.import_panel import sides_boxes
from pages.ui.words import t

EXAMPLES = {tongue: DATA / f"made_up_reviews_{tongue}.csv" for tongue in ("en", "zh")}


def learn(file: File, choices: Choices) -> None:
    uploads.learn_from(file, choices, recipes.chosen())
    settings.MODEL.set("upload")


def example_buttons() -> None:
    actions = {tongue: partial(_open, path, "auto") for tongue, path in EXAMPLES.items()}
    actions["three"] = partial(_open, DATA / f"made_up_three_{language()}.csv", "all")
    controls.buttons("upload.examples", actions)


def _open(path: Path, classes: str) -> None:
    files.take(
        "reviews", lambda file, _: learn(file, Choices(classes=classes)), File(path.name, path.read_bytes())
    )


def change(attempt: Attempt[uploads.Upload], **choices: Any) -> None:
    learn(attempt.file, replace(attempt.choices, **choices))


def column_controls(attempt: Attempt[uploads.Upload]) -> None:
    """What the visitor has chosen shows at once. The rest is the job's guess."""
    source, guess, file = attempt.table, attempt.guess, attempt.file
    assert source and guess
    text, label = attempt.choices.text or guess.text, attempt.choices.label or guess.label

    def column_box(name: str, column: str | None, **also: str | None) -> None:
        link = controls.tied(
            f"{name}-column-{file.id}", column, lambda to: change(attempt, **{name: to}, **also)
        )
        st.selectbox(t(f"upload.{name}"), source.columns, index=None, placeholder=t("upload.choose"), **link)

    def sort(sides: Sides) -> None:
        change(attempt, label=label, negative=sides[0], positive=sides[1], classes="two")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        column_box("text", text)
        column_box("label", label, positive=None, negative=None, classes="auto")
    if guess.values and label == guess.label:
        if len(guess.values.counts) > MOST_VALUES and not guess.values.understand():
            show(f"many-values-{file.id}", note(t("upload.many_values", count=MOST_VALUES), "warning"))
        elif (
            len(guess.values.counts) > MOST_CLASSES
            and not guess.values.understand()
            and not many_classes(guess.values)
        ):
            words = t("upload.too_many_classes", count=len(guess.values.counts), limit=MOST_CLASSES)
            show(f"many-values-{file.id}", note(words))
        sides = _sides(guess.values, attempt.choices)
        if not (many_classes(guess.values) and _keeps_all(attempt, guess.values, sides)):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                sides_boxes(file.id, guess.values, sides, sort)


def _keeps_all(attempt: Attempt[uploads.Upload], values: LabelValues, sides: Sides) -> bool:
    """The choice between two classes and all, with the rows that each would use."""
    every, usable = many_classes(values), attempt.usable or values
    is_whole = values.rows_in(every) == values.rows_in([values.levels()])
    all_words = "upload.all_classes" if is_whole else "upload.common_classes"
    names = {
        "two": t("upload.two_classes", rows=usable.rows_in(sides)) if all(sides) else t("upload.choose_two"),
        "all": t(all_words, count=len(every), rows=usable.rows_in(every)),
    }
    chosen = attempt.choices.classes
    if chosen == "auto":
        chosen = "all" if lacks_two_sides(values) else "two"
    key = controls.worded(f"classes-{attempt.file.id}", names)
    link = controls.tied(key, chosen, lambda to: change(attempt, classes=to))
    st.segmented_control(
        t("upload.classes"),
        list(names),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **link,
    )
    return chosen == "all"


def _sides(values: LabelValues, choices: Choices) -> Sides:
    usual, sides = values.understand(), []
    for side, chosen in enumerate((choices.negative, choices.positive)):
        if chosen is None:
            chosen = tuple(sorted(usual.values_of(side))) if usual else ()
        sides.append(tuple(value for value in chosen if value in values.counts))
    return sides[0], sides[1]
