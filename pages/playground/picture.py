"""The plane, the weights that draw its boundary, and the two losses."""

from dataclasses import replace
from functools import partial

import numpy as np
from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.drawing.charts.base import Panel, axis, figure, line, mark, padded
from logit_core.drawing.charts.plane import borders, region_lines
from logit_core.drawing.digits import brief, fixed, raised, signed
from logit_core.drawing.markup import LETTER_STYLES, fact, facts, join, legend, note, tag
from logit_core.lessons.playground import PENALTIES, PLANE, Bent, Score, fit_scene, losses_by_penalty
from logit_core.lessons.regions import SURE
from logit_core.lessons.scenes import Scene
from pages import lesson
from pages.playground import tools
from pages.state import settings
from pages.state.visitor import Json
from pages.ui.components import board, instant
from pages.ui.words import t

_ALWAYS = {"shape", "classes", "brush", "powers", "noise", "penalty", "again", "clear", "undo", "reset"}
_ALWAYS |= {"held_out", "weights"}
_IN_A_TALK = {  # what each slide shows
    ("straight", 1): {"classes", "brush", "undo", "reset", "weights"},
    ("xor", 1): {"brush", "powers", "undo", "reset", "weights"},
    ("ring", 1): {"brush", "powers", "undo", "reset", "weights"},
    ("overfit", 1): {"undo", "weights"},
    ("overfit", 2): {"undo", "weights", "held_out"},
    ("overfit", 3): {"undo", "penalty", "held_out", "losses"},
    ("chance", 1): {"again", "undo", "reset", "penalty", "held_out", "weights"},
}
_EARLIER_DRAWS = 4
_HIGHEST_LOSS = 2.0  # on the chart, unless the ring needs more
_MOST_NUMBERED = 18  # weights; more leave no room for their digits


@instant
def playground(step: str, part: int) -> None:
    stored = settings.SCENES[step]
    shown = _IN_A_TALK[step, part] if lesson.is_presenting() else _ALWAYS | _IN_A_TALK[step, part]
    scene, fit = stored.get(), fit_scene(stored.get())
    tools.sliders(stored, shown)
    panels = [_plane(scene, fit, "held_out" in shown, tools.gestures(scene, shown))]
    if "losses" in shown:
        panels.append(_losses(scene, fit))
    beside = _summary(scene, fit, shown) if fit else note(t("playground.too_few"))
    board(
        "playground",
        panels,
        above=tools.buttons(stored, shown),
        below=beside,
        on_event=partial(tools.on_event, stored, shown),
    )


def _plane(scene: Scene, fit: Bent | None, has_held_out: bool, gestures: Json) -> Panel:
    marks, names = [], [t(f"playground.brush.{label}") for label in range(scene.classes)]
    for index, dot in enumerate(scene.dots):
        if has_held_out or not dot.is_held_out:
            style = f"dot free {LETTER_STYLES[dot.label]}" + (" hollow" if dot.is_held_out else "")
            marks.append(mark(dot.x1, dot.x2, style, id=index, title=names[dot.label]))
    lines = region_lines(fit.regions, [LETTER_STYLES[label] for label in fit.labels]) if fit else []
    for draw in range(max(scene.draw - _EARLIER_DRAWS, 0), scene.draw):
        if earlier := fit_scene(replace(scene, draw=draw)):
            lines += borders(earlier.regions, "earlier")
    chart = figure(axis("x₁", PLANE, dtick=1), axis("x₂", PLANE, dtick=1))
    chart["layout"]["margin"]["l"] = 46
    return Panel(chart, t("playground.chart"), marks, lines, gestures)


def _losses(scene: Scene, fit: Bent | None) -> Panel:
    ticks = list(PENALTIES[::4])
    across = axis(
        t("playground.penalty_axis"),
        (PENALTIES[0] - 0.4, PENALTIES[-1] + 0.4),
        tickvals=ticks,
        ticktext=[f"10{raised(n)}" for n in ticks],
    )
    lines, marks, highest = [], [], 1.0
    if fit:
        curves = losses_by_penalty(replace(scene, penalty=0))  # so that moving the slider finds them ready
        for losses, now, style in zip(
            curves, (fit.training, fit.held_out), ("straight", "logistic"), strict=True
        ):
            if np.isfinite(losses).all():
                lines.append(line(PENALTIES, losses, f"curve {style}"))
                marks.append(mark(scene.penalty, now.loss, f"probe {style}"))
                highest = max(highest, min(losses.max(), _HIGHEST_LOSS), now.loss)
    chart = figure(across, axis(t("learning.loss"), padded([0, np.ceil(highest)], 0.03)))
    return Panel(chart, t("learning.loss"), marks, lines)


def _summary(scene: Scene, fit: Bent, shown: set[str]) -> Markup:
    scores, keys = [tag("div.straight", _score("training", fit.training))], {}
    if "held_out" in shown:
        scores.append(tag("div.logistic", _score("held_out", fit.held_out)))
        keys["hollow"] = t("playground.hollow")
    remarks = [t("playground.shading", sure=SURE)]
    if scene.draw:
        remarks.append(t("playground.earlier"))
    weights = _weights(fit) if "weights" in shown else None
    return join(facts(*scores), legend(**keys), tag("p.small", " ".join(remarks)), weights)


def _score(name: str, score: Score) -> Markup:
    return fact(
        t(f"playground.{name}"), fixed(score.loss), t("playground.right", part=score.right, whole=score.count)
    )


def _weights(fit: Bent) -> Markup:
    """Two classes share one weight for each input: it points to the class that it speaks for."""
    names = [
        *(_power("x₁", first) + _power("x₂", second) for first, second in fit.exponents),
        t("common.bias"),
    ]
    theta, is_dense = np.roll(fit.theta, -1, axis=0), fit.theta.size > _MOST_NUMBERED
    reach, styles = float(np.abs(theta).max()), [LETTER_STYLES[label] for label in fit.labels]

    def bars(weights: Floats) -> Markup:
        rows = []
        for place, weight in enumerate(np.atleast_1d(weights).tolist()):
            style = styles[place] if len(styles) > 2 else styles[weight > 0]
            # One element and no layout for each bar, since dozens change in every frame of a stroke.
            low, high = sorted((0.5, 0.5 + weight / (2 * reach or 1)))
            rows.append(tag(f"i.{style}", style=f"--low:{low:.1%};--high:{high:.1%}"))
            if not is_dense:
                rows.append(tag(f"b.{style}", signed(weight, 2 if reach < 100 else 0)))
        return tag("div.stack", rows)

    rows = [tag("div", tag("span", name), bars(weights)) for name, weights in zip(names, theta, strict=True)]
    per_column = -(-len(rows) // 2) if is_dense else len(rows)
    title = t("playground.longest", size=brief(reach)) if is_dense else t("playground.weights")
    grid = tag(
        "div.weights.dense.fills" if is_dense else "div.weights.fills", rows, style=f"--rows:{per_column}"
    )
    return join(tag("h3", title), grid)


def _power(name: str, exponent: int) -> str:
    if exponent < 2:
        return name if exponent else ""
    return name + raised(exponent)
