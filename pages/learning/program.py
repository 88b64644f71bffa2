"""The same descent as a program that anyone can run."""

from functools import lru_cache

import streamlit as st

from logit_core.drawing.digits import formula
from logit_core.drawing.markup import fact, facts, tag
from logit_core.lessons.program import Program, descent_program
from logit_core.tables.typed import Rows
from pages.state import settings
from pages.ui import controls
from pages.ui.components import show
from pages.ui.exam_board import usable_exam
from pages.ui.points import fitted
from pages.ui.words import t


def program() -> None:
    with st.container(horizontal=True, key="run-controls"):
        steps = controls.menu(settings.PROGRAM_STEPS, "sentence.training")
    rows, warning = usable_exam(needs_fit=False)
    written = _written(rows, steps)
    with st.container(key="program"):
        st.code(written.source, language="python", line_numbers=True, wrap_lines=True)
    model = f"σ({formula(written.line, t('exam.x'))})"
    output = fact(t("learning.prints"), tag("samp", written.output))
    show("output", facts(output, fact(t("exam.probability"), model)), warning)


@lru_cache(maxsize=32)
def _written(rows: Rows, steps: int) -> Program:
    curve = fitted(rows)[1]
    return descent_program(curve.x, curve.y, steps)
