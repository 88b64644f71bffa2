"""The toy corpus as a table of counts, and its weights as they grow."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.drawing.digits import signed
from logit_core.drawing.markup import CLASS_STYLES, bar, fact, facts, join, side, table, tag
from logit_core.drawing.words import language, shortened
from logit_core.lessons.toy import ToyRun, run_toy
from logit_core.tables.typed import Rows
from pages.sentence.small_models import show_faults, toy_reviews
from pages.state import settings
from pages.ui.components import board, instant, recording, show
from pages.ui.words import t

_MOST_ROWS, _MOST_TERMS = 40, 8


@instant
def matrix() -> None:
    show_faults("toy")
    reviews, run = toy_reviews(settings.TOY_CORPUS.get()), _run(settings.TOY_CORPUS.get(), steps=0)
    terms = np.arange(min(len(run.model.vocabulary), _MOST_ROWS))
    rows = []
    for text, label, counts in zip(reviews.texts[:_MOST_ROWS], reviews.values, run.counts, strict=False):
        cells = [tag("b.held" if count else "span.absent", f"{count:.0f}") for count in counts[terms]]
        rows.append([shortened(text, 30), *cells, tag(f"b.{CLASS_STYLES[int(label)]}", f"{label:.0f}")])
    head = [
        t("sentence.corpus.first"),
        *(name for name, _ in run.model.named(terms)),
        t("sentence.corpus.second"),
    ]
    size = t("sentence.matrix", reviews=len(run.counts), terms=len(run.model.vocabulary))
    if max(run.counts.shape) > _MOST_ROWS:
        size += t("sentence.matrix_cut", most=_MOST_ROWS)
    show("matrix", table(head, rows, fills=True), tag("p.small", size))


@instant
def play() -> None:
    show_faults("toy")
    inputs = settings.TOY_CORPUS.get(), settings.TOY_STEPS.default
    board("growth", player=recording(inputs, _frames(*inputs, language()), frame_ms=90))


@lru_cache(maxsize=32)
def _frames(rows: Rows, steps: int, tongue: str) -> list[Markup]:
    """The language is an argument so that each has its own entry."""
    run = _run(rows, steps)
    weights = run.model.coefficients
    terms = np.argsort(-np.abs(weights), kind="stable")[:_MOST_TERMS]
    terms = terms[np.argsort(-weights[terms], kind="stable")]
    names = [*(name for name, _ in run.model.named(terms)), t("common.bias")]
    path = run.thetas[:, np.append(terms + 1, 0)]
    reach, shown = float(np.abs(path).max()), t("common.out_of", part=len(terms), whole=len(weights))
    cut = fact(t("sentence.heaviest"), shown) if len(weights) > len(terms) else None
    frames = np.union1d(0, np.geomspace(1, steps, 70).round().astype(int))
    return [
        join(facts(fact(t("learning.step_axis"), f"{step:,}"), cut), _bars(names, path[step], reach))
        for step in frames
    ]


def _bars(names: list[str], weights: Floats, reach: float) -> Markup:
    rows = (
        tag("div", tag("span", name), bar(weight, reach), tag(f"b.{side(weight)}", signed(weight)))
        for name, weight in zip(names, weights.tolist(), strict=True)
    )
    return tag("div.growing.fills", rows)


def _run(rows: Rows, steps: int) -> ToyRun:
    reviews = toy_reviews(rows)
    return run_toy(reviews.texts, reviews.values, steps)


STEPS = {"matrix": matrix, "play": play}
