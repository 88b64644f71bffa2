"""The course, in teaching order. The tabs, the talk, its keys and the teaching guide all come from here."""

from dataclasses import dataclass

import streamlit as st

from logit_core.drawing.markup import prose
from pages.state import settings
from pages.state.setting import choice
from pages.state.visitor import current_tab
from pages.ui import controls
from pages.ui.components import show
from pages.ui.words import t


@dataclass(frozen=True)
class Step:
    name: str
    parts: int = 1  # Present unfolds it in this many slides. Otherwise it is shown whole, as on the last
    is_in_talk: bool = True
    lecture: int = 1
    before: tuple[str, str, int] | None = None  # for an activity of the room: a slide's page, step and part


@dataclass(frozen=True)
class Page:
    name: str  # of its folder, its address and its section of words
    steps: tuple[Step, ...]
    opens: str = ""  # the step that its bare address shows, if not the first
    parameter: str = ""  # what a link calls its step, if not by the page's name


@dataclass(frozen=True)
class Slide:
    page: str
    step: Step
    part: int


def _aside(name: str) -> Step:
    return Step(name, is_in_talk=False)


def _second(name: str, parts: int = 1) -> Step:
    return Step(name, parts, lecture=2)


def _activity(name: str, page: str, step: str, part: int = 1, lecture: int = 1) -> Step:
    """The presenter's talk stops at it only while the room is open."""
    return Step(name, is_in_talk=False, lecture=lecture, before=(page, step, part))


def _with_room(slides: list[Slide]) -> list[Slide]:
    def of_room(before: tuple[str, str, int] | None) -> list[Slide]:
        return [Slide(ROOM.name, step, 1) for step in ROOM.steps if step.before == before]

    together = of_room(None)
    for slide in slides:
        together += [*of_room((slide.page, slide.step.name, slide.part)), slide]
    return together


# fmt: off
LESSON = (
    Page("exam", (Step("students", 7),)),
    Page("line", (Step("overlap", 2), Step("huge"), Step("apart"))),
    Page("odds", (
        Step("sigmoid"), Step("hand"), Step("convert"), Step("derive", 4), Step("views"), Step("links"),
    ), opens="views"),
    Page("learning", (
        Step("hand", 2), Step("likelihood", 4), Step("loss", 2), Step("slope"), Step("pulls", 3),
        Step("surface"), Step("descent", 2), Step("code"), Step("penalty"), _aside("newton"),
    )),
    Page("features", (
        Step("picture"), Step("neuron"), Step("threshold"),
        _second("weights"), _second("ratios"), _second("scores"),
    )),
    Page("sentence", (
        Step("matrix"), Step("play"), Step("try", 2), Step("tfidf", 3), Step("fails"),
    ), opens="try"),
    Page("clouds", (Step("clouds"), Step("bars"), Step("histogram"), _second("map"))),
    Page("recipes", (
        Step("terms"), _aside("values"), Step("stop"), _aside("penalty"), Step("sparsity"),
        _aside("scores"), Step("mistakes"), _aside("tfidf"),
    )),
    Page("upload", (Step("file"),)),
    Page("exercises", (*map(Step, "12345678"), _second("9"), _second("10")), parameter="exercise"),
    Page("playground", (
        _second("straight"), _second("xor"), _second("ring"), _second("overfit", 3), _second("chance"),
    )),
    Page("softmax", (
        _second("scores", 3), _second("shift"), _second("two"), _second("pulls"), _second("iris"),
        _second("words"), _second("vectors"),
    )),
)
DESK = _aside("desk")
ROOM = Page("room", (
    _aside("join"),
    _activity("curve", "learning", "hand"),
    _activity("poll_three", "exam", "students", 3),
    _activity("poll_odds", "odds", "convert"),
    _activity("poll_steepest", "learning", "slope"),
    _activity("poll_steps", "learning", "descent"),
    _activity("poll_mistake", "sentence", "matrix"),
    _activity("poll_unknown", "sentence", "try"),
    _activity("poll_ring", "playground", "ring", lecture=2),
    _activity("poll_shift", "softmax", "shift", lecture=2),
    _activity("data", "line", "overlap"),
    _activity("fool", "sentence", "fails"),
    _activity("fool_train", "sentence", "fails"),
    DESK,
))
# fmt: on
_PAGES = {page.name: page for page in LESSON}
LECTURES = {  # the pages that each goes through, in its own order
    1: [page for page in LESSON if page.steps[0].lecture == 1],
    2: [_PAGES[name] for name in ("playground", "softmax", "clouds", "features", "exercises")],
}
SLIDES = _with_room(
    [
        Slide(page.name, step, part)
        for lecture, pages in LECTURES.items()
        for page in pages
        for step in page.steps
        for part in range(1, step.parts + 1)
        if step.lecture == lecture
    ]
)
TALK = [slide for slide in SLIDES if slide.step.is_in_talk]
STEPS = {
    page.name: choice(page.parameter or page.name, [step.name for step in page.steps], page.opens or None)
    for page in (*LESSON, ROOM)
    if len(page.steps) > 1
}


def talk_of(lecture: int) -> list[Slide]:
    return [slide for slide in TALK if slide.step.lecture == lecture]


def is_presenting() -> bool:
    return settings.PRESENTING.get()


def slides_of(page: str, step: str | None = None) -> list[Slide]:
    return [slide for slide in SLIDES if slide.page == page and step in (None, slide.step.name)]


def current() -> Slide:
    page, part = current_tab().page, int(settings.PART.get())
    slides = slides_of(page, STEPS[page].get() if page in STEPS else None)
    return slides[part - 1] if is_presenting() and 1 <= part <= len(slides) else slides[-1]


def go_to(slide: Slide) -> None:
    tab = current_tab()
    if slide.page != tab.page:
        if tab.page in STEPS:
            STEPS[tab.page].reset()  # or the address would collect every page's last step
        tab.page, tab.is_turning = slide.page, True
    if slide.page in STEPS:
        STEPS[slide.page].set(slide.step.name)
    settings.PART.set(slide.part if is_presenting() else 0)


def open_step(name: str) -> None:
    """Of the current page, and whole."""
    go_to(slides_of(current_tab().page, name)[-1])


def choose_step() -> str:
    """In a talk there is nothing to choose: Next leads the way."""
    page = current_tab().page
    if not is_presenting():
        controls.segments(STEPS[page], f"{page}.steps", store=open_step)
        st.space("stretch")
    return STEPS[page].get()


def show_lead() -> None:
    """The paragraph that lets a student follow alone."""
    if not is_presenting():
        show("lead", prose(t(f"{current().page}.leads.{current().step.name}")))


def headline_key(slide: Slide) -> str:
    return f"{slide.page}.headlines.{slide.step.name}" + (f".{slide.part}" if slide.step.parts > 1 else "")
