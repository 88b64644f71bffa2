"""Why not a straight line? Least squares and logistic regression on the same tumours."""

import streamlit as st

from logit_core.lessons.what_ifs import far_zero, huge_tumours
from pages import lesson
from pages.line.picture import TABLES, picture
from pages.ui.components import instant

with st.container(horizontal=True):
    tumours = TABLES[lesson.choose_step()]
lesson.show_lead()

slide, has_table = lesson.current(), not lesson.is_presenting()
has_curve = slide.part == slide.step.parts
with st.container(key="bad-news"):
    main, *aside = st.columns([4, 1] if has_table else 1)
    with main:
        if has_curve:
            tumours.draw_what_ifs({"huge": huge_tumours, "outlier": far_zero})
        picture(tumours, has_curve, has_table)
    if has_table:
        with aside[0]:
            instant(tumours.draw)()
