"""The exercises whose answers are numbers. Each draws its question, and returns its marks and solution."""

from collections.abc import Callable, Iterable

import streamlit as st

from logit_core.drawing.digits import brief, fixed, signed
from logit_core.drawing.markup import CLASS_STYLES, fact, facts, side, tag
from logit_core.drawing.maths import maths
from logit_core.lessons import exercises
from logit_core.regression.sigmoid import odds
from pages.exercises.marking import Exercise, number_box
from pages.ui.components import show
from pages.ui.words import t


def odds_and_back(draw: int) -> Exercise:
    pairs, marks, lines = exercises.odds_exercise(draw), [], []
    with st.container(horizontal=True):
        for p, ratio in pairs[:3]:
            marks.append(number_box(f"odds-{draw}-{p}", t("exercises.odds_of", p=f"{p:g}"), ratio))
            lines.append(f"{t('common.odds')} = {p:g} / (1 − {p:g}) = {brief(ratio)}")
    with st.container(horizontal=True):
        for p, ratio in pairs[3:]:
            label = t("exercises.p_of", odds=brief(ratio))
            marks.append(number_box(f"p-{draw}-{p}", label, p, is_probability=True))
            lines.append(f"P = {brief(ratio)} / (1 + {brief(ratio)}) = {p:g}")
    return Exercise(marks, _worked(lines, "div.thirds"))


def add_up(draw: int) -> Exercise:
    task, marks, lines = exercises.sentence_exercise(draw), [], []
    weights = (
        fact(term, tag(f"span.{side(weight)}", signed(weight, 0))) for term, weight in task.weights.items()
    )
    show("given", facts(*weights, fact(t("common.bias"), "0")))
    for index, found in enumerate(task.sentences):
        ratio, text, key = float(odds(found.score)), f"“{found.sentence.text}”", f"sum-{draw}-{index}"
        with st.container(horizontal=True, vertical_alignment="bottom"):
            marks += [
                number_box(f"{key}-z", f"{text}: z", found.score),
                number_box(f"{key}-p", f"{text}: P", found.probability, is_probability=True),
                number_box(f"{key}-odds", f"{text}: {t('common.odds')}", ratio),
            ]
        terms = zip(found.counts, found.weights, strict=True)
        working, z = (
            " + ".join(f"{count} × ({signed(weight, 0)})" for count, weight in terms),
            fixed(found.score, 0),
        )
        lines.append(
            f"z = {working} = {z};  P = σ({z}) = {brief(found.probability)};  "
            f"{t('common.odds')} = e^{{{z}}} = {brief(ratio, 4)}"
        )
    return Exercise(marks, _worked(lines))


def loss(draw: int) -> Exercise:
    task, marks, lines = exercises.loss_exercise(draw), [], []
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for index, (h, y, cost) in enumerate(zip(task.chances, task.y, task.score.losses, strict=True)):
            label = t("exercises.loss_of", h=f"{h:g}", outcome=t(f"exam.class_{y}"))
            marks.append(number_box(f"loss-{draw}-{index}", label, cost))
            lines.append(f"−ln {h:g} = {fixed(cost)}" if y else f"−ln (1 − {h:g}) = {fixed(cost)}")
    with st.container(horizontal=True):
        marks.append(number_box(f"loss-{draw}-mean", t("learning.loss"), task.score.mean_loss))
    lines.append(f"J = {fixed(-task.score.log)} / {len(task.y)} = {fixed(task.score.mean_loss)}")
    return Exercise(marks, _worked(lines, "div.thirds"))


def gradient_step(draw: int) -> Exercise:
    task = exercises.step_exercise(draw)
    students = (
        fact(t("exam.hours", value=f"{x:g}"), tag(f"span.{CLASS_STYLES[y]}", t(f"exam.class_{y}")))
        for x, y in zip(task.x, task.y, strict=True)
    )
    show("given", facts(*students, fact(t("learning.rate.label"), f"{task.rate:g}")))
    parts = {
        "slope": ("Σ (y − h) × x", task.pulls.on_slope, task.pulls.gradient.slope, task.after.slope),
        "intercept": (
            "Σ (y − h)",
            task.pulls.on_intercept,
            task.pulls.gradient.intercept,
            task.after.intercept,
        ),
    }
    marks, lines = [], []
    for name, (symbols, pulls, total, after) in parts.items():
        label = t(f"learning.next_{name}")
        with st.container(horizontal=True):
            marks += [
                number_box(f"pull-{draw}-{name}", symbols, total),
                number_box(f"step-{draw}-{name}", label, after),
            ]
        added = " ".join(signed(pull, 1) for pull in pulls)
        step = f"0 + {task.rate:g} × {fixed(total, 1)} / {len(pulls)} = {fixed(after, 2)}"
        lines.append(f"{symbols} = {added} = {fixed(total, 1)};  {label} = {step}")
    return Exercise(marks, _worked(lines))


