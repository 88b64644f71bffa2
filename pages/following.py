"""The lecturer's screen on the students' phones: the same page, drawn from the lecturer's settings."""

from dataclasses import replace
from importlib.util import find_spec, module_from_spec

import streamlit as st

from logit_core.drawing.markup import note, tag
from logit_core.drawing.words import language
from pages import lesson
from pages.state import settings
from pages.state.room import ROOM, View
from pages.state.visitor import Screen, Tab, Visitor, current_tab, current_visitor
from pages.ui.components import guarded, instant, redraw_parts, show
from pages.ui.words import t


@instant
def lead() -> None:
    """Of the presenter's tabs, the class follows the one that was used last. Being redrawn is no use."""
    tab, view = current_tab(), _own_view()
    before, tab.last_led = tab.last_led, None if lesson.current().step is lesson.DESK else (tab.heard, view)
    is_followed = ROOM.leader == tab.token and ROOM.view == view
    if tab.last_led and not is_followed and (tab.last_led != before or not ROOM.is_led):
        ROOM.show(view)


def follow() -> None:
    view, mirror = _followed(), None
    if view and view.shows_own_file:
        show("own-file", note(t("room.own_file")))
    elif view:
        mirror = _draw(view)
    _keep_up(view, mirror)


def _own_view() -> View:
    own = current_tab().settings | {settings.LANGUAGE.name: language()}
    own.pop(settings.FILES.name, None)
    slide, answers = lesson.current(), dict(current_visitor().answers)
    return View(lesson.SLIDES.index(slide), own, answers, _shows_own_file(), bool(slide.step.before))


def _shows_own_file() -> bool:
    """Such a page is not passed on: the file is the lecturer's alone."""
    slide, visitor = lesson.current(), current_visitor()
    if slide.page == "features":
        return visitor.table.latest is not None
    if slide.page == "upload" or (slide.page == "recipes" and visitor.test.latest):
        return True
    chooses_model = slide.page in ("clouds", "recipes") or slide == lesson.slides_of("sentence", "try")[-1]
    return chooses_model and settings.MODEL.get() == "upload"


def _followed() -> View | None:
    """None where the room's own page has something to show."""
    view = ROOM.view
    return view if ROOM.is_open and lesson.SLIDES[view.place].page != lesson.ROOM.name else None


def _draw(view: View) -> Tab:
    """In a tab of its own, which is then thrown away. So nothing in it can touch the student's work."""
    tab, page = current_tab(), lesson.SLIDES[view.place].page
    guest = Visitor(tab.visitor.asker, answers=dict(view.answers))
    mirror = replace(
        tab, visitor=guest, page=page, settings=dict(view.settings), handlers={}, screen=Screen()
    )
    with st.container(key="following", gap="xsmall"), mirror.active():
        show("headline", tag("h3", t(lesson.headline_key(lesson.current()))))
        with st.container(key=f"page-{page}", gap="xsmall"), guarded("page"):
            _run(page)
    for key in mirror.handlers:
        tab.handlers.pop(key, None)  # left from the student's own visit to that page
    tab.screen.is_waiting |= mirror.screen.is_waiting
    return mirror


def _run(page: str) -> None:
    """Streamlit runs only the page that the address names."""
    script = find_spec(f"pages.{page}.page")
    assert script and script.loader
    script.loader.exec_module(module_from_spec(script))


@instant
def _keep_up(view: View | None, mirror: Tab | None) -> None:
    screen = current_tab().screen
    if mirror and mirror.screen.is_waiting:
        with mirror.active():
            redraw_parts()  # to learn whether its job is done
        screen.is_stale |= mirror.screen.is_stale
    screen.is_stale |= _followed() is not view
