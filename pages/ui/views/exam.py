"""The exam model in words and numbers."""

import numpy as np
from markupsafe import Markup

from logit_core.lessons.curve import Curve
from logit_core.regression.sigmoid import log_loss, odds
from logit_core.tables.typed import Points, Rows
from pages.ui import settings
from pages.ui.components import Panel, board
from pages.ui.digits import brief, chance, fixed, formula
from pages.ui.editor import fault_note
from pages.ui.figures import curve as draw
from pages.ui.figures.base import PROBABILITY_RANGE, line, mark, pointer
from pages.ui.markup import NOTHING, fact, facts, join, note, tag, verdict
from pages.ui.points import STUDENTS, fitted
from pages.ui.session import Handler
from pages.ui.words import t


def exam_board(
    key: str,
    points: Points,
    curve: Curve,
    previous: Curve | None,
    span: float,
    on_gesture: Handler | None = None,
) -> None:
    """With `on_gesture`, the points can be edited, and the probe and the extras appear."""
    extras = settings.EXAM_EXTRAS.get() if on_gesture else ()
    losses = log_loss(curve.line.at(curve.x), curve.y) if curve.line and "loss" in extras else None
    lines = draw.band(curve, span) if "band" in extras else []
    if previous:
        lines.append(line(*previous.outline(*draw.x_range(span)), "ghost"))
    if losses is not None:
        lines += draw.stems(curve, curve.probability(curve.x).tolist())
    lines += draw.curve_lines(curve, span)
    texts = None if losses is None else [fixed(loss, 2) for loss in losses]
    marks = draw.point_marks(
        curve, "exam", curve.predictions.wrong(), points.rows if on_gesture else None, texts
    )
    if curve.boundary is not None:
        marks.append(
            mark(
                curve.boundary,
                0.2 if curve.shape == "falling" else 0.72,
                "label leftward",
                t("exam.hours", value=draw.cut_text(curve.boundary)),
            )
        )

    below = join(fault_note(points.faults), shape_note(curve, "exam"))
    if on_gesture and len(curve.x):
        hours = settings.PROBE.get()
        p = float(curve.probability(hours))
        lines += pointer(hours, p, (draw.x_range(span)[0], PROBABILITY_RANGE[0])) if hours <= span else []
        marks.append(mark(hours, p, "probe"))
        below = join(below, _statistics(curve, extras), _probe(curve, hours))
    gestures = draw.gestures(STUDENTS.step()) if on_gesture else None
    panel = Panel(draw.frame("exam", span), t("exam.chart"), marks, lines, gestures)
    board(key, [panel], above=_headline(curve, previous), below=below, on_event=on_gesture)


def shape_note(curve: Curve, words: str) -> Markup:
    if curve.shape == "rising":
        return NOTHING
    ends = {"low": f"{curve.gap.low:g}", "high": f"{curve.gap.high:g}"} if curve.gap else {}
    return note(t(f"{words}.shapes.{curve.shape}", **ends))


def usable_exam(needs_fit: bool) -> tuple[Rows, Markup]:
    """The exam table as edited. If that cannot serve, the lesson's own, and a note that says so."""
    curve = STUDENTS.fitted()[1]
    if curve.fit or (curve.gap and not needs_fit):
        return settings.EXAM.get(), NOTHING
    return settings.EXAM.default, note(t("exam.fallback"), "warning")


def usable_curve(needs_fit: bool = True) -> tuple[Curve, Markup]:
    rows, warning = usable_exam(needs_fit)
    return fitted(rows)[1], warning


def legend(words: str, *more: tuple[str, str]) -> Markup:
    entries = [("one", t(f"{words}.class_1")), ("zero", t(f"{words}.class_0")), *more]
    return tag("div.legend", (tag("span", tag(f"i.{style}"), name) for style, name in entries))


def _headline(curve: Curve, previous: Curve | None) -> Markup:
    cut = draw.cut_text(curve.boundary)
    if previous and draw.cut_text(previous.boundary) != cut:
        cut = f"{draw.cut_text(previous.boundary)} → {cut}"
    model = f"σ({formula(curve.line, t('exam.x'))})" if curve.line else t("exam.no_fit")
    right = curve.predictions.confusion().right
    return facts(
        fact(t("exam.probability"), model),
        fact(t("exam.boundary"), cut if cut.endswith("—") else t("exam.hours", value=cut)),
        fact(t("exam.right"), t("common.out_of", part=right, whole=len(curve.x))),
        legend("exam", ("wrong", t("common.wrong")), *([("ghost", t("exam.before"))] if previous else [])),
    )


def _probe(curve: Curve, hours: float) -> Markup:
    p = float(curve.probability(hours))
    if curve.line:
        z = float(curve.line.at(hours))
        working = f"σ({formula(curve.line, f'{hours:g}')}) = σ({fixed(z)}) {chance(p)}"
        working += f" · {t('common.odds')} {brief(float(odds(z)))}"
    else:
        working = t("exam.limit", hours=f"{hours:g}", p=fixed(p))
    names = t("exam.verdicts.zero"), t("exam.verdicts.one")
    return tag("p.formula", working, " → ", verdict(p, names, t("common.even")))


def _statistics(curve: Curve, extras: tuple[str, ...]) -> Markup:
    best, parts = curve.fit, []
    if best is None:
        return note(t("exam.no_statistics")) if extras else NOTHING
    if "loss" in extras:
        mean = -best.log_likelihood / len(curve.x)
        parts.append(t("exam.loss", mean=fixed(mean, 4), total=fixed(best.log_likelihood, 4)))
    if "band" in extras:
        low, high = np.ravel(best.interval([settings.PROBE.get()]))
        parts.append(
            t("exam.band", hours=f"{settings.PROBE.get():g}", low=fixed(low, 2), high=fixed(high, 2))
        )
    if "errors" in extras:
        ratio, low, high = (fixed(value, 2) for value in best.odds_ratios[0])
        slope, intercept = fixed(best.standard_errors[0], 4), fixed(best.intercept_error, 4)
        parts.append(t("exam.errors", slope=slope, intercept=intercept, ratio=ratio, low=low, high=high))
    return tag("p.small", " ".join(parts)) if parts else NOTHING
