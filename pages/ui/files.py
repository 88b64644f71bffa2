"""Upload boxes, and their progress and errors."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from logit_core.drawing.markup import error_note, note, tag
from logit_core.files import MEGABYTE
from pages.state import settings
from pages.state.classroom import check_room, upload_limit
from pages.state.slot import Choices, File
from pages.state.visitor import current_visitor
from pages.ui.components import mount, progress, show
from pages.ui.words import error_text, t

Read = Callable[[File, Choices], None]


def drop_box(name: str, label: str, read: Read) -> None:
    """`name` is that of the visitor's slot."""
    megabytes = upload_limit() // MEGABYTE
    words = {
        word: t(f"upload.{word}", megabytes=megabytes)
        for word in ("browse", "limit", "too_big", "too_many", "sending", "refused")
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
            show(f"problem-{name}", error_note(latest.error, text))
        elif not latest and name in settings.FILES.get():
            gone(lambda: forget(name))


def gone(dismiss: Callable[[], None]) -> None:
    message = tag("div.row", note(t("upload.gone"), "warning"), tag("button", t("common.ok"), data_pick=""))
    show("gone", message, on_pick=lambda _: dismiss())
