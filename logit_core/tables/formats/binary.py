"""Workbooks and Parquet files, which unpacker.py turns into CSV in a process that we can stop."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from logit_core.errors import InputError
from logit_core.files import MEGABYTE, check_size
from logit_core.tables.formats.grid import (
    HEADER_SEARCH,
    MAX_ROWS,
    Grid,
    blank_rows,
    check_shape,
    without_rows,
)
from logit_core.tables.formats.strict import parse

_LEAST_MEMORY = 250 * MEGABYTE
_MEMORY_PER_BYTE = 60  # of the file, once unzipped
_MEMORY_PER_LIMIT = 12


def read_binary(kind: str, data: bytes, size: int, sheet: str | None, max_bytes: int) -> Grid:
    """`kind` is "workbook" or "Parquet", and `size` is the file's once unzipped."""
    most_cells = max_bytes // 16 if kind == "workbook" else max_bytes
    arguments = json.dumps([kind, sheet, max_bytes, MAX_ROWS + HEADER_SEARCH, most_cells])
    most_memory = _LEAST_MEMORY + min(_MEMORY_PER_BYTE * size, _MEMORY_PER_LIMIT * max_bytes)
    first_line, _, table = _run(arguments, data, most_memory, kind).partition(b"\n")
    facts = json.loads(first_line)
    if sheet is not None and kind == "workbook" and "sheet" not in facts:
        raise InputError("no_such_sheet", name=sheet, names=", ".join(facts["sheets"]))
    check_shape(facts["height"] - HEADER_SEARCH, facts["width"])
    if facts["height"] * facts["width"] > most_cells:
        raise InputError("too_many_cells", limit=most_cells)
    check_size(len(table), max_bytes)
    if not table or not facts["width"]:
        raise InputError("empty_file")
    columns = parse(table, ",", facts["width"], longest_row=len(table))
    filled, sheets = without_rows(columns, blank_rows(columns)), tuple(facts.get("sheets", ()))
    return Grid(*filled, kind, facts.get("names"), sheet=facts.get("sheet"), sheets=sheets)


def _run(arguments: str, data: bytes, most_memory: int, kind: str) -> bytes:
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpacker.py")), arguments]
    with (
        psutil.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as helper,
        ThreadPoolExecutor(1) as pool,
    ):
        exchange, is_too_large = pool.submit(helper.communicate, data), False
        while not wait([exchange], timeout=0.01).done:
            with suppress(psutil.Error):  # it has just ended
                family = (
                    [helper, *helper.children()] if sys.platform == "win32" else [helper]
                )  # a venv's launcher
                if sum(process.memory_info().rss for process in family) > most_memory:
                    is_too_large = True
                    for process in family:
                        process.kill()
        output, complaint = exchange.result()
    if is_too_large or re.search(rb"memory allocation|MemoryError|Cell limit", complaint):
        raise InputError("too_much_memory", megabytes=most_memory // MEGABYTE)
    if helper.returncode:
        raise InputError("damaged_file", format="Excel" if kind == "workbook" else kind)
    return output
