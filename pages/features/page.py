"""More than one input: the breast cancer table, or the visitor's own."""

import streamlit as st

from pages import lesson
from pages.features import choosing
from pages.features.steps import STEPS, caveats
from pages.state import settings
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.components import show

with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    if not lesson.is_presenting():
        controls.switch(settings.FEATURES_PENALTY, "features.penalise")
        choosing.upload_box()
lesson.show_lead()
files.status("table")

if step in ("picture", "weights", "ratios", "scores") or not lesson.is_presenting():
    choosing.choose_columns()
fitted, names = choosing.fit_chosen()
show("caveats", caveats(fitted, names))
with st.container(key="own-news" if current_visitor().table.result else "bad-news"):
    STEPS[step](fitted, names)
show("footnote", choosing.describe(fitted))
