"""Paint points on a plane, and see which boundaries a weighted sum can draw."""

import streamlit as st

from pages import lesson
from pages.playground.picture import playground

with st.container(horizontal=True):
    step = lesson.choose_step()
lesson.show_lead()
playground(step, lesson.current().part)
