"""What a model has learned: its heaviest terms, its neutral ones, and the reviews behind any of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from logit_core.arrays import Floats, Ints, Mask
from logit_core.text.corpus import Corpus
from logit_core.text.model import Model
from logit_core.text.stop_words import STOP_WORDS
from logit_core.text.tokens import Sentence, tokenise
from logit_core.text.vocabulary import NONE

KINDS = ("both", "words", "phrases")
MOST_TERMS = 200
_COMMON_TERMS = 200  # the neutral terms are the lightest among this many of the commonest

Weighted = list[tuple[str, float]]


@dataclass(frozen=True)
class TermFacts:
    number: int
    term: str
    weight: float
    rank: int  # 1 is the heaviest term of its sign
    rivals: int  # how many terms have that sign
    document_frequency: tuple[int, int]  # how many reviews of class 0 and of class 1 hold it


@dataclass(frozen=True)
class Example:
    label: int
    sentence: Sentence
    marks: list[tuple[int, int]]  # where the term stands in the text


@dataclass(frozen=True)
class Selection:
    """Terms of one kind, the heaviest first."""

    negative: Weighted
    positive: Weighted
    neutral: Weighted


class Insight:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._selections: dict[tuple[str, bool], Selection] = {}

    def select(self, kind: str = "both", letters_only: bool = True) -> Selection:
        """`letters_only` leaves out terms with a number or a punctuation mark in them."""
        if (kind, letters_only) not in self._selections:
            self._selections[kind, letters_only] = self._select(kind, letters_only)
        return self._selections[kind, letters_only]

    @cached_property
    def histogram(self) -> tuple[Ints, Floats]:
        """Counts and bin edges for all the weights. The middle bin is centred on zero."""
        weights = self.model.coefficients[self.model.weighting.known]
        reach = float(np.abs(weights).max()) or 1.0
        return np.histogram(weights, bins=81, range=(-reach, reach))

    def look_up(self, term: str) -> TermFacts | None:
        model, words = self.model, tokenise(term).words
        # Try the name as shown first: cut on its own, a Chinese phrase may fall into other words.
        number = pc.index(model.vocabulary.names, term.strip()).as_py()
        if number == NONE:
            number = model.vocabulary.find_whole(words)
        if number == NONE or not model.weighting.known[number]:
            return None
        weight = float(model.coefficients[number])
        same_sign = model.coefficients * np.sign(weight)
        zeros, ones = model.weighting.document_frequency[:, number].tolist()
        rank, rivals = 1 + np.count_nonzero(same_sign > abs(weight)), np.count_nonzero(same_sign > 0)
        name = model.vocabulary.names[number].as_py()
        return TermFacts(number, name, weight, int(rank), int(rivals), (zeros, ones))

    def why_missing(self, term: str) -> str:
        """Why `look_up` finds nothing: "stop_word", "too_long", "too_short" or "rare"."""
        recipe, words = self.model.recipe, tokenise(term).words
        if recipe.drop_stop_words and STOP_WORDS.intersection(words):
            return "stop_word"
        if len(words) > recipe.ngrams:
            return "too_long"
        return "too_short" if len(words) < recipe.shortest else "rare"

    def examples(self, facts: TermFacts, corpus: Corpus, per_class: int = 2) -> list[Example]:
        """A seeded draw of the reviews that hold the term, from the corpus that the model learned from."""
        rows = corpus.counts(self.model.recipe)[1].reviews_with(facts.number)
        rows = np.random.default_rng(0).permutation(rows)
        examples = []
        for label in (1, 0) if facts.weight >= 0 else (0, 1):
            for row in rows[corpus.labels[rows] == label][:per_class]:
                sentence = tokenise(corpus.texts[row])
                places = zip(*self.model.occurrences(sentence), strict=True)
                covers = [tokens for number, tokens in places if number == facts.number]
                marks = [(sentence.spans[tokens[0]][0], sentence.spans[tokens[-1]][1]) for tokens in covers]
                examples.append(Example(label, sentence, marks))
        return examples

    @cached_property
    def _is_wordy(self) -> Mask:
        return self.model.vocabulary.all_words_match(r"^[^\pN]*[\pL\p{So}][^\pN]*$")

    def _select(self, kind: str, letters_only: bool) -> Selection:
        weights, lengths = self.model.coefficients, self.model.vocabulary.lengths
        allowed = self.model.weighting.known & (self._is_wordy if letters_only else True)
        if kind != "both":
            allowed &= (lengths == 1) == (kind == "words")
        negative = _largest(-weights, allowed & (weights < 0), MOST_TERMS)
        positive = _largest(weights, allowed & (weights > 0), MOST_TERMS)
        common_count = min(_COMMON_TERMS, max(10, int(allowed.sum()) // 10))
        common = _largest(self.model.weighting.document_frequency.sum(axis=0), allowed, common_count)
        neutral = common[np.argsort(np.abs(weights[common]), kind="stable")[:10]]
        return Selection(*(self.model.named(terms) for terms in (negative, positive, neutral)))


def _largest(values: Floats | Ints, allowed: Mask, count: int) -> Ints:
    terms = np.flatnonzero(allowed)
    if len(terms) > count:
        terms = terms[values[terms] >= np.partition(values[terms], -count)[-count]]
    return terms[np.argsort(-values[terms], kind="stable")[:count]]
