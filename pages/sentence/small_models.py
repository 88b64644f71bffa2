"""The two models that come from a typed table: the toy corpus, and weights set by hand."""

from functools import lru_cache

import logit_core as lc
from logit_core.lessons.toy import from_weights, train_by_descent
from logit_core.tables.typed import Rows, read_labelled, read_weights
from pages.state import settings
from pages.ui import controls
from pages.ui.components import instant, show
from pages.ui.table import TypedTable, fault_note

MOST_TOY_CHARACTERS = 5000

CORPUS = TypedTable(settings.TOY_CORPUS, read_labelled, "sentence.corpus", has_text=True)
WEIGHTS = TypedTable(settings.HAND_WEIGHTS, read_weights, "sentence.weights", has_text=True)


def toy_controls() -> None:
    instant(CORPUS.draw)()
    controls.menu(settings.TOY_STEPS, "sentence.steps")
    controls.menu(settings.TOY_PENALTY, "sentence.l2")


def hand_controls() -> None:
    instant(WEIGHTS.draw)()
    controls.number_box(settings.HAND_BIAS, "common.bias", 0.5)


CONTROLS = {"toy": toy_controls, "hand": hand_controls}


def toy_model() -> lc.Model:
    """The faults are shown first, because they may be why no model can be made."""
    rows = settings.TOY_CORPUS.get()
    show("faults", fault_note(read_labelled(rows).faults))
    return _trained(rows, settings.TOY_STEPS.get(), settings.TOY_PENALTY.get())


def hand_model() -> lc.Model:
    rows = settings.HAND_WEIGHTS.get()
    show("faults", fault_note(read_weights(rows).faults))
    return _by_hand(rows, settings.HAND_BIAS.get())


@lru_cache(maxsize=64)
def _trained(rows: Rows, steps: int, l2: float) -> lc.Model:
    if sum(len(text) for text, _ in rows) > MOST_TOY_CHARACTERS:
        raise lc.InputError("toy_too_long", limit=MOST_TOY_CHARACTERS)
    reviews = read_labelled(rows)
    return train_by_descent(reviews.texts, reviews.values, steps, l2)


@lru_cache(maxsize=64)
def _by_hand(rows: Rows, bias: float) -> lc.Model:
    terms = read_weights(rows)
    return from_weights(dict(zip(terms.texts, terms.values, strict=True)), bias)
