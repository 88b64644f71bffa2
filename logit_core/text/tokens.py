"""Cut one text into tokens, or a whole corpus. splitting.py says what a token is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pandas.util import hash_array

from logit_core.arrays import Ints, Mask
from logit_core.errors import InputError
from logit_core.parallel import even_slices, in_parallel, offsets_of
from logit_core.text.splitting import END, ENTITY, SPLITTER, UNSPACED, Splitter, normalise, unescape

_CHUNK_BYTES = 2_000_000


@dataclass(frozen=True)
class Sentence:
    text: str
    words: list[str]
    spans: list[tuple[int, int]]  # where each word stands in the text


def tokenise(text: str, splitter: Splitter = SPLITTER) -> Sentence:
    if not isinstance(text, str):
        raise InputError("not_texts")
    text = splitter.readable(text).replace(END, " ")
    written = splitter.split(text)
    spans, end = [], 0
    for token in written:
        start = text.index(token, end)
        end = start + len(token)
        spans.append((start, end))
    return Sentence(text, normalise(written), spans)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Many texts as one run of word numbers. Text i is ids[offsets[i] : offsets[i + 1]]."""

    words: pa.Array
    ids: Ints
    offsets: Ints

    @classmethod
    def of_one_text(cls, words: list[str]) -> "Tokens":
        ids = np.arange(len(words), dtype=np.int32)
        return cls(pa.array(words, pa.string()), ids, np.array([0, len(words)]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def text_of_each(self) -> Ints:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.offsets))

    def fingerprints(self) -> Ints:
        """A 64-bit number per text, equal for texts with the same tokens, in this corpus or another."""
        hashes = hash_array(self.words.to_numpy(zero_copy_only=False), categorize=False)
        lengths = np.diff(self.offsets)
        salts = hash_array(np.arange(lengths.max(initial=0))) | 1  # one for each place, so that order counts

        def of_batch(rows: slice) -> Ints:
            offsets = self.offsets[rows.start : rows.stop + 1]
            places = np.arange(offsets[0], offsets[-1]) - np.repeat(offsets[:-1], lengths[rows])
            running = np.insert(hashes[self.ids[offsets[0] : offsets[-1]]] * salts[places], 0, 0).cumsum()
            return np.diff(running[offsets - offsets[0]])

        return np.concatenate(in_parallel(of_batch, even_slices(self.offsets, len(self.ids) // 200_000)))

    def are_in(self, words: frozenset[str]) -> Mask:
        return pc.is_in(self.words, pa.array(words)).to_numpy(zero_copy_only=False)[self.ids]

    def only(self, keep: Mask) -> "Tokens":
        return Tokens(self.words, self.ids[keep], offsets_of(keep)[self.offsets])

    def texts_with(self, phrase: list[str]) -> Ints:
        first, *others = (pc.index(self.words, word).as_py() for word in phrase)
        starts = np.flatnonzero(self.ids == first)
        for distance, word in enumerate(others, start=1):
            starts = starts[self.ids.take(starts + distance, mode="clip") == word]
        # A text holds it if it starts there early enough to end there too.
        latest = self.offsets[1:] - len(others)
        return np.flatnonzero(np.searchsorted(starts, latest) > np.searchsorted(starts, self.offsets[:-1]))


def matching(words: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(words, pattern).to_numpy(zero_copy_only=False)


def tokenise_all(texts: Sequence[str], splitter: Splitter = SPLITTER) -> Tokens:
    """Split on white space in Arrow, then tokenise each distinct piece once: most pieces are repeats."""
    chunks = in_parallel(partial(_number_pieces, splitter), _in_chunks(texts))
    pieces = pa.concat_arrays([chunk.words for chunk in chunks]).dictionary_encode()
    words, words_of_piece = _tokenise_pieces(splitter, pieces.dictionary)
    piece_starts = offsets_of(np.array([len(chunk.words) for chunk in chunks]))

    def expand(index: int) -> tuple[Ints, Ints]:
        chunk = chunks[index]
        own_pieces = words_of_piece.take(pieces.indices[piece_starts[index] : piece_starts[index + 1]])
        expanded = own_pieces.take(chunk.ids)
        return expanded.values.to_numpy(), np.diff(expanded.offsets.to_numpy()[chunk.offsets])

    ids, lengths = zip(*in_parallel(expand, range(len(chunks))), strict=True)
    return Tokens(words, np.concatenate(ids), offsets_of(np.concatenate(lengths)))


def as_texts(texts: Sequence[str]) -> list[str]:
    if isinstance(texts, str | bytes) or not hasattr(texts, "__iter__") or hasattr(texts, "columns"):
        raise InputError("not_texts")
    texts = list(texts)
    if not all(issubclass(kind, str) for kind in set(map(type, texts))):
        raise InputError("not_texts")
    return texts


def _in_chunks(texts: Sequence[str]) -> list[list[str]]:
    texts = as_texts(texts)
    offsets = offsets_of(np.fromiter(map(len, texts), np.int64, len(texts)))
    return [texts[rows] for rows in even_slices(offsets, int(offsets[-1]) // _CHUNK_BYTES)]


def _number_pieces(splitter: Splitter, texts: list[str]) -> Tokens:
    try:
        column = pa.array(texts, pa.string())
    except UnicodeError as error:
        raise InputError("not_texts") from error
    column = pc.replace_substring_regex(column, splitter.line_break.pattern, " ")
    # Few English texts have an entity to spell out, or words to cut apart. Two quick sieves find them.
    is_special = np.array([not text.isascii() or "&" in text for text in texts], dtype=bool)
    is_special[is_special.copy()] = matching(column.filter(is_special), f"[{UNSPACED}]|{ENTITY.pattern}")
    special = pc.replace_substring(column.filter(is_special), END, " ")
    spaced = _through_python(special, lambda text: splitter.with_spaces(unescape(text)).split(END)[:-1])
    pieces = pc.ascii_split_whitespace(pc.replace_with_mask(column, is_special, spaced))
    numbered = pieces.values.dictionary_encode()
    return Tokens(numbered.dictionary, numbered.indices.to_numpy(), pieces.offsets.to_numpy())


def _through_python(texts: pa.Array, work: Callable[[str], list[str]]) -> pa.Array:
    """`work` gets a batch of texts as one, with END after each. No batch holds the GIL for long."""
    ends = offsets_of(pc.binary_length(texts).to_numpy())
    batches = (texts[rows].to_pylist() for rows in even_slices(ends, int(ends[-1]) // 50_000))
    return pa.concat_arrays([pa.array(work(END.join([*batch, ""])), pa.string()) for batch in batches])


def _tokenise_pieces(splitter: Splitter, pieces: pa.Array) -> tuple[pa.Array, pa.ListArray]:
    """The distinct words, and each piece as a list of word numbers."""
    written = _through_python(pieces, splitter.token.findall)
    is_end = pc.equal(written, END).to_numpy(zero_copy_only=False)
    spellings = written.filter(~is_end).dictionary_encode()
    words = pa.array(normalise(spellings.dictionary.to_pylist()), pa.string()).dictionary_encode()
    piece_ends = np.flatnonzero(is_end) - np.arange(is_end.sum())
    offsets = pa.array(np.concatenate(([0], piece_ends)), pa.int32())
    return words.dictionary, pa.ListArray.from_arrays(offsets, words.indices.take(spellings.indices))
