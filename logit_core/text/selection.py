"""Which terms a cloud shows. A weight is what a term adds beside all the others; alone, it can mislead."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints, Mask
from logit_core.regression.softmax import row_spreads
from logit_core.text.model import Model
from logit_core.text.splitting import EMOTICON
from logit_core.text.tokens import matching

KINDS = ("both", "words", "phrases")
MOST_TERMS = 200
LEAST_WEIGHT = 0.0005  # that does not print as 0.000
FEWEST_REVIEWS = 3  # of the class that a term stands for
_STANDARD_ERRORS = 2
_COMMON_TERMS = 200  # the neutral terms are the lightest among this many of the commonest

_NO_PUNCTUATION = rf"[\pL\pN\p{{So}}]|(?i)^(?:{EMOTICON})$"
_NEEDS_A_NEXT_WORD = (
    "^(?:a|an|the|and|or|but|very|很|太|不|没|挺|也|都|就|还|又|和|非常|比较|特别|有点|真|的)$"
)
_NEEDS_A_WORD_BEFORE = "^(?:的|了|得|地|着|吗|啊|吧|呢)$"

Weighted = list[tuple[str, float]]


@dataclass(frozen=True)
class Selection:
    """The heaviest first."""

    by_class: tuple[Weighted, ...]
    neutral: Weighted


def select(
    model: Model, kind: str = "both", letters_only: bool = False, everything: bool = False
) -> Selection:
    """Unless `everything` is wanted, leaves out fragments, and terms that the reviews do not bear out."""
    allowed, (classes, strengths) = allowed_terms(model, kind, letters_only, everything), leanings(model)
    shown = allowed & (strengths > 0)
    if not everything:
        shown &= is_borne_out(model)
    by_class = tuple(
        model.named(largest(strengths, shown & (classes == label), MOST_TERMS), label)
        for label in range(len(model.class_names))
    )
    common_count = min(_COMMON_TERMS, max(10, int(allowed.sum()) // 10))
    common = largest(model.weighting.document_frequency.sum(axis=0), allowed, common_count)
    neutral = common[np.argsort(row_spreads(model.coefficients[common]), kind="stable")[:10]]
    return Selection(by_class, model.named(neutral))


def allowed_terms(model: Model, kind: str, letters_only: bool, everything: bool) -> Mask:
    allowed, vocabulary = model.weighting.known.copy(), model.vocabulary
    if kind != "both":
        allowed &= (vocabulary.lengths == 1) == (kind == "words")
    if letters_only:
        allowed &= vocabulary.all_words_match(r"^[^\pN]*[\pL\p{So}][^\pN]*$")
    if not everything:
        allowed &= ~_is_fragment(model)
    return allowed


def leanings(model: Model, terms: Ints | slice = slice(None)) -> tuple[Ints, Floats]:
    """The class that each term speaks for, and its weight for that class."""
    weights = model.coefficients[terms]
    if model.has_many_classes:
        return weights.argmax(axis=1), weights.max(axis=1)
    return (weights > 0).astype(np.int8), np.abs(weights)


def is_borne_out(model: Model) -> Mask:
    """Is each term clearly commoner in the class that it speaks for? The z-test of two shares."""
    frequency, sizes = model.weighting.document_frequency, np.maximum(model.weighting.class_sizes, 1)
    classes, strengths = leanings(model)
    inside, everywhere = np.take_along_axis(frequency, classes[None], axis=0)[0], frequency.sum(axis=0)
    own, others = sizes[classes], sizes.sum() - sizes[classes]
    pooled = everywhere / sizes.sum()
    error = np.sqrt(pooled * (1 - pooled) * (1 / own + 1 / others))
    is_commoner = inside / own - (everywhere - inside) / others > _STANDARD_ERRORS * error
    return (strengths > 0) & (inside >= FEWEST_REVIEWS) & is_commoner


def _is_fragment(model: Model) -> Mask:
    """Punctuation, and phrases that were cut out of the middle of something: "7 /", "and the", 不错很."""
    vocabulary = model.vocabulary
    dangles = matching(vocabulary.words, _NEEDS_A_NEXT_WORD)[vocabulary.last_words]
    dangles |= matching(vocabulary.words, _NEEDS_A_WORD_BEFORE)[vocabulary.first_words]
    return ~vocabulary.all_words_match(_NO_PUNCTUATION) | (dangles & (vocabulary.lengths > 1))


def largest(values: Floats | Ints, allowed: Mask, count: int) -> Ints:
    terms = np.flatnonzero(allowed)
    if len(terms) > count:
        terms = terms[values[terms] >= np.partition(values[terms], -count)[-count]]
    return terms[np.argsort(-values[terms], kind="stable")[:count]]
