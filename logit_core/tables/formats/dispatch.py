"""Tell a file's format from its contents, and hand it to the reader for that format."""

import re
from dataclasses import replace

from logit_core.errors import InputError
from logit_core.tables.formats import archives, records
from logit_core.tables.formats.binary import read_binary
from logit_core.tables.formats.encoding import decode
from logit_core.tables.formats.grid import HEADER_SEARCH, MAX_ROWS, Grid, check_shape
from logit_core.tables.formats.repairs import read_with_repairs
from logit_core.tables.formats.spaced import read_spaced
from logit_core.tables.formats.strict import read_strictly

_MOST_LINES_A_ROW = 10  # on average, in a file at the row limit
_MOST_LAYERS = 3  # a workbook in a tar in a gzip


def read_grid(data: bytes, encoding: str | None, sheet: str | None, max_bytes: int, layers: int = 0) -> Grid:
    if not data:
        raise InputError("empty_file")
    if layers > _MOST_LAYERS:
        raise InputError("not_a_table")
    if data.startswith(b"\x1f\x8b"):
        return read_grid(archives.gunzip(data, max_bytes), encoding, sheet, max_bytes, layers + 1)
    if data.startswith(b"ustar", 257):
        return _read_members(archives.untar(data, max_bytes), encoding, sheet, max_bytes, layers)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        sizes = archives.zip_sizes(data, max_bytes)
        if any(name.startswith(("word/", "ppt/")) for name in sizes):
            raise InputError("a_document")
        if "[Content_Types].xml" in sizes or "mimetype" in sizes:
            return read_binary("workbook", data, sum(sizes.values()), sheet, max_bytes)
        return _read_members(archives.unzip(data, max_bytes), encoding, sheet, max_bytes, layers)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return read_binary("workbook", data, len(data), sheet, max_bytes)
    if data.startswith(b"PAR1"):
        return read_binary("Parquet", data, len(data), None, max_bytes)
    text = decode(data, encoding)
    repairs: dict[str, list[int]] = {"damaged characters": []} if text.is_damaged else {}
    grid = _read_text(text.utf8)
    return replace(grid, encoding=text.encoding, repairs=grid.repairs | repairs)


def _read_members(
    members: archives.Members, encoding: str | None, sheet: str | None, max_bytes: int, layers: int
) -> Grid:
    """An archive's tables are offered as its sheets."""
    if sheet not in members and (labelled := archives.read_labelled_files(members, encoding)):
        return labelled
    names = archives.tables_among(members)
    if not names:
        raise InputError("empty_file")
    name = sheet if sheet in members else names[0]
    grid = read_grid(members[name], encoding, None if sheet in members else sheet, max_bytes, layers + 1)
    return grid if len(names) == 1 else replace(grid, sheet=name, sheets=tuple(names[:100]))


def _read_text(data: bytes) -> Grid:
    start = data[:10_000].decode(errors="ignore")
    if records.JSON_START.match(start):
        check_shape(data.count(b"\n{"), 1)
        return records.read_json(data.decode())
    is_fasttext = records.FASTTEXT_START.match(start)
    if not is_fasttext and b"\0" not in data and (grid := read_strictly(data)):
        return grid
    text = data.decode().replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    _refuse_too_many_lines(text)
    lines = [line + "\n" for line in text.split("\n")]
    del text
    return records.read_fasttext(lines) if is_fasttext else read_spaced(lines) or read_with_repairs(lines)


def _refuse_too_many_lines(text: str) -> None:
    """A rough count, to refuse in a second what reading line by line would take ten to find out."""
    if (lines := text.count("\n")) > MAX_ROWS:
        check_shape(lines // _MOST_LINES_A_ROW, 1)
        rows = re.subn(r"[^\n]\n", "", re.sub(r'"[^"]*"', "x", text))[1]  # neither blank nor inside quotes
        check_shape(rows - HEADER_SEARCH, 1)
