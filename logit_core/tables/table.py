"""The one reader: any supported file to a table of text cells with named columns."""

import reprlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Ints, Mask
from logit_core.errors import InputError
from logit_core.files import MAX_BYTES, Source, read_bytes
from logit_core.shown import Shown
from logit_core.tables.formats.archives import together
from logit_core.tables.formats.dispatch import read_grid
from logit_core.tables.formats.encoding import DAMAGED
from logit_core.tables.formats.grid import Grid, check_shape
from logit_core.tables.header import extra_header_rows, find_header

_STRINGS = pd.StringDtype("pyarrow", na_value=np.nan)


@dataclass(frozen=True, eq=False, repr=False)
class Table(Shown):
    cells: pd.DataFrame  # strings, indexed by the row numbers that a spreadsheet would show
    repairs: dict[str, Ints]  # what had to be done to read the file → to which rows
    has_header: bool
    format: str
    encoding: str | None
    separator: str | None
    sheet: str | None
    sheets: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Table: {len(self.cells):,} rows, columns {reprlib.repr(self.columns)}>"

    @property
    def columns(self) -> list[str]:
        return list(self.cells.columns)

    @cached_property
    def size(self) -> int:
        """In bytes."""
        return int(self.cells.memory_usage(deep=True).sum())

    @property
    def misshapen(self) -> Mask:
        """The rows whose cells cannot be told apart, and so cannot be used."""
        rows = [self.repairs.get(kind, np.empty(0, int)) for kind in ("too many cells", "wrong width")]
        return np.isin(self.cells.index, np.concatenate(rows))

    def is_filled(self, column: str) -> Mask:
        return _is_filled(pa.array(self.cells[column]))

    def column(self, wanted: str | int) -> str:
        """A column's name, from that name in any letter case or from its position, counted from 0."""
        if isinstance(wanted, int) and 0 <= wanted < len(self.columns):
            return self.columns[wanted]
        similar = [name for name in self.columns if name.casefold() == str(wanted).strip().casefold()]
        if not similar:
            raise InputError("no_such_column", name=wanted, names=", ".join(self.columns))
        return str(wanted) if wanted in similar else similar[0]


def read_table(
    source: Source | list[Path] | list[str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    max_bytes: int = MAX_BYTES,
) -> Table:
    """The format is told from the contents. Each option left at None is worked out.

    A list of paths is read as an archive of those files would be.
    """
    if isinstance(source, list):
        source = together({Path(path).name: read_bytes(path, max_bytes) for path in source})
    grid = read_grid(read_bytes(source, max_bytes), encoding, sheet, max_bytes)
    (columns, written), numbers = _filled_columns(grid), grid.numbers
    repairs, skipped = dict(grid.repairs), 0
    if grid.names is None and header is not False:
        extra = extra_header_rows(columns)
        position = 0 if extra else find_header(columns, numbers, insist=bool(header))
        if position is not None:
            written = [column[position].as_py() for column in columns]
            skipped = position + 1 + extra
            repairs["title"] = repairs.get("title", []) + np.delete(numbers[:skipped], position).tolist()
    columns, numbers = [column[skipped:] for column in columns], numbers[skipped:]
    if not len(numbers):
        raise InputError("no_rows")
    check_shape(len(numbers), len(columns))
    if "damaged characters" in repairs:
        is_damaged = np.logical_or.reduce(
            [pc.match_substring(column, DAMAGED).to_numpy() for column in columns]
        )
        repairs["damaged characters"] = numbers[is_damaged].tolist()

    index = pd.RangeIndex(numbers[0], numbers[-1] + 1) if numbers[-1] - numbers[0] < len(numbers) else numbers
    named = zip(_distinct_names(written), columns, strict=True)
    cells = pd.DataFrame({name: _STRINGS.__from_arrow__(column) for name, column in named}, index, copy=False)
    done = {
        kind: [row for row in rows if kind == "title" or row >= numbers[0]] for kind, rows in repairs.items()
    }
    audit = {kind: np.array(rows) for kind, rows in done.items() if rows}
    return Table(
        cells, audit, any(written), grid.format, grid.encoding, grid.separator, grid.sheet, grid.sheets
    )


def _filled_columns(grid: Grid) -> tuple[list[pa.ChunkedArray], list[str]]:
    """With the names that the format gives them."""
    named = zip(grid.columns, grid.names or [""] * len(grid.columns), strict=True)
    kept = [(column, name) for column, name in named if column[0].as_py().strip() or _is_filled(column).any()]
    if not kept:
        raise InputError("empty_file")
    return [column for column, _ in kept], [name for _, name in kept]


def _is_filled(cells: pa.Array | pa.ChunkedArray) -> Mask:
    return ~pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells)).to_numpy(zero_copy_only=False)


def _distinct_names(written: list[str]) -> list[str]:
    """Unnamed columns are #1, #2 and so on; a repeated name gets its position too."""
    names: dict[str, None] = {}
    for position, name in enumerate((" ".join(name.split()) for name in written), start=1):
        while not name or name in names:
            name = f"{name} #{position}".strip()
        names[name] = None
    return list(names)
