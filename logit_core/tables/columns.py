"""Propose the text column and the label column, from their names and their contents."""

import math
import re
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from logit_core.errors import InputError
from logit_core.tables import names
from logit_core.tables.labels import MOST_VALUES, LabelValues
from logit_core.tables.table import Table
from logit_core.text.splitting import HAN

_SAMPLE, _RUN = 2000, 10
_WORD = re.compile(rf"[{HAN}]{{1,2}}|(?<![\w/.@-])[^\W\d_]+(?![\w/@])")
_BEYOND_DOUBT = 3.1
_MERIT = {"sentiment": 5, "five": 3, "ten": 3, "switch": 3, "pair": 2}


@dataclass(frozen=True)
class Guess:
    """The columns to use, as far as they could be told. `question` says what is still open."""

    text: str | None = None
    label: str | None = None
    values: LabelValues | None = None  # of the label column
    question: InputError | None = None


def guess_columns(table: Table, text: str | int | None = None, label: str | int | None = None) -> Guess:
    text_name = label_name = question = None
    try:
        label_name = None if label is None else table.column(label)
        text_name = propose_text(table, other_than=label_name) if text is None else table.column(text)
        label_name = label_name or propose_label(table, text_name)
    except InputError as error:
        question = InputError(error.code, **error.details)  # without the traceback, which holds the table
    return Guess(text_name, label_name, label_values(table, label_name) if label_name else None, question)


def propose_text(table: Table, other_than: str | None = None) -> str:
    """The column with the most, and most varied, words. A name such as "review" or "reply" tips it."""

    def merit(name: str) -> float:
        cells = [cell[:600] for cell in _sample(table.cells[name], 300) if cell.strip()]
        words = sum(len(_WORD.findall(cell)) for cell in cells) / max(len(cells), 1)
        if not words:
            return 0.0
        variety, filled = len(set(cells)) / len(cells), len(cells) / min(len(table.cells), 300)
        text_at, other_at = (names.last_place(name, meaning) for meaning in (names.TEXT, names.NOT_TEXT))
        by_name = 0.2 if other_at > text_at or names.means(name, names.REPLY) else 4 if text_at else 1
        return math.log1p(words) * variety**0.7 * filled**0.3 * by_name

    merits = {name: merit(name) for name in table.columns if name != other_than}
    if not any(merits.values()):
        raise InputError("no_text_column", names=", ".join(table.columns))
    return max(merits, key=merits.__getitem__)


def holds_texts(table: Table) -> bool:
    """Or is it a table of measurements? Texts are named as such, or differ and fill most of the file."""
    try:
        text = propose_text(table)
    except InputError:
        return False
    sample = table.cells.head(300)
    lengths = {name: sample[name].str.len().sum() for name in table.columns}
    is_varied = sample[text].nunique() > len(sample) / 2
    return names.means(text, names.TEXT) or (is_varied and lengths[text] > 0.6 * sum(lengths.values()))


def propose_label(table: Table, text: str) -> str:
    """The column whose values and name read most clearly as two classes. A tie is a question."""
    merits = {name: _label_merit(table, name) for name in table.columns if name != text}
    best = max(merits.values(), default=0)
    if (best <= 0.5 and len(merits) != 1) or not best:
        raise InputError("no_label_column", names=", ".join(table.columns))
    leaders = [name for name in merits if merits[name] == best]
    if best < _BEYOND_DOUBT:  # a bare yes/no may be any of the columns with a few values
        leaders = [name for name in merits if merits[name] >= min(best, 1)]
    if len(leaders) > 1 and not names.means_only(leaders[0], names.SENTIMENT, names.RATING):
        raise InputError("which_label", names=", ".join(leaders))
    return leaders[0]


def _label_merit(table: Table, name: str) -> float:
    cells = _sample(table.cells[name], _SAMPLE)
    if cells.head(12 * MOST_VALUES).nunique() > 10 * MOST_VALUES:
        return 0
    values, is_named = _tally(cells, name), names.means(name, names.SENTIMENT, names.RATING)
    sorting = values.understand()
    if not values.counts or (sorting is None and len(values.counts) > MOST_VALUES and not is_named):
        return 0
    merit: float = _MERIT[sorting.kind] if sorting else 1
    if sorting and sorting.kind in ("five", "ten") and all(re.search(r"[^\d.]", v) for v in values.counts):
        merit += 1  # "4 stars" can be nothing else, where a bare 4 could be a count
    if len(values.counts) == 1 or (len(values.counts) == len(cells) > 2 and not is_named):
        merit = 0.5  # a constant, or a row number
    if names.means(name, names.NOT_LABEL):
        return merit / 10
    if is_named:  # "stars" before "business stars", and "overall rating" before "value rating"
        is_plain = names.means_only(name, names.SENTIMENT, names.RATING, names.OVERALL)
        merit += 3.5 + 0.5 * is_plain + 0.25 * names.means(name, names.SENTIMENT)
    return merit * (0.7 if values.counts.total() < len(cells) / 2 else 1)


def label_values(table: Table, column: str) -> LabelValues:
    return _tally(table.cells[column], column)


def usable_labels(table: Table, guess: Guess) -> LabelValues | None:
    """Those of the rows that have a text to learn from."""
    if guess.text is None or guess.label is None:
        return None
    return _tally(table.cells[guess.label][table.is_filled(guess.text) & ~table.misshapen], guess.label)


def _tally(cells: pd.Series, column: str) -> LabelValues:
    return LabelValues.tally(column, cells.value_counts().to_dict())


def _sample(cells: pd.Series, size: int) -> pd.Series:
    """Short runs from all through the column. Rows at even steps could miss a class that alternates."""
    if len(cells) <= size:
        return cells
    column, step = pa.chunked_array(pa.array(cells)), len(cells) // (size // _RUN)
    return pd.Series(
        [cell for run in range(size // _RUN) for cell in column.slice(run * step, _RUN).to_pylist()]
    )
