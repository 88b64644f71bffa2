"""Class mode's link and QR code, for the projector."""

import segno
import streamlit as st
from markupsafe import Markup

from logit_core.drawing.markup import note, tag
from pages.state.classroom import own_link, reaches_the_room, room_link
from pages.state.visitor import is_presenter
from pages.ui.components import show
from pages.ui.words import t


def invitation(key: str = "invitation") -> None:
    link = room_link(st.context.url or own_link()) + "room"
    code = Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="white"))
    advice = tag("p", t("shell.join_help")) if reaches_the_room(link) else note(t("shell.local"), "warning")
    role = tag("p.small", t("shell.presenter")) if is_presenter() else None
    show(key, tag("div.invitation", code, tag("p.formula", link), advice, role))
