"""Why not a straight line? Least squares and logistic regression on the same tumours."""

import streamlit as st

from logit_core.lessons.what_ifs import far_zero, huge_tumours
from pages import lesson
from pages.line.picture import TUMOURS, picture
from pages.ui.components import instant

lesson.show_lead()
main, aside = st.columns([4, 1])
with main:
    picture()
with aside:
    TUMOURS.draw_what_ifs({"huge": huge_tumours, "outlier": far_zero})
    instant(TUMOURS.draw)()
