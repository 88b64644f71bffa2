"""Count every word and phrase of a corpus by sorting. No Python loop touches a token.

Sorting the positions by word brings each word's occurrences together. Sorting those again by the word that
follows brings each two-word phrase together, and so on. A phrase is no commoner than its beginning, so
only the terms that we keep are extended.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from logit_core.arrays import Floats, Ints, Mask
from logit_core.errors import InputError
from logit_core.parallel import even_slices, in_parallel, offsets_of
from logit_core.text.counting.matrix import TermMatrix
from logit_core.text.tokens import Tokens
from logit_core.text.vocabulary import NONE, Vocabulary, term_keys

_BATCH = 150_000  # positions sorted at a time: few enough to stay in the processor's cache
_ENTRIES_PER_BLOCK = 400_000
_MOST_BLOCKS = 4


@dataclass(frozen=True)
class _Terms:
    """Some terms of one length, in key order."""

    keys: Ints
    document_frequency: Ints  # per term: how many reviews hold it
    reviews: Ints  # per term and review that holds it: which review
    counts: Ints | Floats  # per term and review that holds it: how often
    occurrences: Ints  # per term: how often in all
    positions: Ints  # per occurrence: where the term ends


def count_terms(
    tokens: Tokens, longest: int, min_reviews: int, emphasis: Floats | None = None
) -> tuple[Vocabulary, TermMatrix]:
    """All terms of up to `longest` words that at least `min_reviews` reviews hold, and their counts.

    An occurrence counts 1, or the `emphasis` of its last token.
    """
    counter = _Counter(tokens, min_reviews, emphasis)
    levels = [counter.single_words(extend=longest > 1)]
    first_term = 0
    for length in range(2, longest + 1):
        levels.append(counter.extend(levels[-1], first_term, extend=length < longest))
        first_term += sum(len(terms.keys) for terms in levels[-2])
    del counter  # its arrays are as long as the corpus, and stacking is the peak
    batches = [terms for level in levels for terms in level if len(terms.keys)]
    if not batches:
        raise InputError("no_terms")
    vocabulary = Vocabulary(tokens.words, np.concatenate([terms.keys for terms in batches]))
    return vocabulary, _stack(batches, len(tokens))


def count_known_terms(
    tokens: Tokens, vocabulary: Vocabulary, emphasis: Floats | None = None
) -> list[sparse.csr_array]:
    """Counts of an existing vocabulary's terms in new texts: a row per text, in batches."""
    renumber = pc.index_in(tokens.words, vocabulary.words).fill_null(NONE).to_numpy()

    def count(rows: slice) -> sparse.csr_array:
        offsets = tokens.offsets[rows.start : rows.stop + 1]
        batch = Tokens(vocabulary.words, renumber[tokens.ids[offsets[0] : offsets[-1]]], offsets - offsets[0])
        texts = batch.text_of_each()
        found = np.array(vocabulary.find(batch.ids, texts))
        is_found = found != NONE
        places = (texts.astype(np.int64) << 32 | found)[is_found]  # sorted, they are in CSR order
        if emphasis is None:
            places, counts = np.unique(places, return_counts=True)
        else:
            extras, starts = np.nonzero(is_found)
            places, which = np.unique(places, return_inverse=True)
            counts = np.bincount(which, emphasis[offsets[0] + starts + extras])
        row_starts = np.searchsorted(places, np.arange(len(batch) + 1) << 32)
        return sparse.csr_array(
            (counts, places & 0xFFFFFFFF, row_starts), shape=(len(batch), len(vocabulary))
        )

    return in_parallel(count, even_slices(tokens.offsets, len(tokens.ids) // _BATCH))


class _Counter:
    def __init__(self, tokens: Tokens, min_reviews: int, emphasis: Floats | None) -> None:
        self.tokens = tokens
        self.emphasis = emphasis
        self.min_reviews = min_reviews
        self.word_count = len(tokens.words)
        self.position_bits = len(tokens.ids).bit_length()
        self.review_at = tokens.text_of_each()
        # After a review's last word comes `word_count`, which stands for "nothing".
        self.next_word = np.roll(tokens.ids, -1)
        self.next_word[tokens.offsets[tokens.offsets > 0] - 1] = self.word_count

    def single_words(self, extend: bool) -> list[_Terms]:
        ids = self.tokens.ids
        # Converting to column order is a counting sort: it lists the positions word by word.
        by_word = sparse.csr_array(
            (np.ones(len(ids), dtype=bool), ids, np.arange(len(ids) + 1, dtype=np.int32)),
            shape=(len(ids), self.word_count),
        ).tocsc()

        def count(words: slice) -> _Terms:
            offsets = by_word.indptr[words.start : words.stop + 1]
            positions = by_word.indices[offsets[0] : offsets[-1]]
            occurs = np.flatnonzero(np.diff(offsets))
            starts = offsets[occurs] - offsets[0]
            return self._summarise(occurs + words.start, starts, positions, positions, True, extend)

        return in_parallel(count, even_slices(by_word.indptr, len(ids) // _BATCH))

    def extend(self, level: list[_Terms], first_term: int, extend: bool) -> list[_Terms]:
        """The phrases that are one word longer than the terms of `level`."""
        word_bits = self.word_count.bit_length()
        most_parents = 1 << (63 - word_bits - self.position_bits)  # so that all three fit in an int64

        def count(job: tuple[int, Ints, Ints]) -> _Terms:
            first_parent, occurrences, positions = job
            packed = np.repeat(np.arange(len(occurrences)) << word_bits, occurrences)
            packed |= self.next_word[positions]
            packed <<= self.position_bits
            packed |= positions
            packed.sort()
            positions = packed & ((1 << self.position_bits) - 1)
            packed >>= self.position_bits
            starts = np.flatnonzero(_changes(packed))
            parents, words = packed[starts] >> word_bits, packed[starts] & ((1 << word_bits) - 1)
            keys = term_keys(parents + first_parent, words, self.word_count)
            return self._summarise(keys, starts, positions, positions + 1, words < self.word_count, extend)

        jobs = []
        for terms in level:
            offsets = offsets_of(terms.occurrences)
            for start in range(0, len(terms.keys), most_parents):
                stop = min(start + most_parents, len(terms.keys))
                positions = terms.positions[offsets[start] : offsets[stop]]
                jobs.append((first_term + start, terms.occurrences[start:stop], positions))
            first_term += len(terms.keys)
        return in_parallel(count, jobs)

    def _summarise(
        self, keys: Ints, starts: Ints, positions: Ints, ends: Ints, is_term: Mask | bool, extend: bool
    ) -> _Terms:
        """Term i occurs at positions[starts[i] : starts[i + 1]], in reading order."""
        reviews = self.review_at[positions]
        is_first_in_review = _changes(reviews)
        is_first_in_review[starts] = True
        firsts = np.flatnonzero(is_first_in_review)
        document_frequency = (
            np.add.reduceat(is_first_in_review, starts, dtype=np.int32) if len(starts) else starts
        )
        keep = (document_frequency >= self.min_reviews) & is_term
        kept = np.repeat(keep, document_frequency)
        counts: Ints | Floats = np.diff(firsts, append=len(positions)).astype(np.int32)
        if self.emphasis is not None and len(firsts):
            # A phrase that runs off the very last text has no last token, and is not kept.
            counts = np.add.reduceat(self.emphasis.take(ends, mode="clip"), firsts).astype(np.float32)
        occurrences = np.diff(starts, append=len(positions))
        ends = ends[np.repeat(keep, occurrences)].astype(np.int32) if extend else ends[:0].copy()
        return _Terms(
            keys[keep], document_frequency[keep], reviews[firsts[kept]], counts[kept], occurrences[keep], ends
        )


def _changes(values: Ints) -> Mask:
    changes = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes


def _stack(batches: list[_Terms], review_count: int) -> TermMatrix:
    def block(part: slice) -> sparse.csc_array:
        counts, reviews, document_frequency = (
            np.concatenate([getattr(terms, field) for terms in batches[part]])
            for field in ("counts", "reviews", "document_frequency")
        )
        offsets = offsets_of(document_frequency).astype(np.int32)
        return sparse.csc_array((counts, reviews, offsets), shape=(review_count, len(document_frequency)))

    # A column costs about as much as eight entries, so blocks of rare terms get fewer entries.
    work = offsets_of(np.array([len(terms.reviews) + 8 * len(terms.keys) for terms in batches]))
    parts = even_slices(work, min(_MOST_BLOCKS, int(work[-1]) // _ENTRIES_PER_BLOCK))
    return TermMatrix(in_parallel(block, parts))
