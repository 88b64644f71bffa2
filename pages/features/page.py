"""More than one input: the breast cancer table, or the visitor's own."""

import streamlit as st

from logit_core.drawing.audit import caveats
from pages import lesson
from pages.features import choosing
from pages.features.handing_in import hand_in_table
from pages.features.steps import STEPS
from pages.state import settings
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.components import show

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    step = lesson.choose_step()
    if not lesson.is_presenting():
        controls.switch(settings.FEATURES_PENALTY, "features.penalise")
        choosing.upload_box()
lesson.show_lead()
files.status("table")

if step in ("picture", "weights", "ratios", "scores") or not lesson.is_presenting():
    choosing.choose_columns()
fitted = choosing.fit_chosen()
if not lesson.is_presenting():
    with toolbar:
        hand_in_table(fitted)
show("caveats", caveats(fitted))
with st.container(key="own-news" if current_visitor().table.result else "bad-news"):
    STEPS[step](fitted)
show("footnote", choosing.describe(fitted))
