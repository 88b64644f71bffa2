"""A trained text model: one weight per term, and an intercept."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import BinaryIO

import numpy as np
import pandas as pd
from scipy import sparse

from logit_core.arrays import Floats, Ints
from logit_core.parallel import in_parallel
from logit_core.regression.sigmoid import sigmoid
from logit_core.text.corpus import SENTIMENT_NAMES
from logit_core.text.counting.terms import count_known_terms
from logit_core.text.explanation import Explanation
from logit_core.text.recipe import Recipe
from logit_core.text.stop_words import STOP_WORDS
from logit_core.text.tokens import Sentence, tokenise, tokenise_all
from logit_core.text.vocabulary import NONE, Vocabulary
from logit_core.text.weighting import Weighting


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe  # with the c that was used
    vocabulary: Vocabulary
    weighting: Weighting
    coefficients: Floats  # by term number; 0 for terms that are not `weighting.known`
    intercept: float
    class_names: tuple[str, str] = SENTIMENT_NAMES

    @cached_property
    def weights(self) -> pd.Series:
        known = self.weighting.known
        terms = pd.Index(self.vocabulary.names.filter(known), dtype="str", name="term")
        return pd.Series(self.coefficients[known], index=terms, name="weight")

    @property
    def term_count(self) -> int:
        return int(np.count_nonzero(self.weighting.known))

    @property
    def nonzero_count(self) -> int:
        return int(np.count_nonzero(self.coefficients))

    def named(self, terms: Ints) -> list[tuple[str, float]]:
        """The names and weights of some term numbers."""
        names = self.vocabulary.names.take(terms).to_pylist()
        return list(zip(names, self.coefficients[terms].tolist(), strict=True))

    def scores(self, texts: Sequence[str]) -> Floats:
        tokens = tokenise_all([texts] if isinstance(texts, str) else texts)
        if self.recipe.drop_stop_words:
            tokens = tokens.without(STOP_WORDS)

        def score(counts: sparse.csr_array) -> Floats:
            counts.data = self.weighting.of_new_texts(counts)[0]
            return counts @ self.coefficients

        return self.intercept + np.concatenate(in_parallel(score, count_known_terms(tokens, self.vocabulary)))

    def predict_proba(self, texts: Sequence[str]) -> Floats:
        return sigmoid(self.scores(texts))

    def explain(self, text: str) -> Explanation:
        sentence = tokenise(text)
        terms, covers = self.occurrences(sentence)
        _, firsts, which, counts = np.unique(
            terms, return_index=True, return_inverse=True, return_counts=True
        )
        numbers = terms[firsts]
        row = sparse.csr_array((counts, numbers, [0, len(numbers)]), shape=(1, len(self.vocabulary)))
        (values, (length,)), weights = self.weighting.of_new_texts(row), self.coefficients[numbers]

        shares = np.zeros(len(sentence.words))
        states = ["dropped" if self._drops(word) else "unknown" for word in sentence.words]
        for share, tokens in zip((values * weights / counts)[which].tolist(), covers, strict=True):
            for token in tokens:
                shares[token] += share / len(tokens)
                states[token] = "known"

        order = np.argsort(firsts)
        names = self.vocabulary.names.take(numbers[order]).to_pylist()
        per_term = numbers[order], counts[order], values[order], weights[order]
        return Explanation(sentence, names, *per_term, self.intercept, length, shares, states)

    def occurrences(self, sentence: Sentence) -> tuple[Ints, list[list[int]]]:
        """Each known term in the sentence, in reading order, and the tokens that it covers there."""
        is_used = [not self._drops(word) for word in sentence.words]
        used = list(compress(range(len(is_used)), is_used))
        words = self.vocabulary.number(list(compress(sentence.words, is_used)))
        found = np.column_stack(self.vocabulary.find(words, np.zeros_like(words)))
        starts, extras = np.nonzero((found != NONE) & self.weighting.known[found])
        covers = [used[start : start + extra + 1] for start, extra in zip(starts, extras, strict=True)]
        return found[starts, extras], covers

    def save(self, path: str | os.PathLike[str] | BinaryIO) -> None:
        from logit_core import storage  # it imports this module, to build the models that it loads

        storage.save(self, path)

    def _drops(self, word: str) -> bool:
        return self.recipe.drop_stop_words and word in STOP_WORDS
