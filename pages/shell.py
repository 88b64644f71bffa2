"""Runs around every page: navigation, language and the presentation switch."""

import streamlit as st

from pages.lesson import LESSON
from pages.state import settings
from pages.state.classroom import is_class_mode
from pages.ui import connection, controls
from pages.ui.components import guarded, show
from pages.ui.invitation import invitation
from pages.ui.markup import note, styles
from pages.ui.words import language, listed, t


def run() -> None:
    """A function, because Streamlit keeps a script's variables, and they would keep a visitor's data."""
    with connection.page_run() as tab:
        names = [page.name for page in LESSON]
        pages = [
            st.Page(f"{name}/page.py", title=t(f"{name}.tab"), url_path=name, default=name == names[0])
            for name in names
        ]
        page = st.navigation(pages, position="top")
        place = pages.index(page)
        tab.screen.page = names[place]

        st.set_page_config(page_title=f"{page.title} · Logit Explorer", layout="wide")
        st.html(styles(settings.PRESENTING.get()))
        with st.container(horizontal=True, vertical_alignment="center", key="title"):
            st.header(t(f"{names[place]}.title"), anchor=False)
            if is_class_mode():
                invitation()
            controls.switch(settings.PRESENTING, "shell.present")
            controls.segments(settings.LANGUAGE, "shell.language", ("en", "zh"), language())
            st.page_link(pages[max(place - 1, 0)], label=t("shell.previous"), disabled=page is pages[0])
            st.page_link(
                pages[min(place + 1, len(pages) - 1)], label=t("shell.next"), disabled=page is pages[-1]
            )

        with st.container(key="notices"):
            if tab.damaged:
                show("damaged", note(t("shell.damaged", names=listed(tab.damaged)), "warning"))
        with st.container(key=f"page-{names[place]}", gap="xsmall"), guarded("page"):
            page.run()


run()
