"""The one reader: any supported file to a table of text cells with named columns."""

import io
import re
from dataclasses import dataclass
from functools import cached_property

import chardet
import numpy as np
import pandas as pd

from logit_core.arrays import Mask
from logit_core.errors import InputError
from logit_core.files import MAX_BYTES, Source, read_bytes
from logit_core.tables import containers, records
from logit_core.tables.delimited import read_delimited
from logit_core.tables.grid import HEADER_SEARCH, MAX_ROWS, Grid, check_shape
from logit_core.tables.header import find_header

_MOST_LINES_A_ROW = 10  # on average, in a file at the row limit


@dataclass(frozen=True, eq=False)
class Table:
    cells: pd.DataFrame  # strings, indexed by the row numbers that a spreadsheet would show
    overfull: Mask  # rows with more cells than there are columns
    has_header: bool
    format: str
    encoding: str | None
    separator: str | None
    sheet: str | None
    sheets: tuple[str, ...]

    @property
    def columns(self) -> list[str]:
        return list(self.cells.columns)

    @cached_property
    def size(self) -> int:
        """In bytes."""
        return int(self.cells.memory_usage(deep=True).sum())

    def column(self, wanted: str | int) -> str:
        """A column's name, from that name in any letter case or from its position, counted from 0."""
        if isinstance(wanted, int) and 0 <= wanted < len(self.columns):
            return self.columns[wanted]
        similar = [name for name in self.columns if name.casefold() == str(wanted).strip().casefold()]
        if not similar:
            raise InputError("no_such_column", name=wanted, names=", ".join(self.columns))
        return str(wanted) if wanted in similar else similar[0]


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    max_bytes: int = MAX_BYTES,
) -> Table:
    """The format is told from the contents. Each option left at None is worked out."""
    grid = _read_grid(read_bytes(source, max_bytes), encoding, sheet, max_bytes)
    is_filled = [(grid.cells[column].str.strip() != "").any() for column in grid.cells]
    cells = grid.cells.loc[:, is_filled]
    if cells.empty:
        raise InputError("empty_file")

    written = [""] * cells.shape[1]
    if grid.names is not None:
        written = [name for name, filled in zip(grid.names, is_filled, strict=True) if filled]
    elif header is not False and (position := find_header(cells, insist=bool(header))) is not None:
        written, cells = list(cells.iloc[position]), cells.iloc[position + 1 :]
    if cells.empty:
        raise InputError("no_rows")
    check_shape(*cells.shape)
    cells = cells.set_axis(_distinct_names(written), axis=1)
    overfull = np.isin(cells.index, grid.overfull)
    return Table(
        cells, overfull, any(written), grid.format, grid.encoding, grid.separator, grid.sheet, grid.sheets
    )


def _read_grid(data: bytes, encoding: str | None, sheet: str | None, max_bytes: int) -> Grid:
    if data.startswith(b"\x1f\x8b"):
        data = containers.gunzip(data, max_bytes)
    for _ in range(2):  # a zipped workbook is an archive in an archive
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            if (member := containers.unzip(data, max_bytes)) is None:
                return containers.read_workbook(data, sheet)
            data = member
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return containers.read_workbook(data, sheet)
    if data.startswith(b"PAR1"):
        return containers.read_parquet(data, max_bytes)

    if not data:
        raise InputError("empty_file")
    encoding = encoding or chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError("not_a_table")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError("wrong_encoding", encoding=encoding) from error
    is_json = bool(records.JSON_START.match(text))
    _refuse_too_many_lines(text, is_json)
    if is_json:
        return records.read_json(text, encoding)
    lines = [line + "\n" for line in text.replace("\0", "").split("\n")]
    is_fasttext = records.FASTTEXT_START.match(text)
    del text
    return records.read_fasttext(lines, encoding) if is_fasttext else read_delimited(lines, encoding)


def _refuse_too_many_lines(text: str, is_json: bool) -> None:
    """A rough count, to refuse in a second what parsing would take ten to find out."""
    if is_json:
        check_shape(text.count("\n{"), 1)
    elif (lines := text.count("\n")) > MAX_ROWS:
        rows = re.subn(r"[^\n]\n", "", re.sub(r'"[^"]*"', "x", text))[1]  # neither blank nor inside quotes
        check_shape(max(rows - HEADER_SEARCH, lines // _MOST_LINES_A_ROW), 1)


def _distinct_names(written: list[str]) -> list[str]:
    """Unnamed columns are #1, #2 and so on; a repeated name gets its position too."""
    names: list[str] = []
    for position, name in enumerate((" ".join(name.split()) for name in written), start=1):
        while not name or name in names:
            name = f"{name} #{position}".strip()
        names.append(name)
    return names
