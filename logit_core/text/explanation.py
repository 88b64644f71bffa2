"""Why a text got its score: a plain record, drawn elsewhere.

With more than two classes, the weights and all that follows from them have a last axis of classes.
"""

import reprlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints, Names, PerClass, per_row
from logit_core.receipt import Receipt, itemise
from logit_core.regression.softmax import likeliest, probabilities, row_spreads
from logit_core.shown import Shown
from logit_core.text.tokens import Sentence

UNSURE = (0.35, 0.65)


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Shown):
    sentence: Sentence
    # One entry per known term, in order of first appearance
    names: list[str]
    numbers: Ints
    counts: Ints
    values: Floats
    weights: Floats
    intercept: PerClass  # for a short text, only a share of the model's
    length: float  # what the values were divided by
    is_short: bool
    # One entry per token
    token_shares: Floats  # a term's contribution, shared among the tokens that it covers
    token_states: list[str]  # "known", "unknown", or "dropped" for a stop word left out
    class_names: Names

    def __repr__(self) -> str:
        p = np.round(self.probability, 3).tolist()
        return f"<Explanation of {reprlib.repr(self.sentence.text)}: {len(self.names)} terms, P = {p}>"

    @property
    def contributions(self) -> Floats:
        return self.weights * per_row(self.values, self.weights)

    @property
    def score(self) -> PerClass:
        return self.intercept + self.contributions.sum(axis=0).tolist()

    @property
    def probability(self) -> PerClass:
        p = probabilities(np.array([self.score]))[0]
        return p if p.ndim else float(p)

    @property
    def label(self) -> int:
        """The likeliest class."""
        return int(likeliest(np.array([self.probability]))[0])

    @property
    def is_unsure(self) -> bool:
        """The likeliest class is less than 65 to 35 against the next."""
        if self.weights.ndim == 1:
            return UNSURE[0] < self.probability < UNSURE[1]
        second, first = np.sort(self.probability)[-2:]
        return bool(first / (first + second) < UNSURE[1])

    @property
    def unknown(self) -> list[str]:
        pairs = zip(self.sentence.words, self.token_states, strict=True)
        return list(dict.fromkeys(word for word, state in pairs if state == "unknown"))

    @cached_property
    def terms(self) -> pd.DataFrame:
        columns = {"term": pd.array(self.names, dtype="str"), "value": self.values}
        for title, numbers in (("weight", self.weights), ("contribution", self.contributions)):
            if numbers.ndim == 1:
                columns[title] = numbers
            else:
                columns |= {f"{title} ({name})": numbers[:, k] for k, name in enumerate(self.class_names)}
        return pd.DataFrame(columns)

    def receipt(self, most_rows: int, label: int | None = None) -> Receipt:
        """Each of more than two classes has its own, which `label` chooses; or else the likeliest's."""
        if self.weights.ndim == 1:
            return itemise(self.names, self.values, self.weights, self.intercept, most_rows)
        label = self.label if label is None else label
        return itemise(
            self.names, self.values, self.weights[:, label], float(self.intercept[label]), most_rows
        )

    def receipts(self, most_rows: int) -> list[Receipt]:
        """One for each of more than two classes, all with the same terms in the same order."""
        sizes = row_spreads(self.contributions)
        return [
            itemise(self.names, self.values, weights, float(bias), most_rows, sizes=sizes)
            for weights, bias in zip(self.weights.T, self.intercept, strict=True)
        ]
