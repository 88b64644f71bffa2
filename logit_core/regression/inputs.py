"""From a DataFrame's columns to a model's inputs. A category becomes a 0/1 input for each level but one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, as_numbers
from logit_core.errors import InputError

MOST_LEVELS = 20


@dataclass(frozen=True)
class Input:
    """A column of numbers, or one level of a category set against that category's reference level."""

    column: Any
    level: str | None = None
    reference: str | None = None

    @property
    def name(self) -> str:
        return str(self.column) if self.level is None else f"{self.column} = {self.level}"


def levels_of(cells: pd.Series) -> tuple[str, list[str]]:
    """The reference, which is the commonest level, and the others. A lone level stands against itself."""
    counts = cells.astype(str).value_counts().sort_index()
    reference, *others = counts.sort_values(ascending=False, kind="stable").index
    if len(others) >= MOST_LEVELS:
        raise InputError("too_many_levels", name=cells.name, found=len(counts), limit=MOST_LEVELS)
    return reference, sorted(others) or [reference]


def inputs_of(frame: pd.DataFrame) -> tuple[Input, ...]:
    inputs = []
    for name, cells in frame.items():
        if cells.isna().any() or cells.empty:
            raise InputError("missing_cells", name=name, count=int(cells.isna().sum()))
        if _is_numbers(cells):
            inputs.append(Input(name))
        else:
            reference, others = levels_of(cells)
            inputs += [Input(name, level, reference) for level in others]
    return tuple(inputs)


def coded(frame: pd.DataFrame, inputs: tuple[Input, ...]) -> Floats:
    """Other columns are passed over, and their order does not matter."""
    names = list(dict.fromkeys(entry.column for entry in inputs))
    if list(frame.columns) == [entry.column for entry in inputs] and not any(entry.level for entry in inputs):
        return as_numbers(frame)  # at no cost, for a large table of numbers
    if missing := [name for name in names if name not in frame]:
        raise InputError("no_such_column", name=missing[0], names=", ".join(map(str, frame.columns)))
    columns = []
    for name in names:
        own = [entry for entry in inputs if entry.column == name]
        if own[0].level is None:
            columns.append(as_numbers(frame[name]))
            continue
        cells, levels = frame[name].astype(str), [entry.level for entry in own]
        if len(unseen := cells[~cells.isin([own[0].reference, *levels])]):
            raise InputError("unseen_level", name=name, level=unseen.iloc[0])
        columns += [(cells == level).to_numpy(dtype=float) for level in levels]
    return np.column_stack(columns)


def as_frame(x: object, inputs: tuple[Input, ...]) -> pd.DataFrame | None:
    """Rows whose cells have names: a frame, one case as a dict or a frame's row, or a lone input's column."""
    columns = list(dict.fromkeys(entry.column for entry in inputs))
    if (
        isinstance(x, pd.Series)
        and len(columns) == 1
        and not (isinstance(columns[0], str) and columns[0] in x)
    ):
        return x.to_frame(name=columns[0])
    if isinstance(x, dict) or (isinstance(x, pd.Series) and all(name in x for name in columns)):
        return pd.DataFrame([x])
    return x if isinstance(x, pd.DataFrame) else None


def require_one_order(x: object, y: object) -> None:
    """Rows are paired by position, which is surely wrong if only one of the two has been sorted."""
    if not (isinstance(x, pd.DataFrame) and isinstance(y, pd.Series)) or x.index.equals(y.index):
        return
    if len(x) == len(y) and x.index.isin(y.index).all():
        raise InputError("other_order")


def _is_numbers(cells: pd.Series) -> bool:
    """Also where they are written as text. A column that is mostly numbers has a slip, and is no category."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return False
    if pd.api.types.is_numeric_dtype(cells):
        return True
    is_number = pd.to_numeric(cells, errors="coerce").notna()
    if 0.8 <= is_number.mean() < 1:
        raise InputError("not_all_numbers", name=cells.name, example=str(cells[~is_number].iloc[0])[:30])
    return bool(is_number.all())
