"""What a model has learned: its heaviest terms, the spread of its weights, and the facts of any one term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from logit_core.arrays import Floats, Ints, Mask, PerClass
from logit_core.text.model import Model
from logit_core.text.selection import LEAST_WEIGHT, Selection, is_borne_out, leanings, select
from logit_core.text.tokens import tokenise
from logit_core.text.vocabulary import NONE
from logit_core.text.word_map import WordMap


@dataclass(frozen=True)
class TermFacts:
    number: int
    term: str
    weight: PerClass
    label: int | None  # the class that it speaks for, unless its weight prints as 0
    rank: int  # 1 is the heaviest term that speaks for that class
    rivals: int  # how many do
    document_frequency: list[int]  # how many reviews of each class hold it
    is_borne_out: bool


class Insight:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._selections: dict[tuple[str, bool, bool], Selection] = {}
        self._maps: dict[tuple[str, bool, bool], WordMap] = {}

    def select(self, kind: str = "both", letters_only: bool = False, everything: bool = False) -> Selection:
        key = kind, letters_only, everything
        if key not in self._selections:
            self._selections[key] = select(self.model, *key)
        return self._selections[key]

    def word_map(self, kind: str = "both", letters_only: bool = False, everything: bool = False) -> WordMap:
        key = kind, letters_only, everything
        if key not in self._maps:
            self._maps[key] = WordMap(self.model, *key)
        return self._maps[key]

    @cached_property
    def histogram(self) -> tuple[Ints, Floats]:
        """Counts and bin edges for all the weights. The middle bin is centred on zero."""
        weights = self.model.coefficients[self.model.weighting.known]
        reach = float(np.abs(weights).max()) or 1.0
        return np.histogram(weights, bins=81, range=(-reach, reach))

    def look_up(self, term: str) -> TermFacts | None:
        model, words = self.model, tokenise(term, self.model.splitter).words
        # Try the name as shown first: cut on its own, a Chinese phrase may fall into other words.
        number = pc.index(model.vocabulary.names, term.strip()).as_py()
        if number == NONE:
            number = model.vocabulary.find_whole(words)
        if number == NONE or not model.weighting.known[number]:
            return None
        return self.facts_of(number)

    def facts_of(self, number: int) -> TermFacts:
        model, (classes, strengths) = self.model, leanings(self.model)
        rivals = strengths[(classes == classes[number]) & (strengths > 0)]
        return TermFacts(
            number,
            model.vocabulary.names[number].as_py(),
            model.coefficients[number].tolist(),
            int(classes[number]) if strengths[number] >= LEAST_WEIGHT else None,
            1 + int(np.count_nonzero(rivals > strengths[number])),
            len(rivals),
            model.weighting.document_frequency[:, number].tolist(),
            bool(self._is_borne_out[number]),
        )

    def why_missing(self, term: str) -> str:
        """Why `look_up` finds nothing: "stop_word", "too_long", "too_short" or "rare"."""
        recipe, splitter = self.model.recipe, self.model.splitter
        words = tokenise(term, splitter).words
        if recipe.drop_stop_words and splitter.stop_words.intersection(words):
            return "stop_word"
        if len(words) > recipe.ngrams:
            return "too_long"
        return "too_short" if len(words) < recipe.shortest else "rare"

    @cached_property
    def _is_borne_out(self) -> Mask:
        return is_borne_out(self.model)
