"""What we expect of the weights before the fit:  w = centre + parts · v,  with an L2 penalty on v.

The usual penalty pulls every weight towards 0, equally hard. This one pulls towards `centre`, and `parts`
says how easily each weight may leave it, and which weights move together. No word is treated by name, but
for the lists of negators and of words of degree.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from logit_core.arrays import Floats, Ints, Mask
from logit_core.text.negation import NEGATOR
from logit_core.text.sentences.terms import Terms
from logit_core.text.splitting import HAN
from logit_core.text.tokens import matching

_INTENSIFIERS = """
very so too really quite pretty extremely incredibly absolutely truly totally rather most more just
很 太 非常 挺 比较 特别 十分 真 最 超 蛮 相当 有点 更
"""
_GLAD_DEGREES = "very really 很 非常 挺 十分 蛮 相当 最 真 特别"
_EXCESSES = "too overly 太 有点 有点儿 有些 过于 偏 稍 略 稍微"
_PEOPLE = ".[人者民]$"
_MANY, _COMMON_PAIR = 30, 500  # reviews
_SMOOTHING = 4
_CHARACTER = 0.7  # how freely a Chinese character moves, with all the words that hold it
_DESCRIBING_SHARE = 0.07
_FAINT = 0.15  # a centre nearer to 0 than this is on neither side


@dataclass(frozen=True)
class Expectations:
    rating: float  # the centre, for each point of people's rating of a word
    lean: float  # the centre, for each unit of a describing word's log-count ratio
    excess: float  # how far below 0 it lies for a word that follows "too" and never "very"
    doubt: float  # how much of a low rating is lost if many reviews do not bear it out
    negator: float  # the centre of "not": a clause with one is more often a complaint
    tie: float  # "(not) good" moves with "good", by this factor
    turn: float  # and its centre lies this much further towards the other side
    common: int  # a word in more reviews than this is held tighter, unless it describes
    plain: float  # how freely a word moves that is neither rated nor describes
    twin: float  # how freely a negated word moves by itself, against a plain word's 1
    pair: float  # the same for a pair of words


@dataclass(frozen=True, eq=False)
class Prior:
    centre: Floats
    parts: sparse.csr_array  # terms × parts


def make_prior(terms: Terms, ratings: dict[str, float], expect: Expectations) -> Prior:
    count, known, words = terms.word_count, terms.weighting.known, terms.tokens.words
    rating = np.array([ratings.get(word, 0.0) for word in words.to_pylist()])
    rating[_are_in(terms, _INTENSIFIERS)] = 0  # 太 is "greatest" in the dictionary, but seldom in a review
    ratios, describing = terms.weighting.log_count_ratios(_SMOOTHING), _describing(terms)
    rating *= np.where(matching(words, _PEOPLE), describing, 1)  # 穷人 is "poor people", and 感人 "moving"
    steadiness = 1 / _burstiness(terms)[:count]
    frequency = terms.weighting.document_frequency[:, :count].sum(axis=0)

    rated = expect.rating * rating * steadiness**2
    centre = rated + describing * (expect.lean * ratios[:count] - expect.excess * _excessive(terms))
    centre[matching(words, NEGATOR)] = expect.negator
    turned = expect.tie * centre - expect.turn * np.sign(centre) * (np.abs(centre) > _FAINT)
    no_pairs = np.zeros(len(known) - 2 * count)

    # A low rating can be a stigma: in reviews, "blind" names a person and leans nowhere.
    support = np.clip(describing - 2 * ratios[:count], 0, 1)
    centre -= expect.doubt * np.minimum(rated, 0) * (1 - support) * frequency / (frequency + _MANY)

    # A term may move as far as it leans in the corpus, unless it leans as a topic or a filler does.
    rarity = np.minimum(1, expect.common / np.maximum(frequency, 1))
    telling = np.minimum(1, rarity + describing)
    loose = steadiness**3 * np.where(rating != 0, 1, np.minimum(1, expect.plain + describing))
    word = np.where(rating != 0, np.sqrt(rarity), telling * loose)
    in_pairs = terms.weighting.document_frequency[:, 2 * count :].sum(axis=0)
    pair = np.minimum(1, _COMMON_PAIR / np.maximum(in_pairs, 1))  # "is a" is no praise
    is_negated = np.maximum(terms.vocabulary.first_words, terms.vocabulary.last_words) >= count
    freedom = _freedom(ratios) * np.concatenate((word, word, expect.pair * pair))
    freedom[is_negated] *= expect.twin

    own = sparse.diags_array(freedom).tocsc()[:, np.flatnonzero(known)]
    sharing = sparse.diags_array(np.concatenate((loose, np.zeros(count), no_pairs)))
    characters = sharing @ _characters(terms) @ sparse.diags_array(_CHARACTER * telling)
    to_twins = np.concatenate((np.full(count, expect.tie), no_pairs))
    ties = sparse.eye_array(len(known)) + sparse.diags_array(to_twins, offsets=-count)
    parts = sparse.diags_array(known.astype(float)) @ ties @ sparse.hstack([own, characters])
    return Prior(np.concatenate((centre, turned, no_pairs)) * known, parts.tocsr())


def _freedom(ratios: Floats) -> Floats:
    return (np.abs(ratios) + 0.1) ** 0.8


def _describing(terms: Terms) -> Floats:
    """From 0 to 1: how often a word follows "very" and its like. "Bland" does, and "Monday" does not."""
    ids, words = terms.tokens.ids, terms.tokens.words
    share = (_count_after(terms, _INTENSIFIERS) + 0.1) / (np.bincount(ids, minlength=len(words)) + 10)
    return np.minimum(1, share / _DESCRIBING_SHARE) * ~(
        _are_in(terms, _INTENSIFIERS) | matching(words, NEGATOR)
    )


def _excessive(terms: Terms) -> Floats:
    """From 0 to 1. Happy guests write 有点贵 as often as unhappy ones, but nobody is glad of it."""
    too, very = _count_after(terms, _EXCESSES), _count_after(terms, _GLAD_DEGREES)
    return np.maximum(0, (too - very) / (too + very + _SMOOTHING))


def _count_after(terms: Terms, listed: str) -> Ints:
    ids = terms.tokens.ids
    return np.bincount(ids[1:][_are_in(terms, listed)[ids[:-1]]], minlength=terms.word_count)


def _are_in(terms: Terms, listed: str) -> Mask:
    return matching(terms.tokens.words, f"^(?:{'|'.join(listed.split())})$")


def _burstiness(terms: Terms) -> Floats:
    """A term's count, over what chance would give. A topic, such as a religion, comes again and again."""
    reviews, frequency = terms.counts.shape[0], terms.weighting.document_frequency.sum(axis=0)
    by_chance = -reviews * np.log1p(-frequency / (reviews + 1))
    return np.maximum(1, (terms.counts.sum(axis=0) + 5) / (by_chance + 5))


def _characters(terms: Terms) -> sparse.csr_array:
    """Terms × words: each Chinese word shares a part with each of its characters, 难吃 with 难 and 吃."""
    words = terms.tokens.words
    chinese = np.flatnonzero(matching(words, f"^[{HAN}]+$"))
    spelled = [set(word) for word in words.take(chinese).to_pylist()]
    rows = np.repeat(chinese, [len(each) for each in spelled])
    columns = pc.index_in(
        pa.array([c for each in spelled for c in sorted(each)], pa.string()), words
    ).to_numpy()
    holds = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(terms.vocabulary), len(words)))
    frequency = terms.weighting.document_frequency
    by_class = (frequency @ holds + _SMOOTHING) / frequency.sum(axis=1, keepdims=True)
    return holds @ sparse.diags_array(_freedom(np.log(by_class[1] / by_class[0])))
