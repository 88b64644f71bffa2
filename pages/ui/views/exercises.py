"""The five exercises. Each draws its question, and returns its marks and a way to draw its solution."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from logit_core.lessons import exercises
from logit_core.lessons.toy import from_weights
from logit_core.regression.sigmoid import odds
from logit_core.tables.typed import read_weights
from logit_core.text.tokens import tokenise
from pages.ui import settings, sources
from pages.ui.components import show
from pages.ui.controls import tied
from pages.ui.digits import brief, fixed, signed
from pages.ui.editor import edit_rows, fault_note
from pages.ui.markup import fact, facts, note, side, table, tag
from pages.ui.points import LUCKY_STUDENT, fitted
from pages.ui.views.exam import exam_board
from pages.ui.views.receipt import coloured, conclusion
from pages.ui.words import class_names, t


@dataclass(frozen=True)
class Attempt:
    marks: list[tuple[str, bool]]
    solution: Callable[[], None]


def _number(key: str, label: str, right: float) -> tuple[str, bool]:
    answer = st.number_input(
        label,
        value=None,
        step=0.001,
        format="%g",
        placeholder="?",
        key=f"answer-{key}",
        persist_state="session",
    )
    return label, exercises.is_close(answer, right)


def _pick(key: str, label: str, options: list[str], right: int) -> tuple[str, bool]:
    picks = st.session_state.setdefault("picks", {})
    link = tied(f"answer-{key}", picks.get(key), lambda place: picks.update({key: place}))
    st.radio(label, range(len(options)), index=None, format_func=options.__getitem__, horizontal=True, **link)
    return label, picks.get(key) == right


def odds_and_back(draw: int) -> Attempt:
    pairs = exercises.odds_exercise(draw)
    with st.container(horizontal=True):
        marks = [_number(f"odds-{draw}-{p}", t("exercises.odds_of", p=f"{p:g}"), ratio) for p, ratio in pairs]
    with st.container(horizontal=True):
        back = exercises.odds_exercise(draw + 1000)  # other numbers, or the row above would give them away
        marks += [_number(f"p-{draw}-{p}", t("exercises.p_of", odds=brief(ratio)), p) for p, ratio in back]
    lines = [f"{t('common.odds')} = {p:g} / (1 − {p:g}) = {brief(ratio)}" for p, ratio in pairs]
    lines += [f"P = {brief(ratio)} / (1 + {brief(ratio)}) = {p:g}" for p, ratio in back]
    return Attempt(
        marks, lambda: show("solution", tag("div.thirds", (tag("p.formula", line) for line in lines)))
    )


def add_up(draw: int) -> Attempt:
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
    return Attempt(marks, lambda: show("solution", lines))


def derive(draw: int) -> Attempt:
    steps = [
        ("$1-h=$", [r"$\dfrac{1}{1-e^{-z}}$", r"$\dfrac{e^{-z}}{1+e^{-z}}$", "$e^{-z}$"], 1),
        (r"$h\,/\,(1-h)=$", ["$e^{-z}$", "$1+e^{z}$", "$e^{z}$"], 2),
        (r"$\ln(h\,/\,(1-h))=$", [r"$\theta^\top x$", r"$-\theta^\top x$", r"$\sigma(\theta^\top x)$"], 0),
    ]
    marks = []
    for index, (column, step) in enumerate(zip(st.columns(3), steps, strict=True), start=1):
        with column:
            marks.append((t("exercises.step", number=index), _pick(f"derive-{index}", *step)[1]))
    return Attempt(marks, derivation)


def derivation() -> None:
    st.latex(
        r"h=\frac{1}{1+e^{-z}}\;\Rightarrow\;1-h=\frac{e^{-z}}{1+e^{-z}}\;\Rightarrow\;"
        r"\frac{h}{1-h}=\frac{1}{e^{-z}}=e^{z}\;\Rightarrow\;\ln\frac{h}{1-h}=z=\theta^\top x"
    )


def which_way(draw: int) -> Attempt:
    before, (points, after) = fitted(settings.EXAM.default)[1], fitted(LUCKY_STUDENT)
    assert before.boundary and after.boundary
    options = [t(f"exercises.ways.{way}") for way in ("left", "stay", "right")]
    mark = _pick("way", t("exercises.ways.label"), options, 0 if after.boundary < before.boundary else 2)

    def solution() -> None:
        show("why", note(t("exercises.why_left")))
        exam_board("solution", points, after, before, span=6)

    return Attempt([mark], solution)


def guess_weights(draw: int) -> Attempt:
    model = sources.IMDB.study(sources.PLAIN_COUNTS).model
    text = exercises.short_review(sources.IMDB.reviews.texts, draw)
    blank = tuple((word, "0") for word in dict.fromkeys(tokenise(text).words))
    guesses = st.session_state.setdefault("guesses", {})
    main, aside = st.columns([3, 1])
    with aside:
        titles = t("sentence.columns.term"), t("exercises.your_weight")
        edit_rows("guesses", guesses.get(text, blank), titles, lambda rows: guesses.update({text: rows}), 330)
    pairs, faults = read_weights(guesses.get(text, blank))
    yours, models = from_weights(pairs or [(".", 0)]).explain(text), model.explain(text)
    names = class_names(model.class_names)
    with main:
        show("review", coloured(yours), fault_note(faults), conclusion(yours, names))

    def solution() -> None:
        guessed = dict(zip(yours.names, yours.weights.tolist(), strict=True))
        rows = [
            [t("exercises.your_weight"), *(signed(guessed.get(name, 0), 2) for name in models.names)],
            [t("exercises.model_weight"), *(tag(f"b.{side(w)}", signed(w, 2)) for w in models.weights)],
        ]
        bias = tag("p.small", t("exercises.model_bias", bias=signed(models.intercept)))
        with main:
            show("solution", table(["", *models.names], rows), conclusion(models, names), bias)

    return Attempt([(t("exercises.same_verdict"), side(yours.score) == side(models.score))], solution)


EXERCISES = {1: odds_and_back, 2: add_up, 3: derive, 4: which_way, 5: guess_weights}
REDRAWN = (1, 2, 5)
