"""Small tables that people type or paste into: every cell arrives as text, and may be anything."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.tables.labels import parse_outcome, parse_sentiment
from logit_core.tables.numbers import typed_numbers
from logit_core.text.recipe import LONGEST_PHRASE
from logit_core.text.tokens import tokenise

MOST_ROWS = 500
LARGEST = 1e6

Rows = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Fault:
    row: int  # counted from 0
    column: int
    kind: str  # such as "blank" or "not_number"
    cell: str


@dataclass(frozen=True, eq=False)
class Usable:
    """A row with a fault is left out. So is an empty row, which is no fault."""

    rows: list[int]
    faults: list[Fault]


@dataclass(frozen=True, eq=False)
class Points(Usable):
    x: Floats
    y: Ints


@dataclass(frozen=True, eq=False)
class Texts(Usable):
    texts: list[str]
    values: list[float]


Reader = Callable[[Rows], Usable]
Problems = list[str | None]  # for each cell of a column, the kind of its fault


@lru_cache(maxsize=256)  # the chart, the table and each what-if ask on every frame of a drag
def read_points(rows: Rows) -> Points:
    """Rows of (amount, outcome)."""
    x, y = typed_numbers([amount for amount, _ in rows]), _outcomes(rows)
    used, faults = _sort_out(rows, _number_problems(x, lowest=0), _outcome_problems(y))
    return Points(used, faults, x[used], y[used].astype(int))


def read_labelled(rows: Rows) -> Texts:
    """Rows of (text, outcome)."""
    y = _outcomes(rows)
    used, faults = _sort_out(rows, [None] * len(rows), _outcome_problems(y))
    return Texts(used, faults, [rows[row][0] for row in used], y[used].tolist())


def read_sentiments(rows: Rows) -> Texts:
    """Rows of (text, one of three sentiments)."""
    labels = np.array([parse_sentiment(cell) for _, cell in rows], dtype=float)
    used, faults = _sort_out(rows, [None] * len(rows), _outcome_problems(labels, "not_sentiment"))
    return Texts(used, faults, [rows[row][0] for row in used], labels[used].tolist())


def read_weights(rows: Rows) -> Texts:
    """Rows of (term, weight)."""
    weights = typed_numbers([weight for _, weight in rows])
    used, faults = _sort_out(rows, _term_problems(rows), _number_problems(weights, lowest=-LARGEST))
    return Texts(used, faults, [rows[row][0] for row in used], weights[used].tolist())


def _sort_out(rows: Rows, *problems: Problems) -> tuple[list[int], list[Fault]]:
    used, faults = [], []
    for row, cells in enumerate(rows):
        if not "".join(cells).strip():
            continue
        for column, cell in enumerate(cells):
            if kind := problems[column][row] if cell.strip() else "blank":
                faults.append(Fault(row, column, kind, cell))
                break
        else:
            used.append(row)
    return used, faults


def _outcomes(rows: Rows) -> Floats:
    """NaN where a cell names neither class."""
    return np.array([parse_outcome(cell) for _, cell in rows], dtype=float)


def _outcome_problems(outcomes: Floats, kind: str = "not_outcome") -> Problems:
    return [kind if math.isnan(outcome) else None for outcome in outcomes]


def _number_problems(numbers: Floats, lowest: float) -> Problems:
    def problem(number: float) -> str | None:
        if math.isnan(number):
            return "not_number"
        if not lowest <= number <= LARGEST or 0 < abs(number) <= 1e-9:
            return "out_of_range"
        return None

    return [problem(number) for number in numbers.tolist()]


def _term_problems(rows: Rows) -> Problems:
    problems: Problems = []
    seen = set()
    for term, _ in rows:
        words = tuple(tokenise(term).words)
        if not words:
            problems.append("blank")
        elif len(words) > LONGEST_PHRASE:
            problems.append("long_term")
        else:
            problems.append("repeated" if words in seen else None)
        seen.add(words)
    return problems
