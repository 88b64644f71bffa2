"""The exercises whose answers are choices or guesses. Each is made as those in sums.py are."""

from dataclasses import replace

import streamlit as st

from logit_core.drawing.charts.base import mark
from logit_core.drawing.digits import signed
from logit_core.drawing.markup import CLASS_STYLES, facts, note, side, table, tag
from logit_core.drawing.receipt import coloured, conclusion
from logit_core.drawing.words import class_names
from logit_core.lessons import exercises
from logit_core.lessons.toy import from_weights
from logit_core.tables.typed import read_weights
from logit_core.text.tokens import tokenise
from pages.exercises.marking import Exercise, Mark, choice_box
from pages.state import built_in, recipes, settings
from pages.state.setting import Answer
from pages.ui.charts.curve import point_marks, span_of
from pages.ui.components import board, show
from pages.ui.exam_board import boundary_facts, exam_panel
from pages.ui.points import fitted
from pages.ui.table import TypedTable, fault_note
from pages.ui.words import t

_WAYS = ("left", "stay", "right")


def derive(draw: int) -> Exercise:
    steps = [
        ("$1-h=$", [r"$\dfrac{1}{1-e^{-z}}$", r"$\dfrac{e^{-z}}{1+e^{-z}}$", "$e^{-z}$"], 1),
        (r"$h\,/\,(1-h)=$", ["$e^{-z}$", "$1+e^{z}$", "$e^{z}$"], 2),
        (r"$\ln(h\,/\,(1-h))=$", [r"$\theta^\top x$", r"$-\theta^\top x$", r"$\sigma(\theta^\top x)$"], 0),
    ]
    marks = []
    for index, (column, step) in enumerate(zip(st.columns(3), steps, strict=True), start=1):
        with column:
            marks.append(
                replace(choice_box(f"derive-{index}", *step), label=t("exercises.step", number=index))
            )
    return Exercise(marks, _derivation)


def _derivation() -> None:
    st.latex(
        r"h=\frac{1}{1+e^{-z}}\;\Rightarrow\;1-h=\frac{e^{-z}}{1+e^{-z}}\;\Rightarrow\;"
        r"\frac{h}{1-h}=\frac{1}{e^{-z}}=e^{z}\;\Rightarrow\;\ln\frac{h}{1-h}=z=\theta^\top x"
    )


def which_way(draw: int) -> Exercise:
    (hours, y), rows = exercises.newcomer(draw), settings.EXAM.default
    before, after = fitted(rows)[1], fitted((*rows, (f"{hours:g}", str(y))))[1]
    assert before.boundary and after.boundary
    way = 1 + exercises.direction(before.boundary, after.boundary)
    label = t("exercises.ways.label", hours=f"{hours:g}", outcome=t(f"exam.class_{y}"))
    options = [t(f"exercises.ways.{name}", barely=exercises.BARELY) for name in _WAYS]
    answer = replace(choice_box(f"way-{draw}", label, options, way), label=t("exercises.the_way"))

    def picture() -> None:
        marks = [
            *point_marks(before, "exam"),
            mark(hours, y, f"probe {CLASS_STYLES[y]}"),
            mark(hours, 0.86 if y else 0.14, "label centred", t("exercises.newcomer")),
        ]
        board("solution", [exam_panel(before, None, span_of(after), marks)])

    def solution() -> None:
        panel = exam_panel(after, before, span_of(after), point_marks(after, "exam"))
        why = note(t(f"exercises.why.{_WAYS[way]}"))
        board("solution", [panel], above=facts(boundary_facts(after, before), why))

    return Exercise([answer], solution, picture)


def guess_weights(draw: int) -> Exercise:
    model = built_in.IMDB.trained(recipes.PLAIN_COUNTS).model
    corpus = built_in.IMDB.corpus()
    row = exercises.short_review(corpus.texts, draw)
    text, label = tokenise(corpus.texts[row]).text, int(corpus.labels[row])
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
        bias = tag("p.small", t("exercises.model_bias", bias=signed(models.intercept), name=names[label]))
        with main:
            show("solution", table(["", *models.names], rows), conclusion(models, names), bias)

    verdict = Mark(t("exercises.same_verdict"), guesses, side(yours.score) == CLASS_STYLES[label])
    return Exercise([verdict], solution)


EXERCISES = {"3": derive, "4": which_way, "5": guess_weights}
