"""How it learns: from the likelihood to its gradient, down the loss, and under a penalty."""

import streamlit as st

from pages import lesson
from pages.learning import gradient, likelihood
from pages.learning.penalty import penalties
from pages.learning.playback import playback
from pages.learning.program import program

with st.container(horizontal=True):
    step = lesson.choose_step()
lesson.show_lead()

part = lesson.current().part
match step:
    case "hand":
        likelihood.by_hand(is_revealed=part == 2)
    case "likelihood":
        likelihood.derive(part)
    case "loss":
        likelihood.costs(has_squares=part == 2)
    case "slope":
        gradient.slope_of_sigmoid()
    case "pulls":
        gradient.derive(part)
    case "surface":
        gradient.surface()
    case "descent":
        playback(is_newton=False, is_revealed=part == 2)
    case "newton":
        playback(is_newton=True, is_revealed=True)
    case "code":
        program()
    case "penalty":
        penalties()
