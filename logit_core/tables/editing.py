"""Edits to a typed table: one cell, or whatever a spreadsheet has put on the clipboard."""

import csv
from io import StringIO
from itertools import islice, permutations, takewhile

import numpy as np

from logit_core.errors import InputError
from logit_core.tables.labels import parse_outcome
from logit_core.tables.numbers import typed_numbers
from logit_core.tables.typed import MOST_ROWS, Reader, Rows

MOST_CHARACTERS = 20_000
_MOST_COLUMNS = 12
_MOST_TITLES = 3  # rows above the data

Cells = list[list[str]]


def with_cells(rows: Rows, top: int, left: int, cells: Cells) -> Rows:
    """Write a block of cells over the table, which grows to hold it."""
    edited = [list(row) for row in rows]
    edited += [["", ""] for _ in range(min(top + len(cells), MOST_ROWS + 1) - len(rows))]
    for row, block_row in zip(edited[top:], cells, strict=False):
        row[left : left + len(block_row)] = block_row
    while edited and edited[-1] == ["", ""]:
        edited.pop()
    return within_limits(tuple((first, second) for first, second in edited))


def within_limits(rows: Rows) -> Rows:
    if len(rows) > MOST_ROWS or sum(len(first) + len(second) for first, second in rows) > MOST_CHARACTERS:
        raise InputError("table_full", rows=MOST_ROWS, characters=MOST_CHARACTERS)
    return rows


def paste(rows: Rows, row: int, column: int, text: str, read: Reader, title: str = "") -> Rows:
    """Several whole rows replace the table, unless they land below it. Less than that fills in cells.

    `title` is that of the table's first column, which may be the title of a pasted one too.
    """
    cells = _split(text, read)
    if not cells:
        return rows
    if len(cells[0]) == 1:
        return with_cells(rows, row, column, cells[1:] if _is_title(cells) else cells)
    pairs = _two_columns(cells, read, title)
    pairs = pairs[_title_rows(pairs, read) :]
    if len(pairs) > 1 and row < len(rows):
        return within_limits(pairs)
    return with_cells(rows, row, 0, [list(pair) for pair in pairs])


def _split(text: str, read: Reader) -> Cells:
    """Spreadsheets put tabs between cells. Another separator counts only if it makes the rows usable."""
    if "\t" not in text:
        for separator in ";, ":
            cells = _cut(text, separator)
            if cells and len(cells[0]) == 2:
                pairs = tuple((first, second) for first, second in cells)
                if len(read(pairs).rows) + _title_rows(pairs, read) > 0.8 * len(pairs):
                    return cells
    return _cut(text, "\t")


def _cut(text: str, separator: str) -> Cells:
    """Without empty columns or rows. A lone column keeps its gaps, so that its cells stay in line."""
    try:
        source = StringIO(text.strip("\r\n"), newline=None)
        lines = list(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a quotation mark that is only text
        lines = [line.split(separator) for line in text.splitlines()]
    filled = sorted({place for line in lines for place, cell in enumerate(line) if cell.strip()})
    if len(filled) > _MOST_COLUMNS:
        raise InputError("which_columns", count=len(filled))
    rows = ([" ".join("".join(line[place : place + 1]).split()) for place in filled] for line in lines)
    # Reading a little past the limit is enough to refuse the rest.
    return list(islice((row for row in rows if any(row) or len(row) == 1), MOST_ROWS + _MOST_TITLES + 1))


def _two_columns(cells: Cells, read: Reader, title: str) -> Rows:
    """The pair of columns that reads best. Names and row numbers may stand beside it."""
    columns = list(zip(*cells, strict=True))
    pairs = list(permutations(columns, 2))
    usable = [len(read(tuple(zip(*pair, strict=True))).rows) for pair in pairs]
    if len(columns) == 2:
        return tuple(zip(*pairs[usable.index(max(usable))], strict=True))
    likely = [pair for pair, count in zip(pairs, usable, strict=True) if count > max(usable) / 2]
    if titled := [pair for pair in likely if title and title.lower() in pair[0][0].lower()]:
        likely = titled
    if len(likely) > 1 and _counts_rows(columns[0]):
        likely = [pair for pair in likely if pair[0] is not columns[0]]
    if len(likely) != 1:
        raise InputError("which_columns", count=len(columns))
    return tuple(zip(*likely[0], strict=True))


def _counts_rows(column: tuple[str, ...]) -> bool:
    numbers = typed_numbers(column)
    numbers = numbers[~np.isnan(numbers)]
    return len(numbers) > 2 and bool((np.diff(numbers) == 1).all())


def _is_title(column: Cells) -> bool:
    """Is the first cell a word above numbers or outcomes? "Passed" above 0 and 1 is a title too."""
    first, *rest = (cell for (cell,) in column)
    is_number = ~np.isnan(typed_numbers([first, *rest]))
    if is_number[0] or not first or not rest:
        return False
    return bool(is_number[1]) or (parse_outcome(first) is None and parse_outcome(rest[0]) is not None)


def _title_rows(rows: Rows, read: Reader) -> int:
    """How many rows above the first usable one are titles. A row such as "2 h, pass" is a typo, and stays."""

    def is_title(row: tuple[str, str]) -> bool:
        if all(row):
            return not any(character.isdigit() for character in "".join(row))
        return bool(np.isnan(typed_numbers(row)).all())

    usable = read(rows).rows
    if not usable:
        return 0
    return len(list(takewhile(is_title, rows[: min(usable[0], _MOST_TITLES)])))
