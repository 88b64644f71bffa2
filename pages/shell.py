"""Runs around every page: navigation, language and the presentation switch."""

import streamlit as st

from logit_core.drawing.markup import note
from logit_core.drawing.words import language, listed
from pages import lesson, talk
from pages.state import settings
from pages.state.classroom import is_class_mode
from pages.ui import connection, controls
from pages.ui.components import guarded, show
from pages.ui.downloads import saver
from pages.ui.invitation import invitation
from pages.ui.styles import styles
from pages.ui.words import t


def run() -> None:
    """A function, because Streamlit keeps a script's variables, and they would keep a visitor's data."""
    with connection.page_run() as tab:
        names = [page.name for page in lesson.LESSON]
        pages = [
            st.Page(f"{name}/page.py", title=t(f"{name}.tab"), url_path=name, default=name == names[0])
            for name in names
        ]
        first = len(lesson.LECTURES[1])
        page = st.navigation({"": pages[:first], t("shell.second"): pages[first:]}, position="top")
        name = names[pages.index(page)]
        if tab.is_turning and tab.page != name:
            st.switch_page(pages[names.index(tab.page)])
        talk.arrive(name)

        is_presenting = lesson.is_presenting()
        st.set_page_config(page_title=f"{page.title} · Logit Explorer", layout="wide")
        st.html(styles(is_presenting))
        with st.container(horizontal=True, vertical_alignment="center", key="title"):
            st.header(
                t(lesson.headline_key(lesson.current()) if is_presenting else f"{name}.title"), anchor=False
            )
            with st.container(horizontal=True, vertical_alignment="center", width="content", key="tools"):
                if is_class_mode():
                    controls.popover("join", t("shell.join"), invitation)
                st.toggle(t("shell.present"), **controls.tied("present", is_presenting, talk.set_presenting))
                controls.segments(settings.LANGUAGE, "shell.language", ("en", "zh"), language())
                saver()
            talk.clicker()

        with st.container(key="notices"):
            if tab.damaged:
                show("damaged", note(t("shell.damaged", names=listed(tab.damaged)), "warning"))
        with st.container(key=f"page-{name}", gap="xsmall"), guarded("page"):
            page.run()


run()
