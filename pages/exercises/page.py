"""Answer, check, then reveal the worked solution."""

from functools import partial

import streamlit as st

from pages import lesson
from pages.exercises.questions import EXERCISES, REDRAWN
from pages.state import settings
from pages.state.setting import Answer
from pages.ui import controls
from pages.ui.components import show
from pages.ui.markup import note, tag
from pages.ui.words import listed, t

number = lesson.choose_step()
draw = int(settings.DRAW.get()) if number in REDRAWN else 0
show("question", tag("p.question", t(f"exercises.questions.{number}")))
exercise = EXERCISES[number](draw)

# The verdict belongs to the answers that were checked, and goes when any of them changes.
given = exercise.answers()
checked = Answer[list[object] | None](f"checked-{number}-{draw}", None)
with st.container(horizontal=True, vertical_alignment="center"):
    controls.button("check", t("exercises.check"), lambda: checked.set(exercise.answers()), type="primary")
    is_revealed = controls.switch(Answer(f"reveal-{number}-{draw}", False), "exercises.reveal")
    if number in REDRAWN:
        controls.button("again", t("exercises.again"), partial(settings.DRAW.set, draw + 1))

if checked.get() == given:
    wrong = [mark.label for mark in exercise.marks if not mark.is_right]
    if wrong:
        score = {"right": len(given) - len(wrong), "all": len(given)}
        show("marks", note(t("exercises.not_yet", **score, wrong=listed(wrong, 3)), "warning"))
    else:
        show("marks", note(t("exercises.all_right"), "good"))
if is_revealed:
    exercise.solution()
