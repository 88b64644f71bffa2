"""Which reviews and which recipe the text pages show."""

import asyncio
from functools import lru_cache

import streamlit as st
from markupsafe import Markup

import logit_core as lc
from logit_core.lessons.toy import from_weights, train_by_descent
from logit_core.tables.typed import Fault, Rows, read_labelled, read_weights
from logit_core.text.recipe import DEFAULT_RECIPE
from pages.ui import controls, jobs, settings
from pages.ui.markup import prose
from pages.ui.uploads import Upload
from pages.ui.visitors import belongings
from pages.ui.words import t
from pages.ui.workshop import Study, Workshop

IMDB = Workshop(lc.imdb, most_kept=14)
PLAIN_COUNTS = lc.Recipe(ngrams=1, weighting="count")
RECIPE_SETTINGS = {
    s.name: s for s in (settings.TERMS, settings.VALUES, settings.STOP_WORDS, settings.PENALTY)
}
_PHRASE_LENGTHS = {"words": (1, 1), "phrases": (2, 2), "mixed": (1, 2), "three": (1, 3)}
MOST_TOY_CHARACTERS = 5000


async def train_imdb_in_background() -> None:
    """The default at once. Then, whenever nobody else needs the queue, what the pages will ask for first."""
    IMDB.prepare(DEFAULT_RECIPE)
    compared = (lc.Recipe(longest, shortest=shortest) for shortest, longest in _PHRASE_LENGTHS.values())
    for wanted in (PLAIN_COUNTS, *compared):
        while not jobs.is_idle():
            await asyncio.sleep(0.25)
        IMDB.prepare(wanted)


def recipe(**changes: str) -> lc.Recipe:
    """The visitor's recipe, perhaps with one of its settings changed."""
    chosen = {name: setting.get() for name, setting in RECIPE_SETTINGS.items()} | changes
    shortest, longest = _PHRASE_LENGTHS[chosen["terms"]]
    c = None if settings.C.get() == "auto" else float(settings.C.get())
    return lc.Recipe(longest, chosen["values"], chosen["penalty"], c, shortest, chosen["stop"] == "dropped")


def upload() -> Upload | None:
    return belongings().get("upload")


def choice(offered: tuple[str, ...] = settings.MODEL.options) -> str:
    """The chosen source, or IMDb where this page or this visitor does not have it."""
    if belongings().pop("is_new", False):
        settings.MODEL.set("upload")
    chosen = settings.MODEL.get()
    return chosen if chosen in offered and (chosen != "upload" or upload()) else "imdb"


def choose(offered: tuple[str, ...] = ("imdb", "upload")) -> str:
    available = [name for name in offered if name != "upload" or upload()]
    if len(available) > 1:
        controls.segments(settings.MODEL, "sources", available, choice(offered))
    if settings.MODEL.get() == "upload" and not upload():
        st.toast(t("sources.gone"), duration="long")
        settings.MODEL.reset()
    return choice(offered)


def workshop(source: str) -> Workshop | None:
    """None for a model that came from a file, without its reviews."""
    own = upload()
    return own.workshop if own and source == "upload" else IMDB


def study(source: str) -> Study:
    own = upload()
    if own and own.saved and source == "upload":
        return own.saved
    return (workshop(source) or IMDB).study(PLAIN_COUNTS if source == "counts" else recipe())


def own_examples(source: str) -> list[str]:
    """For an upload, sentences in its own language: each class's top term and a short review of it."""
    if source != "upload":
        return []
    selection, own = study(source).insight.select(), workshop(source)
    reviews = own.corpus.short_examples if own else []
    return [
        *reviews,
        *(term[:60] for terms in (selection.positive, selection.negative) for term, _ in terms[:1]),
    ]


def describe(source: str, model: lc.Model) -> Markup:
    own, used = upload(), model.recipe
    lengths = {pair: name for name, pair in _PHRASE_LENGTHS.items()}.get((used.shortest, used.ngrams))
    parts = [
        t(f"recipe.terms.{lengths}")
        if lengths
        else t("recipe.terms.range", low=used.shortest, high=used.ngrams),
        t(f"recipe.values.{used.weighting}"),
        *([t("recipe.stop.dropped")] if used.drop_stop_words else []),
        f"{used.penalty.upper()}, c = {used.c or 0:g}",
    ]
    name = own.name if own and source == "upload" else "IMDb"
    reviews = int(model.weighting.class_sizes.sum())
    return prose(
        t("sources.trained", name=name, reviews=reviews, terms=model.term_count, recipe=" · ".join(parts))
    )


@lru_cache(maxsize=64)
def toy_model(rows: Rows, steps: int, l2: float) -> tuple[lc.Model, list[Fault]]:
    pairs, faults = read_labelled(rows)
    _check_length(rows)
    return train_by_descent([text for text, _ in pairs], [label for _, label in pairs], steps, l2), faults


@lru_cache(maxsize=64)
def hand_model(rows: Rows, bias: float) -> tuple[lc.Model, list[Fault]]:
    pairs, faults = read_weights(rows)
    _check_length(rows)
    return from_weights(pairs, bias), faults


def _check_length(rows: Rows) -> None:
    if sum(len(text) for text, _ in rows) > MOST_TOY_CHARACTERS:
        raise lc.InputError("toy_too_long", limit=MOST_TOY_CHARACTERS)
