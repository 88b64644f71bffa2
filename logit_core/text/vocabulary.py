"""The terms that a model can recognise, as a tree of numbers.

A term is a shorter term (its parent) plus one word: "worth watching" is "worth" plus "watching". Both go
into one integer key. The keys are sorted, a term's number is its place among them, and finding a phrase is
a binary search that builds no strings.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Ints, Mask
from logit_core.text.negation import MARK
from logit_core.text.splitting import UNSPACED
from logit_core.text.tokens import matching

NONE = -1  # no such word or term; also the parent of a single word


def term_keys(parents: Ints, words: Ints, word_count: int) -> Ints:
    return (parents.astype(np.int64) + 1) * word_count + words


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: pa.Array
    keys: Ints

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def lengths(self) -> Ints:
        """How many words each term has."""
        return np.repeat(
            np.arange(1, len(self._levels) + 1, dtype=np.int8), [len(w) for _, w in self._levels]
        )

    @cached_property
    def names(self) -> pa.Array:
        """Each term as people write it: 不好, "not good". A look-alike gets dots: 不·好."""
        unmarked = pc.replace_substring_regex(self.words, MARK, "")
        names, has_negation = self._spell(unmarked, ("", " ")), not unmarked.equals(self.words)
        if not (has_negation or self._is_unspaced.any()):
            return names
        # The shorter term keeps the name; and "(not) at all" goes to the phrase that is negated to its end.
        order = np.lexsort((-self.keys if has_negation else self.keys, self.lengths))
        repeated = np.zeros(len(self), dtype=bool)
        repeated[order] = pd.Series(names.take(order), dtype="str").duplicated()
        return pc.if_else(repeated, self._spell(self.words, ("·", "·")), names)

    @cached_property
    def first_words(self) -> Ints:
        firsts = self._levels[0][1]
        for parents, _ in self._levels[1:]:
            firsts = np.concatenate((firsts, firsts[parents]))
        return firsts

    @cached_property
    def last_words(self) -> Ints:
        return np.concatenate([words for _, words in self._levels])

    def single_words(self, among: Mask) -> frozenset[str]:
        return frozenset(self.words.take(self.last_words[among & (self.lengths == 1)]).to_pylist())

    def words_of(self, term: int) -> list[str]:
        parent, word = divmod(int(self.keys[term]), len(self.words))
        return [*(self.words_of(parent - 1) if parent else []), self.words[word].as_py()]

    def all_words_match(self, pattern: str) -> Mask:
        matches = matching(self.words, pattern)
        result = np.empty(0, dtype=bool)
        for parents, words in self._levels:
            result = np.concatenate((result, matches[words] & (result[parents] if len(result) else True)))
        return result

    def number(self, words: list[str]) -> Ints:
        return np.array([self._word_numbers.get(word, NONE) for word in words], dtype=np.int32)

    def find(self, words: Ints, texts: Ints) -> list[Ints]:
        """For each phrase length, the term that starts at each position. `texts` keeps phrases apart."""
        found: list[Ints] = []
        starts, parents = np.arange(len(words)), np.full(len(words), NONE)
        for length in range(len(self._levels)):
            ends = np.minimum(starts + length, len(words) - 1)
            keys = term_keys(parents, words[ends], len(self.words))
            terms = np.minimum(self._places(keys), len(self) - 1)
            is_whole = (ends == starts + length) & (texts[ends] == texts[starts]) & (words[ends] != NONE)
            exists = is_whole & (self.keys[terms] == keys)
            starts, parents = starts[exists], terms[exists]
            found.append(np.full(len(words), NONE, dtype=np.int32))
            found[-1][starts] = parents
        return found

    def find_whole(self, words: list[str]) -> int:
        """The term made of exactly these words."""
        found = self.find(self.number(words), np.zeros(len(words), dtype=int))
        return int(found[len(words) - 1][0]) if 0 < len(words) <= len(found) else NONE

    def _places(self, keys: Ints) -> Ints:
        """np.searchsorted, but each key once and in order: a jump through half a million keys is slow."""
        which, distinct = pd.factorize(keys)
        order = np.argsort(distinct)
        places = np.empty_like(order)
        places[order] = np.searchsorted(self.keys, distinct[order])
        return places[which]

    @cached_property
    def _levels(self) -> list[tuple[Ints, Ints]]:
        """The parents and last words of the single words, then of the two-word phrases, and so on."""
        levels: list[tuple[Ints, Ints]] = []
        start = 0
        while start < len(self):
            stop = int(np.searchsorted(self.keys, (start + 1) * len(self.words)))
            parents, words = np.divmod(self.keys[start:stop], len(self.words))
            levels.append(((parents - 1).astype(np.int32), words.astype(np.int32)))
            start = stop
        return levels

    @cached_property
    def _word_numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words.to_pylist())}

    @cached_property
    def _is_unspaced(self) -> Mask:
        return matching(self.words, f"[{UNSPACED}。、]$")

    def _spell(self, later_words: pa.Array, joints: tuple[str, str]) -> pa.Array:
        """The first joint is for scripts without spaces."""
        names = self.words.take(self._levels[0][1])
        for parents, words in self._levels[1:]:
            is_unspaced = self._is_unspaced[self.last_words[parents]] | self._is_unspaced[words]
            between = pc.if_else(is_unspaced, *joints)
            longer = pc.binary_join_element_wise(names.take(parents), later_words.take(words), between)
            names = pa.concat_arrays([names, longer])
        return names
