"""From a table of text cells to the numbers that a regression needs, naming whatever was left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints, Names
from logit_core.errors import InputError
from logit_core.regression.inputs import MOST_LEVELS, Input, levels_of
from logit_core.tables import names
from logit_core.tables.classes import Sides, many_classes
from logit_core.tables.columns import label_values
from logit_core.tables.formats.grid import check_shape
from logit_core.tables.labels import MISSING, LabelValues, canonical
from logit_core.tables.numbers import column_numbers, typed_numbers
from logit_core.tables.table import Table

MOST_INPUTS = 200
_MOST_WEIGHTS = 600  # inputs × the classes after the first


@dataclass(frozen=True, eq=False)
class Design:
    inputs: list[Input]
    x: Floats
    y: Ints
    class_names: Names
    row_numbers: Ints
    missing: dict[str, Ints]  # column → the rows left out for lacking a value there


@dataclass(frozen=True)
class Survey:
    """What each column of a table can be."""

    outcomes: dict[str, LabelValues]  # the columns with a few values
    outcome: str | None  # None where that is in doubt
    inputs: list[str]  # measurements first, then those with a few values, then row numbers
    unusable: dict[str, InputError]  # why each other column cannot be an input
    frequency: str | None  # in a table of counts, the column that says how many cases each row stands for
    measurements: list[str]  # the inputs without row numbers


def survey(table: Table) -> Survey:
    outcomes, inputs, unusable = {}, [], {}
    for name, cells in table.cells.items():
        is_few = (
            cells.nunique() <= 2 * MOST_LEVELS
            and len((values := label_values(table, name)).counts) <= MOST_LEVELS
        )
        if is_few and len(values.counts) > 1:
            outcomes[name] = values
        if is_few or column_numbers(table, name) is not None:
            inputs.append(name)
        else:
            unusable[name] = _why_unusable(table, name)
    frequency = _frequency_column(table)
    if frequency:
        outcomes.pop(frequency, None)
    if not outcomes:
        raise InputError("no_outcome", limit=MOST_LEVELS)
    inputs.sort(key=lambda name: (_numbers_the_rows(table, name), name in outcomes))
    measurements = [name for name in inputs if not _numbers_the_rows(table, name)]
    return Survey(
        outcomes, _likely_outcome(table, outcomes, frequency), inputs, unusable, frequency, measurements
    )


def usual_sides(values: LabelValues) -> Sides:
    """For two values and at most a few strays. A rare 2 beside 0 and 1 is a count, and no typo."""
    pair = [value for value, _ in values.counts.most_common(2)]
    goes_on = all(map(str.isdigit, pair)) and str(max(map(int, pair)) + 1) in values.counts
    if len(pair) < 2 or goes_on or not values.covers(pair):
        return (), ()
    sorting = values.understand()
    zero, one = sorted(pair, key=lambda value: (sorting.sides.get(value, 0) if sorting else 0, value))
    return (zero,), (one,)


def every_class(values: LabelValues) -> Sides:
    """Or none, unless they are from three to ten. A rare one counts: its row may stand for many cases."""
    return many_classes(values, fewest=1)


def first_sides(values: LabelValues) -> Sides:
    """The two usual classes, or else all. Where there are neither, two empty sides to fill."""
    usual = usual_sides(values)
    return usual if all(usual) else every_class(values) or usual


def build_design(
    table: Table,
    outcome: str,
    columns: Sequence[str],
    sides: Sides | None = None,
    frequency: str | None = None,
) -> Design:
    """Rows that lack any chosen input, or whose outcome is in no class, are left out.

    Each other row comes as many times as its `frequency` says, or once.
    """
    values = label_values(table, outcome)
    usual = usual_sides(values)
    sides = sides or usual
    if not all(sides):
        raise InputError("which_sides", name=outcome, values=values.listing())
    if not columns:
        raise InputError("no_inputs")
    most_inputs = min(MOST_INPUTS, _MOST_WEIGHTS // (len(sides) - 1))
    if len(columns) > most_inputs:
        raise InputError("too_many_inputs", limit=most_inputs)
    numbers = {name: _numbers_unless_categories(table, name) for name in columns}
    categories = {name: _tidy(table.cells[name]) for name in (outcome, *columns) if numbers.get(name) is None}
    lacking = {name: np.isnan(column) for name, column in numbers.items() if column is not None}
    for name, column in categories.items():
        lacking[name] = ~column.isin(label_values(table, name).counts).to_numpy()
    labels = categories[outcome].map({value: label for label, side in enumerate(sides) for value in side})
    is_on_a_side = labels.notna().to_numpy()
    if len(sides) > 2 or sides in (usual, usual[::-1]):  # any other value is then a stray
        lacking[outcome] = ~is_on_a_side
    used = ~np.logical_or.reduce(list(lacking.values())) & is_on_a_side & ~table.misshapen
    cases = column_numbers(table, frequency) if frequency else None
    if frequency and cases is not None:
        lacking[frequency] = np.isnan(cases)
        used &= cases > 0
    if not used.any():
        raise InputError("no_rows")

    coded: dict[Input, Floats] = {}
    for name, column in numbers.items():
        coded |= _code(table, name, categories[name][used]) if column is None else {Input(name): column[used]}
    if len(coded) > most_inputs:
        raise InputError("too_many_inputs", limit=most_inputs)
    y, class_names = labels[used].to_numpy(dtype=np.int64), tuple(_class_name(values, side) for side in sides)
    if len(sides) > 2 and not (sizes := np.bincount(y, minlength=len(sides))).all():
        raise InputError("empty_class", name=class_names[sizes.argmin()])
    rows = table.cells.index.to_numpy()
    if cases is not None:
        check_shape(int(cases[used].sum()), len(coded))
    times = 1 if cases is None else cases[used].astype(np.int64)
    return Design(
        inputs=list(coded),
        x=np.column_stack([np.repeat(column, times) for column in coded.values()]),
        y=np.repeat(y, times),
        class_names=class_names,
        row_numbers=np.repeat(rows[used], times),
        missing={name: rows[lacks] for name, lacks in lacking.items() if lacks.any()},
    )


def _class_name(values: LabelValues, side: tuple[str, ...]) -> str:
    """A bare "1" or "No" says little, so it gets its column's name."""
    name = " / ".join(values.spellings[value] for value in side)
    is_a_word = re.search(r"[^\W\d]{4}|[^\x00-\xff]{2}", name)
    return name if is_a_word else f"{values.name} = {name}"


