"""The five exercises. Each draws its question, and returns its marks and a way to draw its solution."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from logit_core.lessons import exercises
from logit_core.lessons.toy import from_weights
from logit_core.lessons.what_ifs import lucky_student
from logit_core.regression.sigmoid import odds
from logit_core.tables.numbers import typed_numbers
from logit_core.tables.typed import read_weights
from logit_core.text.tokens import tokenise
from pages.state import built_in, recipes, settings
from pages.state.setting import Answer
from pages.ui import controls
from pages.ui.charts.curve import point_marks, span_of
from pages.ui.components import board, show
from pages.ui.digits import brief, fixed, signed
from pages.ui.exam_board import exam_panel, headline, log_odds_derivation
from pages.ui.markup import fact, facts, note, side, table, tag
from pages.ui.points import fitted
from pages.ui.receipt import coloured, conclusion
from pages.ui.table import TypedTable, fault_note
from pages.ui.words import class_names, t


@dataclass(frozen=True)
class Mark:
    label: str
    answer: Answer[Any]
    is_right: bool


@dataclass(frozen=True)
class Exercise:
    marks: list[Mark]
    solution: Callable[[], None]

    def answers(self) -> list[object]:
        return [mark.answer.get() for mark in self.marks]


def _number(key: str, label: str, right: float) -> Mark:
    answer = Answer[str | None](f"answer-{key}", None)
    (number,) = typed_numbers([controls.text_box(answer, label, is_short=True)])
    return Mark(label, answer, exercises.is_close(float(number), right))


def _pick(key: str, label: str, options: list[str], right: int) -> Mark:
    answer = Answer[int | None](f"answer-{key}", None)
    link = controls.tied(answer.name, answer.get(), answer.set)
    st.radio(label, range(len(options)), index=None, format_func=options.__getitem__, horizontal=True, **link)
    return Mark(label, answer, answer.get() == right)


def odds_and_back(draw: int) -> Exercise:
    pairs = exercises.odds_exercise(draw)
    with st.container(horizontal=True):
        marks = [_number(f"odds-{draw}-{p}", t("exercises.odds_of", p=f"{p:g}"), ratio) for p, ratio in pairs]
    with st.container(horizontal=True):
        back = exercises.odds_exercise(draw + 1000)  # other numbers, or the row above would give them away
        marks += [_number(f"p-{draw}-{p}", t("exercises.p_of", odds=brief(ratio)), p) for p, ratio in back]
    lines = [f"{t('common.odds')} = {p:g} / (1 − {p:g}) = {brief(ratio)}" for p, ratio in pairs]
    lines += [f"P = {brief(ratio)} / (1 + {brief(ratio)}) = {p:g}" for p, ratio in back]
    return Exercise(
        marks, lambda: show("solution", tag("div.thirds", (tag("p.formula", line) for line in lines)))
    )


def add_up(draw: int) -> Exercise:
    task, marks, lines = exercises.sentence_exercise(draw), [], []
    weights = (
        fact(term, tag(f"span.{side(weight)}", signed(weight, 0))) for term, weight in task.weights.items()
    )
    show("given", facts(*weights, fact(t("common.bias"), "0")))
    for index, found in enumerate(task.sentences):
        ratio, text = float(odds(found.score)), f"“{found.sentence.text}”"
        answers = {"z": found.score, "P": found.probability, t("common.odds"): ratio}
        with st.container(horizontal=True):
            marks += [
                _number(f"sum-{draw}-{index}-{place}", f"{text}: {name}", right)
                for place, (name, right) in enumerate(answers.items())
            ]
        first, second = (
            f"{count} × ({signed(weight, 0)})"
            for count, weight in zip(found.counts, found.weights, strict=True)
        )
        z = fixed(found.score, 0)
        working = (
            f"z = {first} + {second} = {z};  P = σ({z}) = {fixed(found.probability)};  {t('common.odds')} = e"
        )
        lines.append(tag("p.formula", working, tag("sup", z), f" = {brief(ratio, 4)}"))
    return Exercise(marks, lambda: show("solution", lines))


def derive(draw: int) -> Exercise:
    steps = [
        ("$1-h=$", [r"$\dfrac{1}{1-e^{-z}}$", r"$\dfrac{e^{-z}}{1+e^{-z}}$", "$e^{-z}$"], 1),
        (r"$h\,/\,(1-h)=$", ["$e^{-z}$", "$1+e^{z}$", "$e^{z}$"], 2),
        (r"$\ln(h\,/\,(1-h))=$", [r"$\theta^\top x$", r"$-\theta^\top x$", r"$\sigma(\theta^\top x)$"], 0),
    ]
    marks = []
    for index, (column, step) in enumerate(zip(st.columns(3), steps, strict=True), start=1):
        with column:
            marks.append(replace(_pick(f"derive-{index}", *step), label=t("exercises.step", number=index)))
    return Exercise(marks, log_odds_derivation)


def which_way(draw: int) -> Exercise:
    before, after = (
        fitted(rows)[1] for rows in (settings.EXAM.default, lucky_student(settings.EXAM.default))
    )
    assert before.boundary and after.boundary
    options = [t(f"exercises.ways.{way}") for way in ("left", "stay", "right")]
    mark = _pick("way", t("exercises.ways.label"), options, 0 if after.boundary < before.boundary else 2)

    def solution() -> None:
        show("why", note(t("exercises.why_left")))
        panel = exam_panel(
            after, before, span_of(after), point_marks(after, "exam", after.predictions.wrong())
        )
        board("solution", [panel], above=headline(after, before))

    return Exercise([mark], solution)


def guess_weights(draw: int) -> Exercise:
    model = built_in.IMDB.trained(recipes.PLAIN_COUNTS).model
    text = exercises.short_review(built_in.IMDB.corpus().texts, draw)
    guesses = Answer(f"guesses-{draw}", tuple((word, "0") for word in dict.fromkeys(tokenise(text).words)))
    terms = read_weights(guesses.get())
    guessed = dict(zip(terms.texts, terms.values, strict=True))
    yours, models = from_weights(guessed or {".": 0}).explain(text), model.explain(text)
    names = class_names(model.class_names)
    main, aside = st.columns([3, 1])
    with aside:
        TypedTable(guesses, read_weights, "exercises.guesses", has_text=True).draw()
    with main:
        show("review", coloured(yours), fault_note(terms.faults), conclusion(yours, names))

    def solution() -> None:
        used = dict(zip(yours.names, yours.weights.tolist(), strict=True))
        rows = [
            [t("exercises.guesses.second"), *(signed(used.get(name, 0), 2) for name in models.names)],
            [t("exercises.model_weight"), *(tag(f"b.{side(w)}", signed(w, 2)) for w in models.weights)],
        ]
        bias = tag("p.small", t("exercises.model_bias", bias=signed(models.intercept)))
        with main:
            show("solution", table(["", *models.names], rows), conclusion(models, names), bias)

    mark = Mark(t("exercises.same_verdict"), guesses, side(yours.score) == side(models.score))
    return Exercise([mark], solution)


EXERCISES = {1: odds_and_back, 2: add_up, 3: derive, 4: which_way, 5: guess_weights}
REDRAWN = (1, 2, 5)
