"""Class mode's link and QR code, for the projector."""

import segno
import streamlit as st
from markupsafe import Markup

from pages.ui.components import show
from pages.ui.markup import tag
from pages.ui.words import t


def invitation(link: str) -> None:
    popover = st.popover(t("shell.join"), key="join", on_change="rerun")
    if popover.open:
        with popover:
            code = Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="white"))
            show("invitation", code, tag("p.formula", link), tag("p", t("shell.join_help")))
