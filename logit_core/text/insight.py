"""What a model has learned: its heaviest terms, the spread of its weights, and the facts of any one term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from logit_core.arrays import Floats, Ints, Mask
from logit_core.text.model import Model
from logit_core.text.selection import Selection, is_borne_out, select
from logit_core.text.tokens import tokenise
from logit_core.text.vocabulary import NONE


@dataclass(frozen=True)
class TermFacts:
    number: int
    term: str
    weight: float
    rank: int  # 1 is the heaviest term of its sign
    rivals: int  # how many terms have that sign
    document_frequency: tuple[int, int]  # how many reviews of class 0 and of class 1 hold it
    is_borne_out: bool


class Insight:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._selections: dict[tuple[str, bool, bool], Selection] = {}

    def select(self, kind: str = "both", letters_only: bool = False, everything: bool = False) -> Selection:
        key = kind, letters_only, everything
        if key not in self._selections:
            self._selections[key] = select(self.model, *key)
        return self._selections[key]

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
        model = self.model
        weight = float(model.coefficients[number])
        same_sign = model.coefficients * np.sign(weight)
        zeros, ones = model.weighting.document_frequency[:, number].tolist()
        rank, rivals = 1 + np.count_nonzero(same_sign > abs(weight)), np.count_nonzero(same_sign > 0)
        name, is_sound = model.vocabulary.names[number].as_py(), bool(self._is_borne_out[number])
        return TermFacts(number, name, weight, int(rank), int(rivals), (zeros, ones), is_sound)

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
