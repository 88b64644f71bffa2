"""The exam model in words and numbers, for the pages that show it."""

from markupsafe import Markup

from logit_core.drawing.charts.base import Panel, line, mark
from logit_core.drawing.digits import formula
from logit_core.drawing.markup import NOTHING, fact, facts, join, legend, note
from logit_core.lessons.curve import Curve, Line, is_turned_by_far_point
from logit_core.tables.typed import Rows
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import side_by_side
from pages.ui.points import STUDENTS, fitted
from pages.ui.words import t


def exam_panel(curve: Curve, previous: Curve | None, span: float, marks: list[Json]) -> Panel:
    lines = [line(*previous.outline(*draw.x_range(span)), "ghost")] if previous else []
    if curve.boundary is not None:
        label = t("exam.hours", value=draw.cut_text(curve.boundary))
        marks = [
            *marks,
            mark(curve.boundary, 0.2 if curve.shape == "falling" else 0.72, "label leftward", label),
        ]
    return Panel(draw.frame("exam", span), t("exam.chart"), marks, lines + draw.curve_lines(curve, span))


def headline(curve: Curve, previous: Curve | None) -> Markup:
    model = f"σ({formula(curve.line, t('exam.x'))})" if curve.line else t("exam.no_fit")
    keys = {"wrong": t("common.wrong")}
    if previous:
        keys["ghost"] = t("exam.before")
    return facts(
        fact(t("exam.probability"), model), boundary_facts(curve, previous), class_legend("exam", **keys)
    )


def boundary_facts(curve: Curve, previous: Curve | None) -> Markup:
    cut = draw.cut_change((previous or curve).boundary, curve.boundary)
    return join(
        fact(t("exam.boundary"), cut if curve.boundary is None else t("exam.hours", value=cut)),
        fact(
            t("exam.right"), t("common.out_of", part=curve.predictions.confusion().right, whole=len(curve.x))
        ),
    )


def shape_note(curve: Curve, words: str, span: float) -> Markup:
    """Whatever a class would find surprising about the picture."""
    sentences = []
    if is_turned_by_far_point(curve):
        sentences.append(t(f"{words}.shapes.far_point"))
    elif curve.shape != "rising":
        ends = {"low": f"{curve.gap.low:g}", "high": f"{curve.gap.high:g}"} if curve.gap else {}
        sentences.append(t(f"{words}.shapes.{curve.shape}", **ends))
    if curve.boundary is not None and not 0 <= curve.boundary <= span:
        verdict = t(f"{words}.class_{int(curve.predictions.called()[0])}")
        sentences.append(t(f"{words}.shapes.off_chart", cut=draw.cut_text(curve.boundary), verdict=verdict))
    return note(" ".join(sentences)) if sentences else NOTHING


def class_legend(words: str, **more: str) -> Markup:
    return legend(one=t(f"{words}.class_1"), zero=t(f"{words}.class_0"), **more)


def usable_exam(needs_fit: bool) -> tuple[Rows, Markup]:
    """The exam table as edited. If that cannot serve, the lesson's own, and a note that says so."""
    curve = STUDENTS.fitted()[1]
    if curve.fit or (curve.gap and not needs_fit):
        return settings.EXAM.get(), NOTHING
    return settings.EXAM.default, note(t("exam.fallback"), "warning")


def usable_curve(needs_fit: bool = True) -> tuple[Curve, Markup]:
    rows, warning = usable_exam(needs_fit)
    return fitted(rows)[1], warning


def move_score(event: Json) -> None:
    settings.SCORE.set(event["x"])


def hand_sliders() -> Line:
    with side_by_side():
        slope = controls.slider(settings.SLOPE, t("common.slope"), -5, 5, 0.01)
        intercept = controls.slider(settings.INTERCEPT, t("common.intercept"), -12, 12, 0.01)
    return Line(slope, intercept)
