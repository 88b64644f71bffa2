"""Labelled texts, tokenised once, with their counts kept for whichever recipes ask for them."""

import threading
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike

from logit_core.arrays import Ints, Mask, Names, as_labels
from logit_core.errors import InputError
from logit_core.text.counting.matrix import TermMatrix
from logit_core.text.counting.terms import count_terms
from logit_core.text.preparing import emphasis, prepare
from logit_core.text.recipe import Recipe
from logit_core.text.tokens import Tokens, as_texts, tokenise_all
from logit_core.text.vocabulary import Vocabulary

SENTIMENT_NAMES = ("negative", "positive")
THREE_SENTIMENTS = ("negative", "neutral", "positive")
SMALL_CORPUS = 500_000  # tokens; below this, a term seen once is still worth keeping
HELD_OUT_SHARE = 0.2
_COUNTS_KEPT = 3


class Corpus:
    def __init__(
        self,
        texts: Sequence[str],
        labels: ArrayLike,
        class_names: Sequence[str] | None = None,
        tokens: Tokens | None = None,
    ) -> None:
        self.texts = as_texts(texts)
        self.labels = as_labels(labels, len(self.texts))
        if self.labels.min() == self.labels.max():
            raise InputError("one_class")
        self.class_names = _named(int(self.labels.max()) + 1, class_names)
        self.tokens = tokenise_all(self.texts) if tokens is None else tokens
        pa.default_memory_pool().release_unused()  # counting takes NumPy's memory, and cannot reuse Arrow's
        if not len(self.tokens.ids):
            raise InputError("no_terms")
        self.min_reviews = 1 if len(self.tokens.ids) < SMALL_CORPUS else 2
        self.all_rows: Mask = np.ones(len(self.texts), dtype=bool)
        self._counts: dict[tuple[object, ...], tuple[Vocabulary, TermMatrix]] = {}
        self._counting = threading.Lock()

    def __repr__(self) -> str:
        return f"<Corpus: {len(self.texts):,} texts, {len(self.class_names)} classes>"

    def counts(self, recipe: Recipe) -> tuple[Vocabulary, TermMatrix]:
        key = recipe.ngrams, recipe.drop_stop_words, recipe.negation, recipe.weighting == "nb_ending"
        if counted := self._counts.get(key):
            return counted
        with self._counting:  # two threads that want the same counts make them once
            if key not in self._counts:
                tokens = prepare(self.tokens, recipe)
                newest = key, count_terms(tokens, recipe.ngrams, self.min_reviews, emphasis(tokens, recipe))
                self._counts = dict([*self._counts.items(), newest][-_COUNTS_KEPT:])
            return self._counts[key]

    @cached_property
    def copy_groups(self) -> Ints:
        """A number per row, shared by rows with the same tokens: "Great!" and "great !" are copies."""
        return np.unique(self.tokens.fingerprints(), return_inverse=True)[1]

    @cached_property
    def short_examples(self) -> list[str]:
        """The text of each class that is nearest to ten tokens long."""
        distance = np.abs(np.diff(self.tokens.offsets) - 10)
        labels = reversed(range(len(self.class_names)))
        rows = (np.where(self.labels == label, distance, np.inf).argmin() for label in labels)
        return [" ".join(self.texts[row].split())[:100] for row in rows]

    def smaller_class(self, rows: Mask) -> int:
        """How many different texts the smallest class has among these rows."""
        return min(map(len, self._groups_by_class(rows)))

    def hold_out(self, rows: Mask, seed: int = 0) -> Mask:
        """A fifth of each class's texts among `rows`. Copies of a text stay together."""
        random = np.random.default_rng(seed)
        chosen = [
            random.permutation(groups)[: round(len(groups) * HELD_OUT_SHARE)]
            for groups in self._groups_by_class(rows)
        ]
        return rows & np.isin(self.copy_groups, np.concatenate(chosen))

    def folds(self, rows: Mask, count: int) -> list[Mask]:
        """`rows` in parts that each have their share of every class. Copies of a text stay together."""
        random = np.random.default_rng(2)
        shuffled = np.concatenate([random.permutation(groups) for groups in self._groups_by_class(rows)])
        return [rows & np.isin(self.copy_groups, shuffled[fold::count]) for fold in range(count)]

    def _groups_by_class(self, rows: Mask) -> list[Ints]:
        """A text with several labels goes with its first. Groups come in file order."""
        groups, labels = self.copy_groups[rows], self.labels[rows]
        firsts = np.sort(np.unique(groups, return_index=True)[1])
        # So do the classes, so that renumbering them keeps the split.
        classes = pd.unique(np.append(labels[firsts], np.arange(len(self.class_names))))
        return [groups[firsts][labels[firsts] == label] for label in classes]


def _named(count: int, names: Sequence[str] | None) -> Names:
    if names is None:
        return SENTIMENT_NAMES if count == 2 else tuple(map(str, range(count)))
    if len(names) > count:
        raise InputError("empty_class", name=names[count])
    if len(set(names)) < count:
        raise InputError(
            "bad_option", name="class_names", value=repr(names), allowed=f"{count} different names"
        )
    return tuple(map(str, names))
