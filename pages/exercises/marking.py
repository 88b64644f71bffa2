"""Boxes to answer in, and their marks. A mark belongs to the answer that was checked, and goes with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from markupsafe import Markup

from logit_core.drawing.markup import NOTHING, note
from logit_core.drawing.words import listed
from logit_core.lessons.exercises import is_close, read_answer
from pages.state import settings
from pages.state.room import ROOM
from pages.state.setting import Answer
from pages.ui import controls
from pages.ui.words import t


@dataclass(frozen=True)
class Mark:
    label: str
    answer: Answer[Any]
    is_right: bool


@dataclass(frozen=True)
class Exercise:
    marks: list[Mark]
    solution: Callable[[], None]
    picture: Callable[[], None] | None = None  # stands where the solution will

    def check(self, name: str) -> None:
        for mark in self.marks:
            _as_checked(mark.answer).set([mark.answer.get()])
        ROOM.note_exercise(name, sum(bool(mark.is_right) for mark in self.marks), len(self.marks))


def verdict(exercise: Exercise) -> Markup:
    if not all(_is_checked(mark.answer) for mark in exercise.marks):
        return NOTHING
    wrong = [mark.label for mark in exercise.marks if not mark.is_right]
    if not wrong:
        return note(t("exercises.all_right"), "good")
    score = {"right": len(exercise.marks) - len(wrong), "all": len(exercise.marks)}
    return note(t("exercises.not_yet", **score, wrong=listed(wrong, 1)), "warning")


def solution_switch(task: str) -> bool:
    is_open = settings.REVEALED.get() == task
    link = controls.tied(
        f"reveal-{task}", is_open, lambda is_on: settings.REVEALED.set(task if is_on else "")
    )
    st.toggle(t("exercises.reveal"), **link)
    return is_open


def number_box(key: str, label: str, right: float, is_probability: bool = False) -> Mark:
    answer = Answer[str | None](f"answer-{key}", None)
    given = read_answer(answer.get() or "")
    is_right = is_close(given, right) and (0 <= given <= 1 or not is_probability)
    grade = "right" if is_right else "wrong"
    controls.text_box(answer, label, is_short=True, grade=grade if _is_checked(answer) else "")
    return Mark(label, answer, is_right)


def choice_box(key: str, label: str, options: list[str], right: int) -> Mark:
    answer = Answer[int | None](f"answer-{key}", None)
    link = controls.tied(answer.name, answer.get(), answer.set)
    st.radio(label, range(len(options)), index=None, format_func=options.__getitem__, horizontal=True, **link)
    return Mark(label, answer, answer.get() == right)


def _as_checked(answer: Answer[Any]) -> Answer[list[object]]:
    """Empty until Check is pressed."""
    return Answer(f"checked-{answer.name}", [])


def _is_checked(answer: Answer[Any]) -> bool:
    return _as_checked(answer).get() == [answer.get()]
