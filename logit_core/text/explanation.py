"""Why a text got its score: a plain record, drawn elsewhere."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from logit_core.arrays import Floats, Ints
from logit_core.receipt import Receipt, itemise
from logit_core.regression.sigmoid import sigmoid
from logit_core.text.tokens import Sentence

UNSURE = (0.35, 0.65)


@dataclass(frozen=True, eq=False)
class Explanation:
    sentence: Sentence
    # One entry per known term, in order of first appearance
    names: list[str]
    numbers: Ints
    counts: Ints
    values: Floats
    weights: Floats
    intercept: float
    length: float  # what the values were divided by
    # One entry per token
    token_shares: Floats  # a term's contribution, shared among the tokens that it covers
    token_states: list[str]  # "known", "unknown", or "dropped" for a stop word left out

    @property
    def contributions(self) -> Floats:
        return self.values * self.weights

    @property
    def score(self) -> float:
        return self.intercept + float(self.contributions.sum())

    @property
    def probability(self) -> float:
        return float(sigmoid(self.score))

    @property
    def is_unsure(self) -> bool:
        return UNSURE[0] < self.probability < UNSURE[1]

    @property
    def unknown(self) -> list[str]:
        pairs = zip(self.sentence.words, self.token_states, strict=True)
        return list(dict.fromkeys(word for word, state in pairs if state == "unknown"))

    @cached_property
    def terms(self) -> pd.DataFrame:
        columns = {"value": self.values, "weight": self.weights, "contribution": self.contributions}
        return pd.DataFrame({"term": pd.array(self.names, dtype="str"), **columns})

    def receipt(self, most_rows: int) -> Receipt:
        return itemise(self.names, self.values, self.weights, self.intercept, most_rows)
