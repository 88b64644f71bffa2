"""Both models of the tumours, each with its cut and its mistakes."""

from markupsafe import Markup

from logit_core.evaluation import Predictions
from logit_core.lessons.curve import Curve, least_squares
from logit_core.regression.sigmoid import classify
from logit_core.tables.typed import read_points
from pages.state import settings
from pages.state.visitor import Json
from pages.ui.charts import curve as draw
from pages.ui.charts.base import Panel, axis, figure, level, line, mark, region
from pages.ui.components import board, instant
from pages.ui.digits import formula
from pages.ui.exam_board import class_legend, shape_note
from pages.ui.markup import fact, facts, join
from pages.ui.points import PointTable
from pages.ui.table import fault_note
from pages.ui.words import listed, t

TUMOURS = PointTable(settings.TUMOURS, read_points, "line", least_span=26)
HEIGHTS = (-0.4, 1.4)


def view(
    name: str, equation: str, cuts: list[float | None], guesses: Predictions, lines: list[Json]
) -> tuple[Markup, Panel]:
    """One model's summary and chart. `cuts` is where it cut before the last edit, and where it cuts now."""
    points, curve = TUMOURS.fitted()
    missed, alarms = (curve.x[guesses.wrong() & (curve.y == label)] for label in (1, 0))
    mistakes = " ".join(
        t(f"line.{kind}", sizes=listed([f"{size:g}" for size in sizes], 4))
        for kind, sizes in (("missed", missed), ("alarms", alarms))
        if len(sizes)
    )
    title, change = t(f"line.{name}"), draw.cut_change(*cuts)
    summary = fact(f"{title} · {equation}", t("line.cut", cut=change), mistakes or t("line.all_right"))

    across, up = (
        axis(t("line.axis"), draw.x_range(TUMOURS.span())),
        axis(title, HEIGHTS, tickvals=[0, 0.5, 1]),
    )
    marks = draw.point_marks(curve, "line", guesses.wrong(), points.rows, stack_step=0.16)
    return summary, Panel(
        figure(across, up, shapes=[level(0.5)]), title, marks, lines, draw.gestures(TUMOURS.span())
    )


def straight_view(curve: Curve, previous: Curve | None, span: float) -> tuple[Markup, Panel]:
    ends, now = draw.x_range(span), least_squares(curve.x, curve.y)
    before = least_squares(previous.x, previous.y) if previous else None
    lines = [region(ends, (1, HEIGHTS[1]), "outside"), region(ends, (HEIGHTS[0], 0), "outside")]
    if now is None:
        return view("least_squares", t("line.no_line"), [None, None], curve.predictions, lines)
    lines += [line(ends, before.at(ends), "ghost")] if before else []
    lines += draw.decision_regions(now.reaches(0.5), classify(now.at(ends)).tolist(), span, (0, 1))
    lines.append(line(ends, now.at(ends), "curve"))
    cuts, guesses = [(before or now).reaches(0.5), now.reaches(0.5)], Predictions(curve.y, now.at(curve.x))
    summary, panel = view("least_squares", f"y = {formula(now, t('line.x'), 3)}", cuts, guesses, lines)
    for bound, words, shift, height in ((0, "below", 0, -0.24), (1, "above", 0.06 * span, 1.22)):
        if (size := now.reaches(bound)) is not None and ends[0] <= size <= ends[1]:
            text = t(f"line.{words}", size=draw.cut_text(size))
            panel.marks.append(mark(size + shift, height, "label muted", text))
    return summary, panel


def logistic_view(curve: Curve, previous: Curve | None, span: float) -> tuple[Markup, Panel]:
    lines = [line(*previous.outline(*draw.x_range(span)), "ghost")] if previous else []
    lines += draw.curve_lines(curve, span, HEIGHTS)
    equation = f"σ({formula(curve.line, t('line.x'), 3)})" if curve.line else t("line.limit")
    return view(
        "logistic", equation, [(previous or curve).boundary, curve.boundary], curve.predictions, lines
    )


@instant
def picture() -> None:
    points, curve = TUMOURS.fitted()
    views = [each(curve, TUMOURS.previous_curve(), TUMOURS.span()) for each in (straight_view, logistic_view)]
    summaries, panels = zip(*views, strict=True)
    above = facts(*summaries, class_legend("line", wrong=t("common.wrong")))
    below = join(fault_note(points.faults), shape_note(curve, "line", TUMOURS.span()))
    board("line", panels, above=above, below=below, on_event=TUMOURS.on_gesture)