def tfidf(draw: int) -> Exercise:
    marks, lines = [], []
    for term, task in exercises.tfidf_exercise(draw).items():
        given = {"count": task.count, "holders": task.document_frequency, "reviews": task.reviews}
        show(f"given-{term}", tag("p.question", t("exercises.term", term=term, **given)))
        answers = {"TF": task.tf, "IDF": task.idf, "TF × IDF": task.product}
        with st.container(horizontal=True):
            for place, (name, right) in enumerate(answers.items()):
                marks.append(number_box(f"tfidf-{draw}-{term}-{place}", f"{term}: {name}", right))
        rarity = f"ln({1 + task.reviews} / {1 + task.document_frequency}) + 1"
        result = f"{fixed(task.tf)} × {fixed(task.idf)} = {fixed(task.product, 2)}"
        lines.append(f"{term}: (1 + ln {task.count}) × ({rarity}) = {result}")
    return Exercise(marks, _worked(lines))


def ring(draw: int) -> Exercise:
    task, marks, lines = exercises.ring_exercise(draw), [], []
    show("given", facts(fact("z", f"{task.bias} − x₁² − x₂²")))
    for (x1, x2), z, p in zip(task.points, task.scores, task.probabilities, strict=True):
        point, key = f"({fixed(x1, 0)}, {x2})", f"ring-{draw}-{x1}"
        with st.container(horizontal=True):
            marks += [
                number_box(f"{key}-z", f"{point}: z", z),
                number_box(f"{key}-p", f"{point}: P", p, is_probability=True),
            ]
        lines.append(f"z = {task.bias} − {x1**2} − {x2**2} = {fixed(z, 0)};  P = {brief(p)}")
    with st.container(horizontal=True):
        marks.append(number_box(f"radius-{draw}", t("exercises.radius"), task.radius))
    lines.append(f"z = 0:  r = √{task.bias} = {brief(task.radius)}")
    return Exercise(marks, _worked(lines, "div.thirds"))


def three_classes(draw: int) -> Exercise:
    task, marks, lines = exercises.softmax_exercise(draw), [], []
    scores = dict(zip("ABC", task.scores, strict=True))
    show(
        "given", facts(*(fact(t("sentence.score_for", name=name), fixed(z, 0)) for name, z in scores.items()))
    )
    with st.container(horizontal=True):
        for name, power, p in zip(scores, task.powers, task.probabilities, strict=True):
            marks.append(number_box(f"softmax-{draw}-{name}", f"P({name})", p, is_probability=True))
            lines.append(f"P({name}) = {fixed(power, 2)} / {fixed(task.total, 2)} = {brief(p)}")
    with st.container(horizontal=True):
        marks.append(number_box(f"softmax-{draw}-loss", t("exercises.loss_if"), task.loss(1)))
        marks.append(number_box(f"softmax-{draw}-pull", t("exercises.pull_if"), task.pulls(1)[1]))
    p = brief(task.probabilities[1])
    lines += [f"−ln {p} = {brief(task.loss(1))}", f"1 − {p} = {brief(task.pulls(1)[1])}"]
    return Exercise(marks, _worked(lines, "div.thirds"))


def _worked(lines: Iterable[str], layout: str = "div") -> Callable[[], None]:
    return lambda: show("solution", tag(layout, (tag("p.formula", maths(line)) for line in lines)))


EXERCISES = {
    "1": odds_and_back,
    "2": add_up,
    "6": loss,
    "7": gradient_step,
    "8": tfidf,
    "9": ring,
    "10": three_classes,
}
