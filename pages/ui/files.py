"""Upload boxes, and the controls that change how a file is read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

import logit_core as lc
from logit_core.files import MEGABYTE
from pages.state import settings
from pages.state.classroom import check_room, upload_limit
from pages.state.slot import Attempt, Choices, File
from pages.state.visitor import current_visitor
from pages.ui import controls
from pages.ui.components import mount, progress, show
from pages.ui.markup import note, table, tag
from pages.ui.words import error_text, shortened, t

ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1252", "cp1250", "cp1251", "cp1254", "cp932", "cp949")
_QUESTIONS = ("which_label", "which_sides")

Read = Callable[[File, Choices], None]


def drop_box(name: str, label: str, read: Read) -> None:
    """`name` is that of the visitor's slot."""
    megabytes = upload_limit() // MEGABYTE
    words = {
        word: t(f"upload.{word}", megabytes=megabytes)
        for word in ("browse", "limit", "too_big", "sending", "refused")
    }
    mount(
        "drop",
        f"drop-{name}",
        {"label": label, "limit": upload_limit(), "words": words},
        partial(take, name, read),
    )


def take(name: str, read: Read, file: Any) -> None:
    check_room(file.size)
    read(file, Choices())
    settings.FILES.set((*settings.FILES.get(), name))


def forget(name: str) -> None:
    current_visitor().slots[name].discard()
    settings.FILES.set(tuple(other for other in settings.FILES.get() if other != name))


def status(name: str) -> None:
    """The slot's progress, or its error, or that its file is gone."""
    slot = current_visitor().slots[name]
    job, latest, good = slot.job, slot.latest, slot.good
    with st.container(key=f"status-{name}"):
        if job:
            progress(name, job)
        elif latest and latest.error:
            text = t("upload.failed", name=latest.file.name, error=error_text(latest.error))
            if good:
                text += t("upload.kept", name=good.file.name)
            kind = "warning" if latest.error.code in _QUESTIONS else f"error.{latest.error.code}"
            show(f"problem-{name}", note(text, kind))
        elif not latest and name in settings.FILES.get():
            gone(lambda: forget(name))


def gone(dismiss: Callable[[], None]) -> None:
    message = tag("div.row", note(t("upload.gone"), "warning"), tag("button", t("common.ok"), data_pick=""))
    show("gone", message, on_pick=lambda _: dismiss())


def preview(source: lc.Table, chosen: Sequence[str | None] = ()) -> Markup:
    columns = sorted(source.columns, key=lambda name: [*chosen, name].index(name))[:12]
    top = source.cells[columns].head(4)
    rows = [[number, *(shortened(cell, 60) for cell in cells)] for number, *cells in top.itertuples()]
    head = [tag("mark", name[:40]) if name in chosen else name[:40] for name in columns]
    return tag("div.preview", table([t("upload.row"), *head], rows))


def layout_controls(attempt: Attempt[Any], read: Read) -> None:
    """A change here can rename the columns, so what was said about them starts afresh."""
    source, layout = attempt.table, attempt.choices.layout
    assert source

    def tied(name: str, found: object) -> dict[str, Any]:
        def change(value: Any) -> None:
            read(attempt.file, Choices(replace(layout, **{name: value})))

        chosen = getattr(layout, name)
        return controls.tied(f"{name}-{attempt.file.id}", found if chosen is None else chosen, change)

    if source.encoding:
        options = list(dict.fromkeys([source.encoding.lower(), layout.encoding or "utf-8", *ENCODINGS]))
        st.selectbox(t("upload.encoding"), options, **tied("encoding", options[0]))
    if len(source.sheets) > 1:
        st.selectbox(t("upload.sheet"), source.sheets, **tied("sheet", source.sheet))
    if source.format in ("delimited", "text", "workbook"):
        st.toggle(t("upload.header"), **tied("header", source.has_header))
