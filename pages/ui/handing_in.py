"""The buttons for a report, a notebook, and the file that the notebook reads."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from logit_core.drawing.markup import tag
from logit_core.drawing.words import language, speaking
from pages.state.slot import File
from pages.state.turns import in_turn
from pages.ui.components import show
from pages.ui.downloads import download
from pages.ui.words import t


def hand_in(
    file: File, report: Callable[[], str], notebook: Callable[[], str], more: Callable[[], None] | None = None
) -> None:
    tongue, stem = language(), PurePath(file.parts[0]).stem

    def made(make: Callable[[], str]) -> Callable[[], bytes]:
        """Later, in another thread, which knows no visitor."""

        def make_now() -> bytes:
            with speaking(lambda: tongue), in_turn():
                return make().encode(errors="replace")

        return make_now

    with st.popover(t("downloads.hand_in")):
        download("report", f"{stem}.html", made(report))
        download("notebook", f"{stem}.ipynb", made(notebook))
        if len(file.parts) == 1:
            download("data", file.name, lambda: file.data)
        show("hand-in", tag("p.small", t("downloads.about")))
        if more:
            more()


def as_path(file: File) -> str | list[str]:
    return file.name if len(file.parts) == 1 else list(file.parts)
