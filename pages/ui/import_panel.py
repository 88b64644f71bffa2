"""What every upload box shows of its file: the name, how it was read, a preview, and any repairs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

import logit_core as lc
from logit_core.drawing.audit import repairs
from logit_core.drawing.markup import table, tag
from logit_core.drawing.words import shortened
from logit_core.tables.classes import Sides
from logit_core.tables.formats import encoding
from logit_core.tables.labels import MOST_VALUES, LabelValues
from pages.state.slot import Attempt, Choices
from pages.state.visitor import current_visitor
from pages.ui import controls
from pages.ui.components import show
from pages.ui.files import Read
from pages.ui.words import t


def import_panel(
    name: str, read: Read, more: Callable[[Attempt[Any]], None] | None = None, has_texts: bool = True
) -> None:
    """`name` is that of the visitor's slot. `more` draws the page's own questions about a table."""
    slot = current_visitor().slots[name]
    for attempt in slot.open_files:
        file = attempt.file
        with st.container(horizontal=True, vertical_alignment="bottom"):
            show(f"file-{file.id}", tag("h3", file.name))
            _layout_controls(attempt, read)
            if (good := slot.good) and good.file is not file:
                controls.button(f"discard-{file.id}", t("upload.discard"), partial(slot.discard, file))
        if attempt.table is None:
            continue
        if more:
            more(attempt)
        chosen = (attempt.guess.label, attempt.guess.text) if attempt.guess and has_texts else ()
        show(f"preview-{file.id}", _preview(attempt.table, chosen), repairs(attempt.table))


def sides_boxes(key: str, values: LabelValues, sides: Sides, sort: Callable[[Sides], None]) -> None:
    """Sorts a column's values onto the two classes. Draw it in a horizontal container."""
    options = sorted({*sides[0], *sides[1], *(value for value, _ in values.counts.most_common(MOST_VALUES))})

    def move_to(side: int, chosen: list[str]) -> None:
        others = tuple(value for value in sides[1 - side] if value not in chosen)
        sort((others, tuple(chosen)) if side else (tuple(chosen), others))

    for side in (0, 1):
        st.multiselect(
            t(f"upload.side_{side}"),
            options,
            format_func={value: values.spellings[value] for value in options}.__getitem__,
            placeholder=t("upload.choose"),
            select_all=False,
            **controls.tied(f"side-{side}-{key}", list(sides[side]), partial(move_to, side)),
        )
    controls.button(
        f"swap-{key}", t("upload.swap"), partial(sort, (sides[1], sides[0])), disabled=not all(sides)
    )


def _preview(source: lc.Table, chosen: Sequence[str | None]) -> Markup:
    columns = sorted(source.columns, key=lambda name: [*chosen, name].index(name))[:12]
    top = source.cells[columns].head(4)
    rows = [[number, *(shortened(cell, 60) for cell in cells)] for number, *cells in top.itertuples()]
    head = [tag("mark", name[:40]) if name in chosen else name[:40] for name in columns]
    return tag("div.preview", table([t("upload.row"), *head], rows))


def _layout_controls(attempt: Attempt[Any], read: Read) -> None:
    """A change here can rename the columns, so what was said about them starts afresh."""
    source, layout = attempt.table, attempt.choices.layout

    def tied(name: str, found: object) -> dict[str, Any]:
        def change(value: Any) -> None:
            read(attempt.file, Choices(replace(layout, **{name: value})))

        chosen = getattr(layout, name)
        return controls.tied(f"{name}-{attempt.file.id}", found if chosen is None else chosen, change)

    if source is None:  # the encoding is the question, so each choice shows what it would read
        samples = {
            name: f"{name}: {encoding.preview(attempt.file.data, name)}" for name in encoding.ENCODINGS
        }
        link = {
            "format_func": samples.__getitem__,
            "placeholder": t("upload.choose"),
            **tied("encoding", None),
        }
        st.selectbox(t("upload.encoding"), encoding.ENCODINGS, index=None, **link)
        return
    if source.encoding:
        options = list(
            dict.fromkeys([source.encoding.lower(), layout.encoding or "utf-8", *encoding.ENCODINGS])
        )
        st.selectbox(t("upload.encoding"), options, width=150, **tied("encoding", options[0]))
    if len(source.sheets) > 1:
        st.selectbox(t("upload.sheet"), source.sheets, width=150, **tied("sheet", source.sheet))
    if source.format in ("delimited", "spaced", "text", "workbook"):
        st.toggle(t("upload.header"), **tied("header", source.has_header))
