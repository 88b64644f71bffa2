"""What a penalty does."""

from functools import lru_cache

import streamlit as st

from logit_core.arrays import Floats
from logit_core.drawing.charts.base import Panel, line
from logit_core.drawing.digits import fixed, formula
from logit_core.drawing.markup import NOTHING, fact, facts, join, note
from logit_core.lessons.curve import Line
from logit_core.lessons.learning import penalised_path
from logit_core.lessons.what_ifs import no_overlap
from logit_core.regression.objective import Penalty
from logit_core.tables.typed import Rows
from pages.learning import figures
from pages.state import settings
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import board
from pages.ui.exam_board import usable_exam
from pages.ui.points import fitted
from pages.ui.words import t


@lru_cache(maxsize=64)
def _path(rows: Rows, penalty: Penalty) -> Floats:
    curve = fitted(rows)[1]
    return penalised_path(curve.x, curve.y, penalty)


def penalties() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="run-controls"):
        kind = controls.menu(settings.CURVE_PENALTY, "recipe.penalty")
        strength = controls.menu(settings.STRENGTH, "learning.strength")
        is_separable = controls.switch(settings.SEPARABLE, "learning.separable")
    rows, warning = (
        (no_overlap(settings.EXAM.default), NOTHING) if is_separable else usable_exam(needs_fit=False)
    )
    curve, penalty = fitted(rows)[1], Penalty.of_kind(kind, strength)
    paths = _path(rows, Penalty()), _path(rows, penalty)
    free, held = (Line(slope=path[-1, 1], intercept=path[-1, 0]) for path in paths)
    span = draw.span_of(curve)
    lines = [
        line(*end.outline(*draw.x_range(span)), style) for end, style in ((free, "ghost"), (held, "curve"))
    ]
    panels = [
        Panel(draw.frame("exam", span), t("exam.chart"), draw.point_marks(curve, "exam"), lines),
        figures.growth_panel(*(path[:, 1] for path in paths)),
    ]
    size = f"|{fixed(held.slope)}|" if kind == "l1" else f"{fixed(held.slope)}² / 2"
    above = facts(
        fact(t("learning.free"), f"σ({formula(free, t('exam.x'), 3)})"),
        fact(t("learning.held"), f"σ({formula(held, t('exam.x'), 3)})"),
        fact(t("learning.added"), f"{strength:g} × {size} = {fixed(penalty.value(paths[1][-1, 1:]), 4)}"),
    )
    lesson = "holds" if curve.gap else "shrinks"
    if kind == "l1" and held.slope == 0 and free.slope != 0:
        lesson = "zero"
    if curve.line and abs(free.slope - curve.line.slope) > 0.02 * abs(curve.line.slope) + 1e-9:
        warning = note(t("learning.too_slow", steps=len(paths[0]) - 1), "warning")
    board("penalty", panels, above=above, below=join(warning, note(t(f"learning.penalty_{lesson}"))))
