"""Hours of study and passing an exam: edit the students and watch the curve refit."""

import streamlit as st

from logit_core.lessons.what_ifs import far_zero, lucky_student, no_overlap
from pages import lesson
from pages.exam.picture import picture
from pages.exam.unfolding import PARTS, unfolding
from pages.state import settings
from pages.ui import controls
from pages.ui.components import instant
from pages.ui.points import STUDENTS

part = lesson.current().part
if part <= len(PARTS):
    unfolding(part)
else:
    main, aside = st.columns([4, 1])
    with main:
        lesson.show_lead()
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            STUDENTS.draw_what_ifs({"lucky": lucky_student, "twenty": far_zero, "separable": no_overlap})
            if settings.EXAM_EXTRAS.get() or not lesson.is_presenting():
                controls.extras(settings.EXAM_EXTRAS, "exam.extras")
        picture()
    with aside:
        instant(STUDENTS.draw)()
