"""What makes a curve good: the likelihood, its logarithm, and the loss."""

import numpy as np

from logit_core.drawing.charts.base import Panel, axis, figure, line, mark
from logit_core.drawing.digits import brief, fixed
from logit_core.drawing.markup import CLASS_STYLES, fact, facts, join, note, tag
from logit_core.lessons.curve import Curve, Line
from logit_core.lessons.learning import likelihood, log_cost, squared_cost
from logit_core.regression.sigmoid import sigmoid
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import board, instant
from pages.ui.derivation import derivation
from pages.ui.exam_board import class_legend, hand_sliders, usable_curve
from pages.ui.words import t

_CLOSE = 0.02  # in log-likelihood
_HIGHEST_LOSS = 5


@instant
def by_hand(is_revealed: bool) -> None:
    yours, (curve, warning) = hand_sliders(), usable_curve()
    assert curve.line
    score, best = (likelihood(model, curve.x, curve.y) for model in (yours, curve.line))
    panel, keys = _sticks(curve, yours, labelled=range(len(curve.x))), {}
    summary = fact(t("learning.yours"), brief(score.product))
    if is_revealed:
        panel.lines.insert(0, line(*curve.outline(*draw.x_range(draw.span_of(curve))), "ghost"))
        summary += fact(t("learning.to_beat"), brief(best.product))
        keys["ghost"] = t("learning.best")
    product = _abridged([_share(p) for p in score.shares], " × ", 7)
    praise = note(t("learning.close"), "good") if is_revealed and best.log - score.log < _CLOSE else None
    below = join(warning, tag("p.formula", f"L = {product} = {brief(score.product)}"), praise)
    board("hand", [panel], above=facts(summary, class_legend("exam", **keys)), below=below)


@instant
def derive(shown: int) -> None:
    yours, (curve, warning) = hand_sliders(), usable_curve(needs_fit=False)
    score, row = likelihood(yours, curve.x, curve.y), example_row(curve)
    z, y = float(yours.at(curve.x[row])), int(curve.y[row])
    h, rest, share = (brief(float(p), 2) for p in (sigmoid(z), sigmoid(-z), score.shares[row]))
    product = _abridged([brief(p, 2) for p in score.shares], " × ", 3)
    logs = _abridged([f"−{fixed(loss, 2)}" for loss in score.losses], " ", 3)
    lines = [
        (
            "p = h^{y} (1 − h)^{1 − y}",
            f"{student(curve, row)} ({h})^{{{y}}} × ({rest})^{{{1 - y}}} = {share}",
        ),
        ("L = p_{1} × p_{2} × … × p_{n}", f"{product} = {brief(score.product)}"),
        ("ln L = ln p_{1} + ln p_{2} + … + ln p_{n}", f"{logs} = {fixed(score.log)}"),
        ("J = −ln L / n", f"{fixed(-score.log)} / {len(curve.x)} = {fixed(score.mean_loss)}"),
    ]
    above = derivation("learning.likelihood_lines", lines, shown)
    board("derivation", [_sticks(curve, yours, labelled=range(row, row + 1))], above=above, below=warning)


@instant
def costs(has_squares: bool) -> None:
    p = controls.slider(settings.SHARE, t("learning.share"), 0.01, 1, 0.01)
    curve, warning = usable_curve(needs_fit=False)
    score = likelihood(Line(settings.SLOPE.get(), settings.INTERCEPT.get()), curve.x, curve.y)
    marks = [
        mark(share, loss, f"point small {CLASS_STYLES[y]}")
        for share, loss, y in zip(score.shares, score.losses, curve.y, strict=True)
    ]
    x, lines, summary = np.geomspace(0.005, 1, 120), [], []
    kinds = {"logistic": log_cost, "straight": squared_cost} if has_squares else {"logistic": log_cost}
    for style, cost in kinds.items():
        lines.append(line(x, cost(x).loss, f"curve {style}"))
        marks.append(mark(p, float(cost(p).loss), f"probe {style}", id=style, title=t("learning.share")))
        pull = t("learning.pull", pull=brief(float(cost(p).pull), 2)) if has_squares else None
        summary.append(
            tag(f"div.{style}", fact(t(f"learning.costs.{style}"), fixed(float(cost(p).loss), 2), pull))
        )
    chart = figure(axis(t("learning.share"), (-0.02, 1.02)), axis(t("learning.cost"), (-0.25, _HIGHEST_LOSS)))
    above = facts(*summary, class_legend("exam"))
    panel = Panel(chart, t("learning.cost"), marks, lines, {"step": 0.01, "lowest": 0.01, "highest": 1})
    board("costs", [panel], above=above, below=warning, on_event=lambda event: settings.SHARE.set(event["x"]))


def example_row(curve: Curve) -> int:
    """The student whose numbers are put in: the one nearest to the probe."""
    return int(np.abs(curve.x - settings.PROBE.get()).argmin())


def student(curve: Curve, row: int) -> str:
    return t("learning.student", hours=f"{curve.x[row]:g}", outcome=t(f"exam.class_{curve.y[row]}"))


def _sticks(curve: Curve, model: Line, labelled: range) -> Panel:
    """A stick is as long as the probability of what happened: h from below, or 1 − h from above."""
    span, shares = draw.span_of(curve), likelihood(model, curve.x, curve.y).shares
    lines: list[Json] = []
    marks = draw.point_marks(curve, "exam")
    for row, (x, y, h) in enumerate(zip(curve.x, curve.y, sigmoid(model.at(curve.x)), strict=True)):
        style = CLASS_STYLES[y]
        lines.append(line([x, x], [1 - y, h], f"stem {style}" + (" thick" if row in labelled else "")))
        if row in labelled:
            marks.append(mark(x, (1 - y + h) / 2, f"label centred {style}", _share(shares[row])))
    lines.append(line(*model.outline(*draw.x_range(span)), "curve"))
    return Panel(draw.frame("exam", span), t("exam.probability"), marks, lines)


def _share(p: float) -> str:
    """Never 0.00, which would make the product 0."""
    return fixed(p, 2) if p >= 0.005 else brief(p, 1)


def _abridged(terms: list[str], joint: str, most: int) -> str:
    return joint.join(terms if len(terms) <= most + 1 else [*terms[: most - 1], "…", terms[-1]])
