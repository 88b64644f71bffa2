"""Runs around every page: navigation, language and the presentation switch."""

from contextlib import nullcontext
from functools import partial

import streamlit as st

from logit_core.drawing.markup import note
from logit_core.drawing.words import language, listed
from pages import following, lesson, talk
from pages.state import settings
from pages.state.classroom import is_class_mode
from pages.state.room import ROOM
from pages.state.turns import in_turn
from pages.state.visitor import current_tab, is_presenter
from pages.ui import connection, controls
from pages.ui.components import guarded, show
from pages.ui.downloads import saver
from pages.ui.invitation import invitation
from pages.ui.styles import styles
from pages.ui.words import t


def run() -> None:
    """A function, because Streamlit keeps a script's variables, and they would keep a visitor's data."""
    with connection.page_run() as tab, in_turn() if tab.page == lesson.ROOM.name else nullcontext():
        # A whole room's phones are drawn again at once. They take turns, so the lecturer's page need not.
        names = [page.name for page in (*lesson.LESSON, lesson.ROOM)]
        pages = [_page(name) for name in names]
        first = len(lesson.LECTURES[1])
        page = st.navigation({"": pages[:first], t("shell.second"): pages[first:]}, position="top")
        name = names[pages.index(page)]
        if tab.is_turning and tab.page != name:
            st.switch_page(pages[names.index(tab.page)])
        talk.arrive(name)
        tab.is_private &= lesson.current().step is lesson.DESK and not lesson.is_presenting()

        is_seated = name == lesson.ROOM.name and not is_presenter()  # a student, in the room
        st.set_page_config(page_title=f"{page.title} · Logit Explorer", layout="wide")
        st.html(styles(lesson.is_presenting()))
        with st.container(horizontal=True, vertical_alignment="center", key="title"):
            _title_row(name, is_seated)
        if is_class_mode() and is_presenter():
            following.lead()

        with st.container(key="notices"):
            if tab.damaged:
                show("damaged", note(t("shell.damaged", names=listed(tab.damaged)), "warning"))
        with st.container(key=f"page-{name}", gap="xsmall"), guarded("page"):
            page.run()
        if is_seated:
            following.follow()


def _page(name: str) -> st.Page:
    return st.Page(
        f"{name}/page.py",
        title=t(f"{name}.tab"),
        url_path=name,
        default=name == lesson.LESSON[0].name,
        visibility="hidden" if name == lesson.ROOM.name else "visible",
    )


def _title_row(name: str, is_seated: bool) -> None:
    is_presenting = lesson.is_presenting() and not is_seated
    st.header(t(lesson.headline_key(lesson.current()) if is_presenting else f"{name}.title"), anchor=False)
    # At the presenter's desk a stray tap must not take the class to another slide.
    has_tools = not (is_seated or current_tab().is_private)
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="tools"):
        if has_tools and is_class_mode():
            _way_to_the_room()
        if has_tools:
            st.toggle(t("shell.present"), **controls.tied("present", is_presenting, talk.set_presenting))
        controls.segments(settings.LANGUAGE, "shell.language", ("en", "zh"), language())
        if has_tools:
            saver()
    if has_tools:
        talk.clicker()


def _way_to_the_room() -> None:
    enter = partial(lesson.go_to, lesson.slides_of(lesson.ROOM.name)[0])

    def invite() -> None:
        if is_presenter():
            controls.button("to-room", t("room.run"), enter, type="primary")
        invitation("invitation-box")

    if ROOM.is_open and not is_presenter():
        controls.button("to-room", t("room.back"), enter, type="primary")
    else:
        controls.popover("join", t("shell.join"), invite)


run()
