"""The sigmoid, and probability, odds and log-odds: three ways to say one thing."""

import streamlit as st

from pages import lesson
from pages.odds.steps import STEPS

with st.container(horizontal=True):
    step = lesson.choose_step()
lesson.show_lead()
STEPS[step]()