def _code(table: Table, name: str, values: pd.Series) -> dict[Input, Floats]:
    """A 0/1 column for each level but the commonest, which is the reference."""
    reference, others = levels_of(values)
    spellings = label_values(table, name).spellings
    return {
        Input(name, spellings[level], spellings[reference]): (values == level).to_numpy(dtype=float)
        for level in others
    }


def _frequency_column(table: Table) -> str | None:
    """Whole numbers under a name such as Freq, beside columns of categories in which no row comes twice."""
    for name in (name for name in table.columns if names.means_only(name, names.FREQUENCY)):
        others = [other for other in table.columns if other != name and not _numbers_the_rows(table, other)]
        if len(others) > 1 and (table.cells[others].nunique() <= MOST_LEVELS).all():
            cases = column_numbers(table, name)
            if cases is None:
                continue
            counts, counted = cases[~np.isnan(cases)], table.cells[others][~np.isnan(cases)]
            if ((counts >= 0) & (counts == counts.round())).all() and not counted.duplicated().any():
                return name
    return None


def _numbers_the_rows(table: Table, name: str) -> bool:
    is_counting = table.cells[name].head(30).tolist() == [str(number) for number in range(1, 31)]
    return is_counting or (table.has_header and name[0] == "#") or names.means(name, names.ROW_NUMBER)


def _likely_outcome(table: Table, outcomes: dict[str, LabelValues], frequency: str | None) -> str | None:
    """The one with an outcome's name; or the last column, if it has two values; or the only one possible."""
    named = [name for name in outcomes if names.means_only(name, names.SENTIMENT, names.OUTCOME)]
    named = named or [name for name in outcomes if names.means(name, names.OUTCOME)]
    last = [name for name in table.columns if name != frequency][-1]
    if len(named) == 1:
        return named[0]
    if (
        last in (named or outcomes)
        and all(usual_sides(outcomes[last]))
        and not names.means(last, names.NOT_LABEL)
    ):
        return last
    repeating = [name for name, values in outcomes.items() if len(values.counts) <= len(table.cells) / 2]
    return repeating[0] if len(repeating) == 1 else None


def _numbers_unless_categories(table: Table, name: str) -> Floats | None:
    """Among a few counts, a "3+" that comes again is a level. Leaving those rows out would bend the fit."""
    numbers = column_numbers(table, name)
    if numbers is None or not np.isnan(numbers).any() or table.cells[name].nunique() > MOST_LEVELS:
        return numbers
    others = _tidy(table.cells[name][np.isnan(numbers)])
    return None if others[~others.isin(MISSING)].duplicated().any() else numbers


def _why_unusable(table: Table, name: str) -> InputError:
    cells = table.cells[name].head(1000)
    is_filled = ~_tidy(cells).isin(MISSING)
    odd = cells[np.isnan(typed_numbers(cells.tolist())) & is_filled]
    if 0 < len(odd) < 0.6 * is_filled.sum():
        return InputError("not_all_numbers", name=name, example=odd.iloc[0][:30])
    return InputError("too_many_levels", name=name, found=table.cells[name].nunique(), limit=MOST_LEVELS)


def _tidy(cells: pd.Series) -> pd.Series:
    return cells.map({cell: canonical(cell) for cell in cells.unique()})
