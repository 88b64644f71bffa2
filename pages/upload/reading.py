"""The controls that say which columns and values of a file to learn from."""

from dataclasses import replace
from typing import Any

import streamlit as st

from logit_core.tables.design import Sides
from logit_core.tables.labels import MOST_VALUES, LabelValues
from pages.state import recipes, settings, uploads
from pages.state.paths import DATA
from pages.state.slot import Attempt, Choices, File
from pages.ui import controls, files
from pages.ui.components import show
from pages.ui.import_panel import sides_boxes
from pages.ui.markup import note
from pages.ui.words import t

EXAMPLES = {tongue: DATA / f"made_up_reviews_{tongue}.csv" for tongue in ("en", "zh")}


def learn(file: File, choices: Choices) -> None:
    uploads.learn_from(file, choices, recipes.chosen())
    settings.MODEL.set("upload")


def open_example(tongue: str) -> None:
    files.take("reviews", learn, File(EXAMPLES[tongue].name, EXAMPLES[tongue].read_bytes()))


def change(attempt: Attempt[uploads.Upload], **choices: Any) -> None:
    learn(attempt.file, replace(attempt.choices, **choices))


def column_controls(attempt: Attempt[uploads.Upload]) -> None:
    """What the visitor has chosen shows at once. The rest is the job's guess."""
    source, guess, file = attempt.table, attempt.guess, attempt.file
    assert source and guess
    text, label = attempt.choices.text or guess.text, attempt.choices.label or guess.label

    def column_box(name: str, column: str | None, **also: None) -> None:
        link = controls.tied(
            f"{name}-column-{file.id}", column, lambda to: change(attempt, **{name: to}, **also)
        )
        st.selectbox(t(f"upload.{name}"), source.columns, index=None, placeholder=t("upload.choose"), **link)

    def sort(sides: Sides) -> None:
        change(attempt, label=label, negative=sides[0], positive=sides[1])

    with st.container(horizontal=True, vertical_alignment="bottom"):
        column_box("text", text)
        column_box("label", label, positive=None, negative=None)
    if guess.values and label == guess.label:
        if len(guess.values.counts) > MOST_VALUES and not guess.values.understand():
            show(f"many-values-{file.id}", note(t("upload.many_values", count=MOST_VALUES), "warning"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            sides_boxes(file.id, guess.values, _sides(guess.values, attempt.choices), sort)


def _sides(values: LabelValues, choices: Choices) -> Sides:
    usual, sides = values.understand(), []
    for side, chosen in enumerate((choices.negative, choices.positive)):
        if chosen is None:
            chosen = tuple(sorted(usual.values_of(side))) if usual else ()
        sides.append(tuple(value for value in chosen if value in values.counts))
    return sides[0], sides[1]
