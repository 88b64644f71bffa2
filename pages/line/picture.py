"""Both models of the tumours on one chart, each with its cut and its mistakes."""

from markupsafe import Markup

from logit_core.drawing.charts.base import Panel, axis, figure, level, line, mark, region
from logit_core.drawing.markup import caption, fact, facts, join, tag
from logit_core.evaluation import Predictions
from logit_core.lessons.curve import Line, least_squares
from logit_core.lessons.what_ifs import without_huge_tumours
from logit_core.tables.typed import read_points
from pages.state import settings
from pages.state.visitor import Json
from pages.ui.charts import curve as draw
from pages.ui.components import board, instant
from pages.ui.exam_board import class_legend, shape_note
from pages.ui.points import PointTable, fitted
from pages.ui.table import fault_note
from pages.ui.words import t

TABLES = {
    "overlap": PointTable(settings.TUMOURS, read_points, "line", least_span=9),
    "huge": PointTable(settings.TUMOURS_WITH_HUGE, read_points, "line", least_span=9),
    "apart": PointTable(settings.TUMOURS_APART, read_points, "line", least_span=9),
}
HEIGHTS = (-0.22, 1.22)


@instant
def picture(tumours: PointTable, has_curve: bool, has_table: bool) -> None:
    (points, curve), span = tumours.fitted(), tumours.span()
    previous = tumours.previous_curve() or fitted(without_huge_tumours(tumours.stored.get()))[1]
    before, now = (least_squares(each.x, each.y) for each in (previous, curve))
    ends = draw.x_range(span)
    lines = [region(ends, (1, HEIGHTS[1]), "outside"), region(ends, (HEIGHTS[0], 0), "outside")]
    marks, differ, keys = _no_probability(now, span), None, {}
    below = fault_note(points.faults)

    guesses = Predictions(curve.y, now.at(curve.x)) if now else curve.predictions
    summary = _summary("straight", _cut(before), _cut(now), guesses)
    if before and before != now:
        lines.append(line(ends, before.at(ends), "ghost"))
        keys["ghost"] = t("line.before")
    if now:
        lines += [line(ends, now.at(ends), "curve straight"), *_cut_line(_cut(now), "straight")]
    if has_curve:
        if curve.gap:
            lines.append(region((curve.gap.low, curve.gap.high), HEIGHTS, "gap"))
        lines += [draw.outline(curve, span), *_cut_line(curve.boundary, "logistic")]
        summary += _summary("logistic", previous.boundary, curve.boundary, curve.predictions)
        differ = guesses.called() != curve.predictions.called()
        keys["wrong"] = t("line.differ")
        below += shape_note(curve, "line", span)

    marks += draw.point_marks(curve, "line", differ, points.rows, ring=t("line.differ"))
    up = axis(t("line.output"), HEIGHTS, tickvals=[0, 0.5, 1])
    chart = figure(axis(t("line.axis"), ends), up, shapes=[level(0.5)])
    board(
        "line",
        [Panel(chart, t("line.title"), marks, lines, draw.gestures(span))],
        above=facts(summary, None if has_table else tumours.undo_button(), class_legend("line", **keys)),
        below=join(below, caption(t("line.made_up"))),
        on_event=tumours.on_gesture,
    )


def _cut(model: Line | None) -> float | None:
    return model.reaches(0.5) if model else None


def _cut_line(cut: float | None, style: str) -> list[Json]:
    return [] if cut is None else [line([cut, cut], [HEIGHTS[0], 0.5], f"guide {style}")]


def _summary(name: str, before: float | None, now: float | None, guesses: Predictions) -> Markup:
    mistakes = t("line.mistakes", count=int(guesses.wrong().sum()))
    return tag(
        f"div.{name}", fact(t(f"line.{name}"), t("line.cut", cut=draw.cut_change(before, now)), mistakes)
    )


def _no_probability(model: Line | None, span: float) -> list[Json]:
    """Labels where the line leaves 0 to 1."""
    labels = []
    for bound, words, style, height in ((0, "below", "", -0.14), (1, "above", " leftward", 1.14)):
        size = model.reaches(bound) if model else None
        if size is not None and 0 <= size <= span:
            labels.append(mark(size, height, f"label muted{style}", t(f"line.{words}")))
    return labels
