"""A trained text model: one weight per term, and an intercept. With more than two classes, one for each."""

import os
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

import numpy as np
import pandas as pd
from scipy import sparse

from logit_core.arrays import Floats, Ints, Mask, Names, PerClass, per_row
from logit_core.parallel import in_parallel
from logit_core.regression.softmax import likeliest, probabilities
from logit_core.shown import Figure, Shown, drawing
from logit_core.text.corpus import SENTIMENT_NAMES
from logit_core.text.counting.terms import count_known_terms
from logit_core.text.explanation import Explanation
from logit_core.text.preparing import emphasis, is_kept, prepare
from logit_core.text.recipe import Recipe
from logit_core.text.splitting import SPLITTER, Splitter
from logit_core.text.tokens import Sentence, Tokens, tokenise, tokenise_all
from logit_core.text.vocabulary import NONE, Vocabulary
from logit_core.text.weighting import Weighting


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Each known term in a sentence, in reading order."""

    terms: Ints
    covers: list[list[int]]  # the tokens that it is made of
    emphasis: Floats | None
    is_kept: Mask  # by token: False for a stop word that the recipe drops


@dataclass(frozen=True, eq=False, repr=False)
class Model(Shown):
    recipe: Recipe  # with the c and the balance that were used
    vocabulary: Vocabulary
    weighting: Weighting
    coefficients: Floats  # by term number; 0 for terms that are not `weighting.known`
    intercept: PerClass
    class_names: Names = SENTIMENT_NAMES
    splitter: Splitter = SPLITTER

    def __repr__(self) -> str:
        return f"<Model: {self.term_count:,} terms, classes {reprlib.repr(self.class_names)}>"

    @cached_property
    def weights(self) -> pd.Series | pd.DataFrame:
        known = self.weighting.known
        terms = pd.Index(self.vocabulary.names.filter(known), dtype="str", name="term")
        if self.has_many_classes:
            return pd.DataFrame(self.coefficients[known], terms, pd.Index(self.class_names, name="class"))
        return pd.Series(self.coefficients[known], index=terms, name="weight")

    @property
    def has_many_classes(self) -> bool:
        return len(self.class_names) > 2

    @property
    def term_count(self) -> int:
        return int(np.count_nonzero(self.weighting.known))

    @property
    def nonzero_count(self) -> int:
        return int(np.count_nonzero(self.coefficients))

    def named(self, terms: Ints, label: int | None = None) -> list[tuple[str, float]]:
        """Some terms' names and weights. Among many classes: those for `label`, or else the heaviest."""
        names = self.vocabulary.names.take(terms).to_pylist()
        weights = self.coefficients[terms]
        if self.has_many_classes:
            weights = weights[
                np.arange(len(terms)), np.abs(weights).argmax(axis=1) if label is None else label
            ]
        return list(zip(names, weights.tolist(), strict=True))

    def scores(self, texts: Sequence[str]) -> Floats:
        tokens = tokenise_all([texts] if isinstance(texts, str) else texts, self.splitter)
        tokens = prepare(tokens, self.recipe, self.splitter)
        batches = count_known_terms(tokens, self.vocabulary, emphasis(tokens, self.recipe))

        def score(counts: sparse.csr_array) -> Floats:
            counts.data, _, kept = self.weighting.of_new_texts(counts)
            return np.multiply.outer(kept, self.intercept) + counts @ self.coefficients

        return np.concatenate(in_parallel(score, batches))

    def predict_proba(self, texts: Sequence[str]) -> Floats:
        return probabilities(self.scores(texts))

    def predict(self, texts: Sequence[str]) -> Ints:
        """Each text's class, as its place in `class_names`."""
        return likeliest(self.predict_proba(texts))

    def explain(self, text: str) -> Explanation:
        sentence = tokenise(text, self.splitter)
        found = self.occurrences(sentence)
        _, firsts, which, counts = np.unique(
            found.terms, return_index=True, return_inverse=True, return_counts=True
        )
        numbers, amounts = found.terms[firsts], np.bincount(which, found.emphasis, len(firsts))
        row = sparse.csr_array((amounts, numbers, [0, len(numbers)]), shape=(1, len(self.vocabulary)))
        (values, (length,), (share_kept,)), weights = (
            self.weighting.of_new_texts(row),
            self.coefficients[numbers],
        )

        shares = np.zeros((len(sentence.words), *weights.shape[1:]))
        states = ["unknown" if kept else "dropped" for kept in found.is_kept]
        for share, tokens in zip(
            (weights * per_row(values / counts, weights))[which], found.covers, strict=True
        ):
            for token in tokens:
                shares[token] += share / len(tokens)
                states[token] = "known"

        order = np.argsort(firsts)
        names = self.vocabulary.names.take(numbers[order]).to_pylist()
        per_term = numbers[order], counts[order], values[order], weights[order]
        bias = float(share_kept) * self.intercept + 0.0
        return Explanation(
            sentence, names, *per_term, bias, length, bool(share_kept < 1), shares, states, self.class_names
        )

    def words(self, text: str) -> list[str]:
        """Those that its terms are made of. Hand this to scikit-learn as a tokenizer."""
        tokens = prepare(Tokens.of_one_text(tokenise(text, self.splitter).words), self.recipe, self.splitter)
        return tokens.words.take(tokens.ids).to_pylist()

    def clouds(self, count: int = 100) -> Shown:
        """Its `svg` is a file's text."""
        return drawing("views").clouds(self, count)

    def plot_weights(self) -> Figure:
        return drawing("plots").weights(self)

    def plot_map(self, term: str | None = None) -> Figure:
        """The word map, with a term and its neighbours marked."""
        return drawing("plots").map_of_terms(self, term)

    def occurrences(self, sentence: Sentence) -> Occurrences:
        written = Tokens.of_one_text(sentence.words)
        tokens, kept = (
            prepare(written, self.recipe, self.splitter),
            is_kept(written, self.recipe, self.splitter),
        )
        words = self.vocabulary.number(tokens.words.take(tokens.ids).to_pylist())
        found = np.column_stack(self.vocabulary.find(words, np.zeros_like(words)))
        starts, extras = np.nonzero((found != NONE) & self.weighting.known[found])
        places, strengths = np.flatnonzero(kept).tolist(), emphasis(tokens, self.recipe)
        covers = [places[start : start + extra + 1] for start, extra in zip(starts, extras, strict=True)]
        at_ends = None if strengths is None else strengths[starts + extras]
        return Occurrences(found[starts, extras], covers, at_ends, kept)

    def save(self, path: str | os.PathLike[str] | BinaryIO) -> None:
        from logit_core import storage  # it imports this module, to build the models that it loads

        storage.save(self, path)
