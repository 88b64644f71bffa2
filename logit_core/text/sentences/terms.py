"""The terms of a sentence model: every word, its negated twin, and the common pairs of words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from logit_core.arrays import Ints, Mask
from logit_core.text.corpus import Corpus
from logit_core.text.counting.terms import count_terms
from logit_core.text.negation import mark_negation
from logit_core.text.splitting import EMOTICON, HAN
from logit_core.text.tokens import Tokens, matching
from logit_core.text.vocabulary import Vocabulary, term_keys
from logit_core.text.weighting import Weighting

_FEWEST_FOR_A_WORD = 3  # reviews
_WORD = r"[\pL\pN]"
_DENIED = "^[不没].$"
_FEELING = rf"(?i)^(?:[!?\p{{So}}]|{EMOTICON})"


@dataclass(frozen=True, eq=False)
class Terms:
    """With W words, term i is word i, term W + i is its negated twin, and the pairs come after."""

    tokens: Tokens  # before negation is marked
    vocabulary: Vocabulary
    counts: sparse.csc_array  # reviews × terms
    weighting: Weighting

    @property
    def word_count(self) -> int:
        return len(self.tokens.words)


def find_terms(corpus: Corpus, rated_words: Iterable[str], fewest_for_a_pair: int) -> Terms:
    seen = corpus.tokens.words.to_pylist()
    wanted = set(rated_words)  # known even if no review holds them
    wanted.update(re.findall(f"[{HAN}]", "".join([*seen, *wanted])))
    words = pa.array(seen + sorted(wanted.difference(seen)))
    tokens = Tokens(words, corpus.tokens.ids, corpus.tokens.offsets)
    marked = mark_negation(tokens)
    singles, pairs = _count_words(marked), _count_pairs(marked, fewest_for_a_pair)
    keys = np.concatenate((np.arange(len(marked.words)), pairs[0]))
    counts = sparse.hstack([singles, pairs[1]], format="csc")

    presence = counts.astype(bool).T
    document_frequency = np.array([presence @ (corpus.labels == label).astype(np.int32) for label in (0, 1)])
    either_way = document_frequency[:, : len(marked.words)].reshape(4, -1).sum(axis=0)
    is_wanted: Mask = np.array([word in wanted for word in words.to_pylist()])
    is_used = is_wanted | (either_way >= _FEWEST_FOR_A_WORD) & matching(words, f"{_WORD}|{_FEELING}")
    is_used &= is_wanted | ~matching(words, _DENIED)  # unknown, 不难 is read as 不 and 难
    known = np.concatenate((is_used, is_used & matching(words, _WORD), np.ones(len(pairs[0]), dtype=bool)))
    weighting = Weighting("count", document_frequency, np.bincount(corpus.labels), known)
    return Terms(tokens, Vocabulary(marked.words, keys), counts, weighting)


def _count_words(tokens: Tokens) -> sparse.csc_array:
    ones, shape = np.ones(len(tokens.ids), dtype=np.int32), (len(tokens), len(tokens.words))
    counts = sparse.csr_array((ones, tokens.ids, tokens.offsets.astype(np.int32)), shape=shape).tocsc()
    counts.sum_duplicates()
    return counts


def _count_pairs(tokens: Tokens, fewest: int) -> tuple[Ints, sparse.csc_array]:
    """Their keys, and their counts."""
    vocabulary, counts = count_terms(tokens, 2, fewest)
    pairs = np.flatnonzero((vocabulary.lengths == 2) & vocabulary.all_words_match(_WORD))
    keys = term_keys(vocabulary.first_words[pairs], vocabulary.last_words[pairs], len(tokens.words))
    return keys, sparse.hstack(counts[:, pairs].blocks, format="csc")
