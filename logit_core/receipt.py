"""A weighted sum, written out so that anyone can check it by hand."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats

DECIMALS = 3


@dataclass(frozen=True)
class ReceiptRow:
    name: str
    value: float
    weight: float
    amount: float


@dataclass(frozen=True)
class Receipt:
    """In the numbers on show, each amount is value × weight, and everything adds up to the total."""

    rows: list[ReceiptRow]
    left_out: int
    remainder: float  # what the rows that are left out add
    bias: float
    rounding: float
    total: float


def to_decimals(number: float) -> float:
    return round(number, DECIMALS)


def to_four_digits(number: float) -> float:
    """For numbers of any size. A whole number keeps all its digits."""
    return round(number, max(0, 3 - math.floor(math.log10(abs(number))))) if number else 0.0


def itemise(
    names: Sequence[str],
    values: Floats,
    weights: Floats,
    bias: float,
    most_rows: int,
    shorten: Callable[[float], float] = to_decimals,
    sizes: Floats | None = None,
) -> Receipt:
    """The largest amounts first, or `sizes`; if they are too many, the last row's place goes to the rest."""
    exact = values * weights
    order = np.argsort(-np.abs(exact if sizes is None else sizes), kind="stable")
    shown = order if len(order) <= most_rows else order[: most_rows - 1]
    rest = order[len(shown) :]
    rows = []
    for index in shown:
        value, weight = shorten(float(values[index])), shorten(float(weights[index]))
        rows.append(ReceiptRow(names[index], value, weight, to_decimals(value * weight)))
    remainder, total = to_decimals(float(exact[rest].sum())), to_decimals(bias + float(exact.sum()))
    rounding = total - sum(row.amount for row in rows) - remainder - to_decimals(bias)
    return Receipt(rows, len(rest), remainder, to_decimals(bias), to_decimals(rounding), total)
