"""The two models that come from a typed table: the toy corpus, and weights set by hand."""

from functools import lru_cache

import logit_core as lc
from logit_core.lessons.toy import from_weights, require_toy_size, train_by_descent
from logit_core.tables.typed import Rows, Texts, read_labelled, read_weights
from pages.state import settings
from pages.state.models import TrainedModel
from pages.ui import controls
from pages.ui.components import instant, show
from pages.ui.table import TypedTable, fault_note

CORPUS = TypedTable(settings.TOY_CORPUS, read_labelled, "sentence.corpus", has_text=True)
WEIGHTS = TypedTable(settings.HAND_WEIGHTS, read_weights, "sentence.weights", has_text=True)


def toy_controls() -> None:
    instant(CORPUS.draw)()
    controls.menu(settings.TOY_STEPS, "sentence.training")
    controls.menu(settings.TOY_PENALTY, "sentence.l2")


def hand_controls() -> None:
    instant(WEIGHTS.draw)()
    controls.number_box(settings.HAND_BIAS, "common.bias", 0.5)


CONTROLS = {"toy": toy_controls, "hand": hand_controls}


def show_faults(source: str) -> None:
    """Before the model is made, because they may be why it cannot be."""
    table = CORPUS if source == "toy" else WEIGHTS
    show("faults", fault_note(table.read(table.stored.get()).faults))


def toy_model() -> TrainedModel:
    return _trained(settings.TOY_CORPUS.get(), settings.TOY_STEPS.get(), settings.TOY_PENALTY.get())


def hand_model() -> TrainedModel:
    return _by_hand(settings.HAND_WEIGHTS.get(), settings.HAND_BIAS.get())


MODELS = {"toy": toy_model, "hand": hand_model}


def toy_reviews(rows: Rows) -> Texts:
    require_toy_size(rows)
    return read_labelled(rows)


@lru_cache(maxsize=64)
def _trained(rows: Rows, steps: int, l2: float) -> TrainedModel:
    reviews = toy_reviews(rows)
    model = train_by_descent(reviews.texts, reviews.values, steps, l2)
    return TrainedModel.of(model, lambda: lc.Corpus(reviews.texts, reviews.values))


@lru_cache(maxsize=64)
def _by_hand(rows: Rows, bias: float) -> TrainedModel:
    terms = read_weights(rows)
    return TrainedModel.of(from_weights(dict(zip(terms.texts, terms.values, strict=True)), bias))
