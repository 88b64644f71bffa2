"""The course, in teaching order. The tabs, Back, Next and each page's steps come from here."""

from dataclasses import dataclass
from typing import Any

from pages.state.setting import Setting, choice
from pages.state.visitor import current_tab
from pages.ui import controls
from pages.ui.components import show
from pages.ui.markup import prose
from pages.ui.words import t


@dataclass(frozen=True)
class Page:
    name: str  # of its folder, its address and its section of words
    step: Setting[Any] | None = None


LESSON = (
    Page("exam"),
    Page("line"),
    Page("odds", choice("odds", ("views", "hand", "convert", "links"))),
    Page("learning", choice("learning", ("hand", "descent", "newton", "penalty"))),
    Page("features", choice("features", ("picture", "neuron", "weights", "threshold"))),
    Page("sentence", choice("sentence", ("try", "fails"))),
    Page("clouds", choice("clouds", ("clouds", "bars", "histogram"))),
    Page("recipes", choice("recipes", ("compare", "scores", "mistakes", "tfidf", "sparsity"))),
    Page("upload"),
    Page("exercises", choice("exercise", (1, 2, 3, 4, 5))),
)
STEPS = {page.name: page.step for page in LESSON if page.step}


def choose_step() -> Any:
    page = current_tab().screen.page
    return controls.segments(STEPS[page], f"{page}.steps")


def show_lead() -> None:
    """The sentence that says what the page, or its current step, is about."""
    page = current_tab().screen.page
    show("lead", prose(t(f"{page}.leads.{STEPS[page].get()}" if page in STEPS else f"{page}.lead")))
