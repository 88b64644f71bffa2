"""Answer, check, then reveal the worked solution."""

from functools import partial

import streamlit as st

from logit_core.drawing.markup import tag
from pages import lesson
from pages.exercises import choices, sums
from pages.exercises.marking import solution_switch, verdict
from pages.state import settings
from pages.ui import controls
from pages.ui.components import show
from pages.ui.words import t

with st.container(horizontal=True):
    number = lesson.choose_step()
digits = tag("small", t("exercises.digits")) if number in sums.EXERCISES else None
show("question", tag("p.question", t(f"exercises.questions.{number}"), " ", digits))
draws = settings.DRAWS.get(number)
draw = int(draws.get()) if draws else 0
exercise = (sums.EXERCISES | choices.EXERCISES)[number](draw)

with st.container(horizontal=True, vertical_alignment="center", key="checking"):
    controls.button("check", t("exercises.check"), partial(exercise.check, number), type="primary")
    is_revealed = solution_switch(f"{number}-{draw}")
    if draws:
        controls.button("again", t("exercises.again"), partial(draws.set, draw + 1))
    show("marks", verdict(exercise))
if is_revealed:
    exercise.solution()
elif exercise.picture:
    exercise.picture()
