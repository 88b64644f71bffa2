"""Guess the curve: everyone shapes an S through the exam's dots, and the likelihood ranks them."""

from functools import lru_cache

from markupsafe import Markup

from logit_core.drawing.charts.base import Panel, line
from logit_core.drawing.digits import brief
from logit_core.drawing.markup import fact, facts, note, table, tag
from logit_core.lessons.curve import Curve, Line
from logit_core.lessons.learning import likelihood
from logit_core.lessons.room import Guess, rank_guesses
from logit_core.tables.typed import Rows
from pages.room.parts import buttons, offer, public_name
from pages.state import settings
from pages.state.room import ROOM, Draft, Member, Round
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import board
from pages.ui.exam_board import class_legend
from pages.ui.points import fitted
from pages.ui.words import t

_MOST_RANKED = 5
_STEEPEST = 30  # the rise of z across the chart


def on_projector(asked: Round) -> None:
    students, answers = _students(asked), asked.answers
    lines = [_outline(guess.line, draw.span_of(students), "earlier") for guess in answers.values()]
    if not asked.is_revealed:
        board("guesses", [_panel(students, lines)], above=facts(class_legend("exam")))
        return
    key = class_legend("exam", best=t("learning.best"))
    panel = _panel(students, [*lines, _best(students)])
    board("guesses", [panel], above=facts(key), below=_ranking(answers, students))


def on_phone(asked: Round, member: Member) -> None:
    rows, students, sent = _rows(asked), _students(asked), asked.answers.get(member)
    span = draw.span_of(students)
    if asked.is_revealed:
        lines = [*([_outline(sent.line, span, "curve")] if sent else []), _best(students)]
        key = facts(class_legend("exam", best=t("learning.best")))
        board("own-guess", [_panel(students, lines)], above=_place(asked, member, students), below=key)
        return
    steepest = float(f"{_STEEPEST / span:.1g}")
    boundary, slope = Draft("boundary", span / 4, member), Draft("slope", steepest / 10, member)
    guess = Guess(boundary.get(), slope.get())
    panel = _panel(students, [_outline(guess.line, span, "curve")])
    board(
        "own-guess", [panel], above=tag("p.question", t("room.curve.task")), below=facts(class_legend("exam"))
    )
    _slider(boundary, (0, span, draw.step_of(span)))
    _slider(slope, (-steepest, steepest, steepest / 100))
    actions = {"send": lambda: ROOM.answer(asked, member, guess, rows)}
    status = note(t("room.sent"), "good") if guess == sent else note(t("room.curve.unsent"), "warning")
    offer("send-curve", actions, buttons(actions, "send"), status if sent else None)


def cells(asked: Round, member: Member) -> dict[str, object]:
    guess, students = asked.by_member[member], _students(asked)
    score = likelihood(guess.line, students.x, students.y)
    return {
        t("room.curve.boundary"): guess.boundary,
        t("room.curve.slope"): guess.slope,
        t("room.curve.log_likelihood"): round(score.log, 4),
    }


def _rows(asked: Round) -> Rows:
    """The lecturer's own table, if it has a best fit, and as it was when the first guess came."""
    rows = asked.question or ROOM.view.settings.get(settings.EXAM.name, settings.EXAM.default)
    return rows if fitted(rows)[1].fit else settings.EXAM.default


def _students(asked: Round) -> Curve:
    return fitted(_rows(asked))[1]


def _slider(draft: Draft[float], scale: tuple[float, float, float]) -> None:
    def store(value: float) -> None:
        draft.set(max(scale[0], min(scale[1], value)))

    controls.free_slider(draft.name, t(f"room.curve.{draft.name}"), draft.get(), scale, store)


@lru_cache(maxsize=1024)
def _outline(model: Line, span: float, style: str) -> Json:
    return line(*model.outline(*draw.x_range(span)), style)


def _best(students: Curve) -> Json:
    assert students.line
    return _outline(students.line, draw.span_of(students), "curve best")


def _panel(students: Curve, lines: list[Json]) -> Panel:
    frame = draw.frame("exam", draw.span_of(students))
    return Panel(frame, t("exam.chart"), draw.point_marks(students, "exam"), lines)


def _best_likelihood(students: Curve) -> str:
    assert students.line
    return brief(likelihood(students.line, students.x, students.y).product)


def _ranking(answers: dict[Member, Guess], students: Curve) -> Markup:
    scores, places = rank_guesses(list(answers.values()), students)
    ranked = sorted(zip(places, answers, scores, strict=True), key=lambda entry: entry[0])
    rows: list[list[object]] = [["", tag("b", t("learning.best")), tag("b", _best_likelihood(students))]]
    rows += [
        [place, public_name(member), brief(score.product)] for place, member, score in ranked[:_MOST_RANKED]
    ]
    return table(["", "", t("room.curve.likelihood")], rows)


def _place(asked: Round, member: Member, students: Curve) -> Markup:
    answers = asked.answers
    if member not in answers:
        return note(t("room.missed"))
    scores, places = _ranked(tuple(answers.values()), students)
    own = list(answers).index(member)
    return facts(
        fact(t("room.curve.place"), t("common.out_of", part=places[own], whole=len(answers))),
        fact(t("learning.yours"), brief(scores[own].product)),
        fact(t("learning.to_beat"), _best_likelihood(students)),
    )


_ranked = lru_cache(maxsize=1)(rank_guesses)  # the whole class asks at the same moment
