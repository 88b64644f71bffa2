"""The terms that a model can recognise, as a tree of numbers.

A term is a shorter term (its parent) plus one word: "worth watching" is "worth" plus "watching". Both go
into one integer key. The keys are sorted, a term's number is its place among them, and finding a phrase is
a binary search that builds no strings.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.util import hash_array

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
        return np.repeat(np.arange(1, len(self._edges), dtype=np.int8), np.diff(self._edges))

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

    @property
    def first_words(self) -> Ints:
        (_, firsts), *longer = self._levels()
        for parents, _ in longer:
            firsts = np.concatenate((firsts, firsts[parents]))
        return firsts

    @property
    def last_words(self) -> Ints:
        return self.keys % len(self.words)

    def single_words(self, among: Mask) -> frozenset[str]:
        return frozenset(self.words.take(self.last_words[among & (self.lengths == 1)]).to_pylist())

    def words_of(self, term: int) -> list[str]:
        parent, word = divmod(int(self.keys[term]), len(self.words))
        return [*(self.words_of(parent - 1) if parent else []), self.words[word].as_py()]

    def all_words_match(self, pattern: str) -> Mask:
        matches = matching(self.words, pattern)
        result = np.empty(0, dtype=bool)
        for parents, words in self._levels():
            result = np.concatenate((result, matches[words] & (result[parents] if len(result) else True)))
        return result

    def number(self, words: list[str]) -> Ints:
        (hashes, numbers), wanted = self._words_by_hash, hash_array(np.array(words, object), categorize=False)
        places = np.minimum(np.searchsorted(hashes, wanted), len(hashes) - 1)
        return np.where(hashes[places] == wanted, numbers[places], NONE)

    def find(self, words: Ints, texts: Ints) -> list[Ints]:
        """For each phrase length, the term that starts at each position. `texts` keeps phrases apart."""
        found = [self._single_terms[words]]
        starts = np.flatnonzero(found[0] != NONE)
        parents = found[0][starts]
        for length in range(1, len(self._edges) - 1):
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
    def _single_terms(self) -> Ints:
        """Each word's term. One more at the end answers for NONE."""
        terms = np.full(len(self.words) + 1, NONE, dtype=np.int32)
        terms[self.keys[: self._edges[1]]] = np.arange(self._edges[1])
        return terms

    @cached_property
    def _edges(self) -> list[int]:
        """Where the single words begin, then the two-word phrases, and so on; and where the last end."""
        edges = [0]
        while edges[-1] < len(self):
            edges.append(int(np.searchsorted(self.keys, (edges[-1] + 1) * len(self.words))))
        return edges

    def _levels(self) -> list[tuple[Ints, Ints]]:
        """The parents and last words of the terms of each length."""
        parents, words = np.divmod(self.keys, len(self.words))
        return [(parents[start:stop] - 1, words[start:stop]) for start, stop in pairwise(self._edges)]

    @cached_property
    def _words_by_hash(self) -> tuple[Ints, Ints]:
        """Sorted 64-bit hashes, and their words' numbers. A dict would take ten times the memory."""
        hashes = hash_array(self.words.to_numpy(zero_copy_only=False), categorize=False)
        numbers = np.argsort(hashes).astype(np.int32)
        return hashes[numbers], numbers

    @cached_property
    def _is_unspaced(self) -> Mask:
        return matching(self.words, f"[{UNSPACED}。、]$")

    def _spell(self, later_words: pa.Array, joints: tuple[str, str]) -> pa.Array:
        """The first joint is for scripts without spaces."""
        (_, singles), *phrases = self._levels()
        names = self.words.take(singles)
        for parents, words in phrases:
            is_unspaced = self._is_unspaced[self.last_words][parents] | self._is_unspaced[words]
            between = pc.if_else(is_unspaced, *joints)
            longer = pc.binary_join_element_wise(names.take(parents), later_words.take(words), between)
            names = pa.concat_arrays([names, longer])
        return names
