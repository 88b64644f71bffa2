"""From a table of text cells to the numbers that a regression needs, naming whatever was left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints
from logit_core.errors import InputError
from logit_core.tables import names
from logit_core.tables.columns import label_values
from logit_core.tables.labels import MISSING, canonical
from logit_core.tables.numbers import column_numbers
from logit_core.tables.table import Table

MOST_LEVELS = 20
MOST_INPUTS = 200


@dataclass(frozen=True)
class Input:
    """A column of numbers, or one level of a category set against that category's reference level."""

    column: str
    level: str | None = None
    reference: str | None = None

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"


@dataclass(frozen=True, eq=False)
class Design:
    inputs: list[Input]
    x: Floats
    y: Ints
    class_names: tuple[str, str]
    row_numbers: Ints
    missing: dict[str, Ints]  # column → the rows left out for lacking a value there


def outcome_columns(table: Table) -> list[str]:
    """The columns with two values, the likeliest outcome first."""
    few = [name for name in table.columns if table.cells[name].nunique() <= MOST_LEVELS]
    found = [name for name in reversed(few) if _classes(table, name)]
    if not found:
        raise InputError("no_outcome")
    return sorted(found, key=lambda name: not names.means(name, names.SENTIMENT, names.OUTCOME))


def input_columns(table: Table) -> list[str]:
    """The columns that can be inputs: numbers, and categories with few levels. Row numbers come last."""
    usable = [
        name
        for name, cells in table.cells.items()
        if cells.nunique() <= MOST_LEVELS or column_numbers(table, name) is not None
    ]
    return sorted(
        usable, key=lambda name: (table.has_header and name[0] == "#") or names.means(name, names.ROW_NUMBER)
    )


def build_design(table: Table, outcome: str, columns: Sequence[str], swap: bool = False) -> Design:
    """Rows that lack the outcome or any chosen input are left out. `swap` makes the other value class 1."""
    if not columns:
        raise InputError("no_inputs")
    classes = _classes(table, outcome)[:: -1 if swap else 1]
    if not classes:
        raise InputError("no_outcome")
    numbers = {name: column_numbers(table, name) for name in columns}
    categories = {name: _tidy(table.cells[name]) for name in (outcome, *columns) if numbers.get(name) is None}
    lacking = {name: np.isnan(column) for name, column in numbers.items() if column is not None}
    lacking |= {name: column.isin(MISSING).to_numpy() for name, column in categories.items()}
    lacking[outcome] = ~categories[outcome].isin(classes).to_numpy() | table.overfull
    used = ~np.logical_or.reduce(list(lacking.values()))
    if not used.any():
        raise InputError("no_rows")

    coded: dict[Input, Floats] = {}
    for name, column in numbers.items():
        coded |= _code(table, name, categories[name][used]) if column is None else {Input(name): column[used]}
    if len(coded) > MOST_INPUTS:
        raise InputError("too_many_columns", limit=MOST_INPUTS)
    rows, spellings = table.cells.index.to_numpy(), label_values(table, outcome).spellings
    zero, one = (spellings[v] if len(v) > 3 else f"{outcome} = {spellings[v]}" for v in classes)
    return Design(
        inputs=list(coded),
        x=np.column_stack(list(coded.values())),
        y=(categories[outcome][used] == classes[1]).to_numpy(dtype=np.int64),
        class_names=(zero, one),
        row_numbers=rows[used],
        missing={name: rows[lacks] for name, lacks in lacking.items() if lacks.any()},
    )


def _code(table: Table, name: str, values: pd.Series) -> dict[Input, Floats]:
    """A 0/1 column for each level but the commonest, which is the reference."""
    reference, *others = values.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    if len(others) >= MOST_LEVELS:
        raise InputError("too_many_levels", name=name, found=len(others) + 1, limit=MOST_LEVELS)
    spellings = label_values(table, name).spellings
    return {
        Input(name, spellings[level], spellings[reference]): (values == level).to_numpy(dtype=float)
        for level in sorted(others) or [reference]
    }


def _classes(table: Table, name: str) -> list[str]:
    """The column's two values, class 0 first, if it has two and at most a few strays."""
    values = label_values(table, name)
    pair = [value for value, _ in values.counts.most_common(2)]
    is_small_count = len(values.counts) > 2 and all(value.isdigit() for value in values.counts)
    if len(pair) < 2 or not values.covers(pair) or is_small_count:
        return []
    sorting = values.understand()
    return sorted(pair, key=lambda value: (sorting.sides.get(value, 0) if sorting else 0, value))


def _tidy(cells: pd.Series) -> pd.Series:
    return cells.map({cell: canonical(cell) for cell in cells.unique()})
