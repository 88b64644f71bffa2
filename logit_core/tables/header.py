"""Find the header among a file's first rows, below any titles."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from logit_core.arrays import Ints
from logit_core.tables import names
from logit_core.tables.formats.grid import HEADER_SEARCH
from logit_core.tables.formats.strict import NUMBER
from logit_core.tables.labels import canonical, is_label_word

_SAMPLE_ROWS, _SAMPLE_COLUMNS = 120, 30
_MOST_DATA_ABOVE = 3
_YEAR = re.compile(r"(?:19|20)\d\d")

Cells = tuple[str, ...]


@dataclass(frozen=True)
class _Candidate:
    position: int
    filled: int
    known_names: int
    blank_lines_above: int

    def merit(self) -> tuple[int, bool, int, int]:
        """What counts most comes first. Of two equal rows, the upper one wins."""
        return self.filled, self.known_names == self.filled, self.blank_lines_above, self.known_names


def find_header(columns: list[pa.ChunkedArray], numbers: Ints, insist: bool = False) -> int | None:
    """The header's position: a well-filled row, above the data, whose cells are unlike their columns'."""
    sample = (column[:_SAMPLE_ROWS].to_pylist() for column in columns[:_SAMPLE_COLUMNS])
    top = _Top([tuple(canonical(cell[:200]) for cell in row) for row in zip(*sample, strict=True)])
    if top.numbers_its_columns(top.rows[0]):
        return 0
    candidates, data_rows = [], 0
    for position, row in enumerate(top.rows[:HEADER_SEARCH]):
        filled = [(cell, column) for column, cell in enumerate(row) if cell]
        unlike = [cell for cell, column in filled if not top.is_like_its_column(row, column)]
        known, alike = sum(map(_is_name, unlike)), len(filled) - len(unlike)
        if len(filled) < max(0.6 * top.usual_fill, 1 if known and not row[0] else min(2, top.usual_fill)):
            continue  # a title
        stands_out = any(top.is_typed[column] and re.search(r"\w", cell) for cell, column in filled)
        if alike > known or (alike and alike + known < len(filled)) or not (known or stands_out):
            data_rows += 1
            if data_rows > _MOST_DATA_ABOVE:
                break
        # Lines such as "Rows: 1000" may stand above a header, but then it must be unmistakable.
        elif not data_rows or known >= 2:
            blank_lines_above = int(numbers[position]) - position
            candidates.append(_Candidate(position, len(filled), known, blank_lines_above))
    if candidates:
        return max(candidates, key=_Candidate.merit).position
    return 0 if insist else None


def extra_header_rows(columns: list[pa.ChunkedArray]) -> int:
    """Survey tools put each question's wording below the names, and Qualtrics then a row of identifiers."""
    tops = [column[:_SAMPLE_ROWS].to_pylist() for column in columns[:_SAMPLE_COLUMNS]]
    if len(tops[0]) > 2 and tops[0][2].startswith('{"ImportId"'):
        return 2
    if len(tops[0]) < 6 or any(
        NUMBER.fullmatch(cell) or is_label_word(cell) for top in tops for cell in top[:2]
    ):
        return 0
    # A column that is no question has its name twice.
    return int(any(top[0] == top[1] not in top[2:] and _is_name(canonical(top[0])) for top in tops))


def _is_name(cell: str) -> bool:
    return names.is_known(cell) and not is_label_word(cell)


class _Top:
    """What a file's first rows say about its columns."""

    def __init__(self, rows: list[Cells]) -> None:
        self.rows = rows
        self.columns = [Counter(filter(None, column)) for column in zip(*rows, strict=True)]
        self.usual_fill = float(np.median([sum(map(bool, row)) for row in rows if any(row)] or [1]))
        self.is_numeric = [
            sum(count for cell, count in column.items() if NUMBER.fullmatch(cell)) >= column.total() / 2
            for column in self.columns
        ]
        # Numbers, labels or a few values over and over: a name stands out among these, but not among texts.
        self.is_typed = [
            numeric
            or len(column) <= column.total() / 2 + 0.5
            or sum(map(is_label_word, column)) > len(column) / 2
            for numeric, column in zip(self.is_numeric, self.columns, strict=True)
        ]

    def is_like_its_column(self, row: Cells, column: int) -> bool:
        cell = row[column]
        if NUMBER.fullmatch(cell):
            return not self.names_years(row)
        copies = self.rows.count(row) if _is_name(cell) else 1  # files joined end to end repeat their header
        is_label = is_label_word(cell) and not self.is_numeric[column]
        return is_label or self.columns[column][cell] > copies

    def names_years(self, row: Cells) -> bool:
        """Are this row's numbers all years, in order, above columns that hold no other year?"""
        numbers = {column: cell for column, cell in enumerate(row) if NUMBER.fullmatch(cell)}
        years = list(numbers.values())
        if len(years) < 2 or not all(map(_YEAR.fullmatch, years)) or years != sorted(set(years)):
            return False
        below = [cell for column in numbers for cell in self.columns[column].elements()]
        return len(list(filter(_YEAR.fullmatch, below))) == len(years) < len(below)

    def numbers_its_columns(self, row: Cells) -> bool:
        """pandas names columns 0, 1, 2 if nobody else has."""
        numbers = [cell for cell in row if NUMBER.fullmatch(cell)]
        over_words = any(
            cell in numbers and not numeric for cell, numeric in zip(row, self.is_numeric, strict=True)
        )
        return numbers == [str(n) for n in range(len(numbers))] and len(numbers) >= (2 if over_words else 3)
