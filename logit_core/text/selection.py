"""Which terms a cloud shows. A weight is what a term adds beside all the others; alone, it can mislead."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints, Mask
from logit_core.text.model import Model
from logit_core.text.splitting import EMOTICON
from logit_core.text.tokens import matching

KINDS = ("both", "words", "phrases")
MOST_TERMS = 200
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

    negative: Weighted
    positive: Weighted
    neutral: Weighted


def select(
    model: Model, kind: str = "both", letters_only: bool = False, everything: bool = False
) -> Selection:
    """Unless `everything` is wanted, leaves out fragments, and terms that the reviews do not bear out."""
    weights, vocabulary = model.coefficients, model.vocabulary
    allowed = model.weighting.known.copy()
    if kind != "both":
        allowed &= (vocabulary.lengths == 1) == (kind == "words")
    if letters_only:
        allowed &= vocabulary.all_words_match(r"^[^\pN]*[\pL\p{So}][^\pN]*$")
    if not everything:
        allowed &= ~_is_fragment(model)
    shown = allowed if everything else allowed & is_borne_out(model)

    negative = _largest(-weights, shown & (weights < 0), MOST_TERMS)
    positive = _largest(weights, shown & (weights > 0), MOST_TERMS)
    common_count = min(_COMMON_TERMS, max(10, int(allowed.sum()) // 10))
    common = _largest(model.weighting.document_frequency.sum(axis=0), allowed, common_count)
    neutral = common[np.argsort(np.abs(weights[common]), kind="stable")[:10]]
    return Selection(*(model.named(terms) for terms in (negative, positive, neutral)))


def is_borne_out(model: Model) -> Mask:
    """Is each term clearly commoner in the class that its weight stands for? The z-test of two shares."""
    frequency, sizes = model.weighting.document_frequency, np.maximum(model.weighting.class_sizes, 1)
    difference = frequency[1] / sizes[1] - frequency[0] / sizes[0]
    pooled = frequency.sum(axis=0) / sizes.sum()
    error = np.sqrt(pooled * (1 - pooled) * (1 / sizes).sum())
    own_class = np.where(model.coefficients > 0, frequency[1], frequency[0])
    return (own_class >= FEWEST_REVIEWS) & (
        np.sign(model.coefficients) * difference > _STANDARD_ERRORS * error
    )


def _is_fragment(model: Model) -> Mask:
    """Punctuation, and phrases that were cut out of the middle of something: "7 /", "and the", 不错很."""
    vocabulary = model.vocabulary
    dangles = matching(vocabulary.words, _NEEDS_A_NEXT_WORD)[vocabulary.last_words]
    dangles |= matching(vocabulary.words, _NEEDS_A_WORD_BEFORE)[vocabulary.first_words]
    return ~vocabulary.all_words_match(_NO_PUNCTUATION) | (dangles & (vocabulary.lengths > 1))


def _largest(values: Floats | Ints, allowed: Mask, count: int) -> Ints:
    terms = np.flatnonzero(allowed)
    if len(terms) > count:
        terms = terms[values[terms] >= np.partition(values[terms], -count)[-count]]
    return terms[np.argsort(-values[terms], kind="stable")[:count]]
