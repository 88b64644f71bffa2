"""Keeps one browser tab and its record in step. assets/connection.js is the other end.

Our own components send their events over a socket, in order. Streamlit's widgets go through Streamlit.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from logit_core.drawing.words import language
from pages.state import address
from pages.state.classroom import PRESENTER_COOKIE, is_class_mode, is_secret
from pages.state.jobs import as_shown
from pages.state.room import ROOM
from pages.state.slot import File
from pages.state.visitor import (
    COOKIE,
    SEAT_COOKIE,
    Json,
    Screen,
    Tab,
    current_tab,
    find_tab,
    is_presenter,
    open_tab,
)
from pages.ui import components
from pages.ui.words import error_text, t


@contextmanager
def page_run() -> Iterator[Tab]:
    components.register()
    tab = find_tab(st.session_state.get("tab", "")) or _open(
        secrets.token_urlsafe(), st.query_params.to_dict()
    )
    st.session_state["tab"] = tab.token
    with tab.active():
        tab.screen, tab.drawing = Screen(), tab.drawing + 1
        place = st.container(key="connection")
        yield tab
        tab.has_run = True
        with place:
            components.mount(
                "connection", "connection-end", _status() | {"page": tab.page}, on_wake_change=_wake
            )


def answer(tab: Tab, message: Json) -> Json:
    """Apply the message's event, if it has one, and say what has changed."""
    with tab.active():
        tab.drawing += 1
        event, screen = message.get("event"), tab.screen
        if event and event["number"] > tab.heard:
            tab.heard = event["number"]
            handle(event["key"], event)
            # The instant parts answer for drags and key presses, and for everything on a page that watches.
            is_instant = any(event["key"] in keys for _, keys in screen.parts)
            screen.is_stale |= tab.is_turning or not (is_instant and (event.get("live") or screen.watched))
        seen_before, screen.seen = screen.seen, screen.watched() if screen.watched else None
        if screen.seen != seen_before and not event:
            tab.notice = ""  # it was about what has just gone
        has_news = event or screen.is_waiting or screen.seen != seen_before
        redrawn = components.redraw_parts() if has_news else []
        return {"drawing": tab.drawing, "heard": tab.heard, "redrawn": redrawn, **_status()}


def deliver(tab: Tab, key: str, file: File) -> None:
    with tab.active():
        handle(key, file)
        tab.screen.is_stale = True


def handle(key: str, value: Any) -> None:
    """Whatever a visitor does ends up here. If it is refused, nothing changes and the page says why."""
    tab = current_tab()
    tab.notice, tab.damaged = "", []
    try:
        if key in tab.handlers:
            tab.handlers[key](value)
    except Exception as error:
        tab.notice = error_text(as_shown(error))


def _status() -> Json:
    tab, link = current_tab(), address.write()
    return {
        "query": link.query,
        "fragment": link.fragment,
        "language": language(),
        "notice": tab.notice or (t("shell.too_long") if link.left_out else _call_to_the_room()),
        "offline": t("shell.offline"),
        "isWaiting": tab.screen.is_waiting,
        "isEager": tab.screen.is_eager,
        "isStale": tab.screen.is_stale,
    }


def _call_to_the_room() -> str:
    tab = current_tab()
    is_away = tab.seat in ROOM.members and tab.page != "room" and not is_presenter()
    return t("room.call") if is_away and ROOM.is_asking else ""


def _wake() -> None:
    """The browser asks for a run, and names its tab. One that is gone is made again from its address."""
    message = st.session_state["connection-end"]["wake"]
    if tab := find_tab(message["tab"]):
        tab.is_turning |= message["page"] != tab.page  # it asked before it had heard of the turn
    else:
        query = dict(parse_qsl(message["query"], keep_blank_values=True))
        tab = _open(message["tab"], query, message["fragment"])
        tab.drawing, tab.heard = int(message["drawing"]), int(message["heard"])
    st.session_state["tab"] = message["tab"]


def _open(token: str, query: dict[str, str], fragment: str = "") -> Tab:
    """Where cookies are blocked, each tab is a visitor of its own."""
    cookies = st.context.cookies
    may_present = not is_class_mode() or is_secret(cookies.get(PRESENTER_COOKIE) or "")
    cookie, seat = cookies.get(COOKIE) or token, cookies.get(SEAT_COOKIE) or ""
    tab = open_tab(token, cookie, st.context.locale or "", may_present, seat)
    with tab.active():
        tab.damaged = address.read(query, fragment)
    return tab
