"""Our own data: a number and a yes or no from each student, and the curve through them."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from markupsafe import Markup

from logit_core import InputError
from logit_core.drawing.charts.base import Panel
from logit_core.drawing.digits import formula
from logit_core.drawing.markup import NOTHING, fact, facts, note, tag
from logit_core.lessons.curve import Curve, fit_curve
from logit_core.lessons.exercises import read_answer
from pages.room.parts import buttons, offer
from pages.state import settings
from pages.state.room import ROOM, Draft, Member, Round
from pages.ui import controls
from pages.ui.charts import curve as draw
from pages.ui.components import board, show
from pages.ui.exam_board import class_legend
from pages.ui.words import t

_LONGEST_QUESTION = 80


@dataclass(frozen=True)
class Question:
    amount: str
    outcome: str
    most: float


def on_projector(asked: Round) -> None:
    if asked.question is None:
        _form(asked)
    else:
        _picture(asked)


def on_phone(asked: Round, member: Member) -> None:
    question, sent = asked.question, asked.answers.get(member)
    if question is None:
        show("no-question", note(t("room.data.coming")))
        return
    if asked.is_revealed:
        _picture(asked)
        return
    draft = Draft[str | None]("amount", None, member)

    def send(outcome: int) -> None:
        amount = read_answer(draft.get() or "")
        if np.isnan(amount):
            raise InputError("not_a_number")
        if not 0 <= amount <= question.most:
            raise InputError("out_of_range", low=0, high=f"{question.most:,.10g}")
        ROOM.answer(asked, member, (float(f"{amount:.6g}") + 0.0, outcome))

    controls.text_box(draft, t("room.data.amount", amount=question.amount, most=question.most), is_short=True)
    actions, status = {"yes": partial(send, 1), "no": partial(send, 0)}, None
    if sent:
        status = note(t("room.data.sent", amount=sent[0], outcome=t(f"room.data.class_{sent[1]}")), "good")
    offer("send-data", actions, tag("p.question", question.outcome), buttons(actions), status)


def cells(asked: Round, member: Member) -> dict[str, object]:
    amount, outcome = asked.by_member[member]
    return {f"x: {asked.question.amount}": amount, f"y: {asked.question.outcome}": outcome}


def _form(asked: Round) -> None:
    """The question is in the link, so a lecturer can prepare it."""
    amount, outcome, most = (
        controls.text_box(setting, t(f"room.data.form.{name}"), t(f"room.data.usual.{name}"), is_short=True)
        for name, setting in settings.ROOM_QUESTION.items()
    )

    def ask() -> None:
        longest = max(len(amount), len(outcome))
        if longest > _LONGEST_QUESTION:
            raise InputError("long_answer", found=longest, limit=_LONGEST_QUESTION)
        if not (amount.strip() and outcome.strip()):
            raise InputError("empty_answer")
        if not 1 <= read_answer(most) <= 1e6:
            raise InputError("out_of_range", low=1, high="1,000,000")
        ROOM.ask(asked, Question(amount.strip(), outcome.strip(), read_answer(most)))

    offer("ask", {"ask": ask}, buttons({"ask": ask}, "ask"))


def _picture(asked: Round) -> None:
    question, curve = asked.question, _fitted(tuple(asked.answers.values()))
    frame = draw.frame("room.data", question.most, question.amount)
    marks, lines = draw.point_marks(curve, "room.data"), draw.curve_lines(curve, question.most)
    model = f"σ({formula(curve.line, 'x')})" if curve.line else t("exam.no_fit")
    summary = facts(
        fact(t("room.data.probability"), model),
        fact(t("exam.boundary"), draw.cut_text(curve.boundary)),
        class_legend("room.data"),
    )
    above = tag("p.question", question.outcome) + summary
    board("own-data", [Panel(frame, question.outcome, marks, lines)], above=above, below=_caveat(curve))


@lru_cache(maxsize=1)
def _fitted(answers: tuple[tuple[float, int], ...]) -> Curve:
    x, y = np.array(answers, dtype=float).reshape(-1, 2).T
    return fit_curve(x, y.astype(int))


def _caveat(curve: Curve) -> Markup:
    if curve.fit or not len(curve.x):
        return NOTHING
    return note(t("room.data.separable" if curve.gap else "room.data.too_alike"))
