"""CSV files that Excel opens correctly, and in which no cell is a formula."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO, StringIO
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from logit_core.arrays import Names
from logit_core.parallel import even_slices, offsets_of
from logit_core.regression.softmax import likeliest
from logit_core.tables.table import Table
from logit_core.text.model import Model

_BATCH_BYTES = 16_000_000  # scoring takes some ten times a text's size in memory
_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA_START = re.compile(rf"^(?:\s*{_SIGN}|[\t\r])")
_AFTER_SEMICOLON = re.compile(rf""";(?=[ "]*{_SIGN}[^)])([ "]*.)""")
_SHOWN_NUMBER = re.compile(r"[+−]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?: × 10[⁻⁰¹²³⁴-⁹]+|%)?")
_PLAIN_DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "+,")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")


def to_csv(frame: pd.DataFrame, is_start: bool = True) -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""
    safe = frame.apply(_defuse_column).rename(columns=_defuse)
    table, file = pa.table([safe.iloc[:, i] for i in range(safe.shape[1])], list(safe)), BytesIO()
    file.write(codecs.BOM_UTF8 if is_start else b"")
    pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(include_header=is_start, eol="\r\n"))
    return file.getvalue()


def shown_csv(rows: list[list[str]]) -> bytes:
    """Of a table as a page shows it. Numbers lose the typography that a spreadsheet would not read."""

    def plain(cell: str) -> str:
        if not _SHOWN_NUMBER.fullmatch(cell):
            return _defuse(cell)
        return cell.replace(" × 10", "e").translate(_PLAIN_DIGITS)

    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(plain, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def to_clipboard(rows: Iterable[Iterable[str]]) -> list[str]:
    """A line for each row, as spreadsheets copy and paste them."""
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append), dialect="excel-tab")
    writer.writerows(map(_defuse, row) for row in rows)
    return lines


def _defuse_column(cells: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    # Arrow looks through them all, and leaves few to Python.
    suspects = cells.str.contains(_FORMULA_START.pattern) | cells.str.contains(f';[ "]*{_SIGN}')
    return cells.mask(suspects, cells[suspects].map(_defuse))


def _defuse(cell: str) -> str:
    """A leading ' makes a spreadsheet show a cell as text."""
    cell = _AFTER_SEMICOLON.sub(r";'\1", cell)  # where a spreadsheet splits on semicolons, a cell begins here
    if _FORMULA_START.match(cell) and not _PLAIN_NUMBER.fullmatch(cell):
        return "'" + cell
    return cell


def weights_table(model: Model) -> pd.DataFrame:
    """The heaviest terms of the last class first. The intercept is the first row."""
    titles = [f"weight ({name})" for name in model.class_names] if model.has_many_classes else ["weight"]
    weights = pd.DataFrame(model.weights).set_axis(titles, axis=1)
    bias = pd.DataFrame([["(intercept)", *np.atleast_1d(model.intercept)]], columns=["term", *titles])
    return pd.concat([bias, weights.sort_values(titles[-1], ascending=False, kind="stable").reset_index()])


def predictions_csv(model: Model, table: Table, text: str, names: Names | None = None) -> Iterator[bytes]:
    """A batch of rows at a time."""
    ends = offsets_of(table.cells[text].str.len().to_numpy() + 100)  # with a row's own cost
    for rows in even_slices(ends, int(ends[-1]) // _BATCH_BYTES):
        batch = replace(table, cells=table.cells.iloc[rows])
        yield to_csv(predictions_table(model, batch, text, names), is_start=rows.start == 0)


def predictions_table(model: Model, table: Table, text: str, names: Names | None = None) -> pd.DataFrame:
    """The table with the probabilities and the class in new columns. A row without a text gets none."""
    texts, names = table.cells[text], names or model.class_names
    has_text = table.is_filled(text) & ~table.misshapen
    probabilities = model.predict_proba(texts.tolist())
    by_name = (
        zip(names, probabilities.T, strict=True) if model.has_many_classes else [(names[1], probabilities)]
    )
    added = {f"P({name})": np.where(has_text, column, np.nan) for name, column in by_name}
    has_class = has_text
    if model.has_many_classes:  # a text with no known term can leave them all level
        has_class = has_text & (np.ptp(probabilities, axis=1) > 0)
    classes = np.array(names)[likeliest(probabilities)]
    added["prediction"] = pd.array(np.where(has_class, classes, ""), dtype="str")
    result = table.cells.copy()
    for name, column in added.items():
        while name in result:
            name += " (new)"
        result[name] = column
    return result
