"""The strict parse of CSV and its relatives. If the file is a consistent table, that table is the answer."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from logit_core.files import MAX_BYTES
from logit_core.parallel import in_parallel
from logit_core.tables import names
from logit_core.tables.formats.grid import (
    MAX_CELLS,
    TEXT,
    Grid,
    blank_rows,
    check_shape,
    without_rows,
)
from logit_core.text.splitting import HAN

SEPARATORS = "\t;|,"  # the first that fits wins: commas turn up in prose and in numbers
NUMBER = re.compile(r"[-+]?[\d.,]*\d\.?(?:[eE][-+]?\d+)?%?")
_WORDY = re.compile(rf"\w \w|[{HAN}]{{4}}")
_BLANK_LINE = re.compile(rb"\A[\r\n]|\n\r?\n|\r\r")
_CHUNK = 1 << 20
_SAMPLE_BYTES, _SAMPLE_ROWS = 200_000, 50

csv.field_size_limit(MAX_BYTES)


def read_strictly(data: bytes) -> Grid | None:
    for separator in SEPARATORS:
        rows = _sample(data, separator)
        if not rows or (width := len(rows[-1])) < 2 or any(len(cells) != width for cells in rows[1:]):
            continue
        has_row_names = lacks_a_name_for_its_row_names(rows)
        if (len(rows[0]) != width and not has_row_names) or (
            separator == "," and b'"' not in data[:_SAMPLE_BYTES] and are_sentences(rows)
        ):
            continue
        whole = separator.encode() + data.lstrip(b"\r\n") if has_row_names else data
        if _fits_the_limits(whole, separator, width) and _quotes_are_sound(whole, separator):
            try:
                columns = parse(whole, separator, width)
            except pa.ArrowInvalid:  # a later row has another width
                continue
            blank = blank_rows(columns)
            if len(blank) and not _BLANK_LINE.search(data):  # then they are rows of empty cells, which stay
                blank = blank[:0]
            return Grid(*without_rows(columns, blank), "delimited", separator=separator)
    return None


def parse(data: bytes, separator: str, width: int, longest_row: int = 1 << 20) -> list[pa.ChunkedArray]:
    """Every cell stays text, and a blank line is a row of blanks, so that rows keep their numbers."""
    places = [str(place) for place in range(width)]
    block = max(longest_row + 1, min(4000 * width, len(data) // 2))  # wide tables are slow in small blocks
    return pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=places, block_size=block),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=b'"' in data, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(places, TEXT), check_utf8=False),
    ).columns


def lacks_a_name_for_its_row_names(rows: list[list[str]]) -> bool:
    """R writes a header that is one cell short. A title is short too, but has a header below it."""
    header, *body = rows
    if len(header) < 2 or not body or any(len(cells) != len(header) + 1 for cells in body):
        return False
    if not any(cells[-1] for cells in body):  # each row only ends in a separator
        return False
    has_numbers = any(all(map(NUMBER.fullmatch, column)) for column in zip(*body, strict=True))
    return (
        has_numbers
        and len({cells[0] for cells in body}) == len(body)
        and not any(map(NUMBER.fullmatch, header))
    )


def _sample(data: bytes, separator: str) -> list[list[str]]:
    lines = StringIO(data[:_SAMPLE_BYTES].decode(errors="ignore"), newline="")
    rows = list(islice(filter(None, csv.reader(lines, delimiter=separator)), _SAMPLE_ROWS))
    return rows[:-1] if len(data) > _SAMPLE_BYTES and len(rows) > 1 else rows  # the last may be cut off


def are_sentences(rows: Sequence[Sequence[str]]) -> bool:
    """One text a line, each of which happens to hold as many commas: no header, no label, no number."""
    first = rows[0]
    if not any(map(_WORDY.search, first)) or any(map(names.is_known, first)):
        return False
    columns = list(zip(*rows, strict=False))
    if any(len(set(cells)) <= 0.8 * len(rows) or NUMBER.fullmatch(cells[-1].strip()) for cells in columns):
        return False
    is_spaced = all(cell.startswith(" ") for cells in rows for cell in cells[1:])
    return is_spaced or all(sum(bool(_WORDY.search(c)) for c in cells) > len(rows) / 2 for cells in columns)


def _fits_the_limits(data: bytes, separator: str, width: int) -> bool:
    """False for a file of mostly blank lines, each of which the parser would fill with cells."""
    check_shape(0, width)
    if width <= 4:
        return True
    if len(data) > MAX_CELLS and b'"' not in data:
        check_shape(_count(data, separator) // (width - 1) - 1, width)
    return _count(data, "\n" if b"\n" in data else "\r") * width <= 4 * len(data)


def _count(data: bytes, character: str) -> int:
    """Several times as fast as bytes.count."""
    text = np.frombuffer(data, np.uint8)
    return sum(
        int(np.count_nonzero(text[at : at + _CHUNK] == ord(character))) for at in range(0, len(text), _CHUNK)
    )


def _quotes_are_sound(data: bytes, separator: str) -> bool:
    """Arrow forgives a stray quote mark, and would drop it, or join the rows that follow.

    In sound CSV they open and close in turn, each at the edge of a cell or beside another.
    """
    if b'"' not in data:
        return True
    text, is_edge = np.frombuffer(data, np.uint8), np.zeros(256, dtype=bool)
    is_edge[list(f'{separator}\r\n"'.encode())] = True
    starts = range(0, len(text), _CHUNK)
    quotes = np.concatenate(
        in_parallel(lambda at: at + np.flatnonzero(text[at : at + _CHUNK] == ord('"')), starts)
    )
    before, after = text.take(quotes[0::2] - 1, mode="clip"), text.take(quotes[1::2] + 1, mode="clip")
    if len(before) == len(after) and is_edge[before].all() and is_edge[after].all():
        return True
    return not re.search(rf'(?:\A|[{separator}\r\n]) *"'.encode(), data)  # no cell is quoted, so all are text
