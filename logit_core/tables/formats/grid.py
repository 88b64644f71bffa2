"""A file's cells as text, before anyone asks what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Ints
from logit_core.errors import InputError

MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000
HEADER_SEARCH = 30  # rows at the top that may be titles or the header
TEXT = pa.large_string()
_BATCH = 20_000

Row = tuple[int, Sequence[str]]  # its number as a spreadsheet would show it, and its cells


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[pa.ChunkedArray]  # of strings, "" where blank
    numbers: Ints  # of the rows, as a spreadsheet would show them
    format: str
    names: list[str] | None = None  # where the format itself names the columns
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None  # or the member of an archive
    sheets: tuple[str, ...] = ()
    repairs: dict[str, list[int]] = field(default_factory=dict)  # what was done → to which rows


def pack(rows: Iterable[Row]) -> tuple[list[pa.ChunkedArray], Ints]:
    """Rows into columns, a batch at a time, so that the cells are never all Python objects at once."""
    rows, width = iter(rows), 0
    batches: list[pa.Table] = []
    numbers: list[int] = []
    while batch := list(islice(rows, _BATCH)):
        numbers += [number for number, _ in batch]
        width = max(width, *(len(cells) for _, cells in batch))
        check_shape(len(numbers) - HEADER_SEARCH, width)
        columns = zip_longest(*(cells for _, cells in batch), fillvalue="")
        batches.append(pa.table({str(place): pa.array(cells, TEXT) for place, cells in enumerate(columns)}))
    if not width:
        raise InputError("empty_file")
    table = pa.concat_tables(batches, promote_options="default")
    if len(table) < len(numbers):  # a batch of rows without any cells
        raise InputError("no_rows")
    return [column.fill_null("") for column in table.columns], np.array(numbers)


def blank_rows(columns: list[pa.ChunkedArray]) -> Ints:
    blank = np.flatnonzero(pc.equal(columns[0], "").to_numpy())
    for column in columns[1:]:
        if len(blank):
            blank = blank[pc.equal(column, "").to_numpy()[blank]]
    return blank


def without_rows(columns: list[pa.ChunkedArray], unwanted: Ints) -> tuple[list[pa.ChunkedArray], Ints]:
    """The other rows keep their numbers."""
    rows = np.delete(np.arange(len(columns[0]), dtype=np.int32), unwanted)
    if not len(rows):
        raise InputError("empty_file")
    if rows[-1] == len(rows) - 1:  # none, or only at the end, which needs no copy
        return [column[: len(rows)] for column in columns], rows + 1
    return [column.take(rows) for column in columns], rows + 1


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError("too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise InputError("too_many_columns", limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise InputError("too_many_cells", limit=MAX_CELLS)
