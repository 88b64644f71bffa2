"""The controls that say which columns and values of a file to learn from."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

import logit_core as lc
from logit_core.tables.columns import label_values, propose_label, propose_text
from logit_core.tables.labels import MOST_VALUES
from pages.state import settings, sources, uploads
from pages.state.slot import Attempt, Choices, File
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.components import show
from pages.ui.markup import note, tag
from pages.ui.words import t


def learn(file: File, choices: Choices) -> None:
    uploads.learn_from(file, choices, sources.recipe())
    settings.MODEL.set("upload")


def change(attempt: Attempt[uploads.Upload], **choices: Any) -> None:
    learn(attempt.file, replace(attempt.choices, **choices))


def reading_controls(attempt: Attempt[uploads.Upload]) -> None:
    source, file, slot = attempt.table, attempt.file, current_visitor().reviews
    assert source
    text, label = (
        name if name in source.columns else None for name in (attempt.choices.text, attempt.choices.label)
    )
    with suppress(lc.InputError):  # the page shows the question; the box stays empty for the answer
        text = text or propose_text(source, other_than=label)
        label = label or propose_label(source, text)

    def column_box(name: str, column: str | None, **also: None) -> None:
        link = controls.tied(
            f"{name}-column-{file.id}", column, lambda to: change(attempt, **{name: to}, **also)
        )
        st.selectbox(t(f"upload.{name}"), source.columns, index=None, placeholder=t("upload.choose"), **link)

    with st.container(horizontal=True, vertical_alignment="center"):
        show(f"file-{file.id}", tag("h3", file.name))
        if (good := slot.good) and good.file is not file:
            controls.button(f"discard-{file.id}", t("upload.discard"), partial(slot.discard, file))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column_box("text", text)
        column_box("label", label, positive=None, negative=None)
        files.layout_controls(attempt, learn)
    if label:
        _sides(attempt, source, label)
    show(f"preview-{file.id}", files.preview(source, (label, text)))


def _sides(attempt: Attempt[uploads.Upload], source: lc.Table, label: str) -> None:
    values, name = label_values(source, label), attempt.file.id
    usual, sides = values.understand(), []
    for side, chosen in enumerate((attempt.choices.negative, attempt.choices.positive)):
        if chosen is None:
            chosen = tuple(sorted(usual.values_of(side))) if usual else ()
        sides.append([value for value in chosen if value in values.counts])
    zeros, ones = sides
    options = sorted({*zeros, *ones, *(value for value, _ in values.counts.most_common(MOST_VALUES))})
    if len(values.counts) > MOST_VALUES and not usual:
        show(f"many-values-{name}", note(t("upload.many_values", count=MOST_VALUES), "warning"))

    def sort(zeros: Sequence[str], ones: Sequence[str]) -> None:
        change(attempt, label=label, negative=tuple(zeros), positive=tuple(ones))

    def move_to(side: int, chosen: list[str]) -> None:
        others = [value for value in sides[1 - side] if value not in chosen]
        sort(*((others, chosen) if side else (chosen, others)))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side in (0, 1):
            st.multiselect(
                t(f"upload.side_{side}"),
                options,
                format_func={value: values.spellings[value] for value in options}.__getitem__,
                placeholder=t("upload.choose"),
                select_all=False,
                **controls.tied(f"side-{side}-{name}", sides[side], partial(move_to, side)),
            )
        controls.button(f"swap-{name}", t("upload.swap"), partial(sort, ones, zeros), disabled=not all(sides))
