"""More than one input: the breast cancer table, or the visitor's own."""

import streamlit as st

from pages import lesson
from pages.features import choosing
from pages.features.steps import STEPS, caveats
from pages.state import settings
from pages.ui import controls, files
from pages.ui.components import show

with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    st.space("stretch")
    is_penalised = controls.switch(settings.FEATURES_PENALTY, "features.penalise")
    choosing.upload_box()
lesson.show_lead()
files.status("table")

fitted, names = choosing.choose_and_fit(is_penalised)
show("caveats", caveats(fitted, names))
STEPS[step](fitted, names)
