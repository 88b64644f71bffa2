"""Moving through the lesson: Back, Next, the clicker's keys, the progress mark, and where a talk begins."""

from logit_core.drawing.markup import join, tag
from pages import lesson
from pages.lesson import SLIDES, Slide
from pages.state import settings
from pages.state.room import ROOM
from pages.state.visitor import Json, current_tab, is_presenter
from pages.ui.components import mount
from pages.ui.words import t


def clicker() -> None:
    turns = [
        tag("button", t(f"shell.{way}"), data_turn=way, disabled=None if _neighbour(way) else "")
        for way in ("previous", "next")
    ]
    if lesson.is_presenting():
        reached = SLIDES[: SLIDES.index(lesson.current()) + 1]
        talk = lesson.talk_of(lesson.current().step.lecture)
        done = len(set(talk) & set(reached))
        bar = tag("i.travelled", style=f"width:{done / len(talk):.1%}")
        turns.insert(1, join(tag("span.place", f"{done} / {len(talk)}"), bar))
    mount("clicker", "clicker", {"html": join(turns), "hasKeys": lesson.is_presenting()}, _turn)


def arrive(page: str) -> None:
    """The browser shows this page. A talk that jumps to it goes on where it left off, or begins it."""
    tab, slides = current_tab(), lesson.slides_of(page)
    has_work = bool(tab.settings.keys() - {settings.LANGUAGE.name, settings.PRESENTING.name})
    is_saved_link = not tab.page and has_work  # it shows what it was saved with
    is_new = tab.page != page and not is_saved_link
    tab.page, tab.is_turning = page, False
    if is_new and lesson.is_presenting():
        lesson.go_to(slides[tab.left_at.get(page, 0)])
    elif is_new:
        settings.PART.reset()
    if lesson.is_presenting():
        tab.left_at[page] = slides.index(lesson.current())


def set_presenting(is_on: bool) -> None:
    """A talk goes on where it was left. A new one begins with the chosen step, or else with the page."""
    settings.PRESENTING.set(is_on)
    if is_on and not settings.PART.get():
        tab, step = current_tab(), lesson.STEPS.get(current_tab().page)
        chosen = step.get() if step and step.name in tab.settings else None
        lesson.go_to(lesson.slides_of(tab.page, chosen)[0])


def _neighbour(way: str) -> Slide | None:
    place = SLIDES.index(lesson.current())
    ahead = SLIDES[place + 1 :] if way == "next" else reversed(SLIDES[:place])
    return next(filter(_is_a_stop, ahead), None)


def _is_a_stop(slide: Slide) -> bool:
    """A talk leaves out the asides. Without Present, a step has one stop, which shows it whole."""
    if slide.page == lesson.ROOM.name:
        return bool(slide.step.before) and ROOM.is_open and is_presenter() and lesson.is_presenting()
    if lesson.is_presenting():
        return slide.step.is_in_talk
    return slide.part == slide.step.parts


def _turn(event: Json) -> None:
    here = lesson.current()
    asked = ROOM.rounds.get(here.step.name) if here.step.before and _is_a_stop(here) else None
    if event["value"] == "next" and asked and asked.by_member and not asked.is_revealed:
        ROOM.set_revealed(asked, True)
    elif slide := _neighbour(event["value"]):
        lesson.go_to(slide)
        current_tab().screen.parts = []  # they belong to the slide that is leaving
        _close_panels()


def _close_panels() -> None:
    """What was opened on one slide must not cover another, or give its answer away."""
    for setting in (settings.TERM, settings.ROW_TERM, settings.FAILURE, settings.THREE_TERM):
        setting.reset()
    settings.REVEALED.set("")
