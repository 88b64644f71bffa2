"""Names for the array types, and the checks on numbers that callers hand in."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from logit_core.errors import InputError

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
PerClass = Any  # one number where there are two classes, and otherwise an array with one for each
Names = tuple[str, ...]  # of the classes

MOST_CLASSES = 10


def as_numbers(values: ArrayLike) -> Floats:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("not_numbers") from error
    if not np.isfinite(numbers).all():
        raise InputError("not_numbers")
    return numbers


def as_classes(labels: ArrayLike, rows: int) -> tuple[Ints, tuple[Any, ...]]:
    """Each row's class as a number from 0, and the labels in that order: a category's own, or else sorted."""
    try:
        flat = _flat(labels)
        numbers, classes = pd.factorize(flat, sort=True)
    except (TypeError, ValueError) as error:
        raise InputError("bad_labels") from error
    if len(flat) != rows:
        raise InputError("length_mismatch", rows=rows, labels=len(flat))
    if rows == 0:
        raise InputError("no_rows")
    if numbers.min() < 0 or not all(map(_can_name_a_class, classes.tolist())):
        raise InputError("bad_labels")
    found = tuple(int(label) if isinstance(label, float) else label for label in classes.tolist())
    require_few_classes(len(found))
    if len(found) == 1 and found[0] in (0, 1):  # these two say which class they are
        return numbers + int(found[0]), (0, 1)
    return numbers.astype(np.int64, copy=False), found


def _flat(labels: Any) -> Any:
    """As numbers if they all are, so that 1, 1.0 and "1" are one class."""
    try:
        return np.asarray(labels, dtype=float).ravel()
    except (TypeError, ValueError):
        if isinstance(getattr(labels, "dtype", None), pd.CategoricalDtype):
            return labels
        words = np.asarray(labels, dtype=object).ravel()
        order = sorted(pd.Series(words).dropna().unique(), key=lambda word: str(word).casefold())
        return pd.Categorical(words, order)  # so that "no" comes before "Yes"


def _can_name_a_class(label: object) -> bool:
    return label.is_integer() if isinstance(label, float) else bool(str(label).strip())


def as_labels(labels: ArrayLike, rows: int) -> Ints:
    """For labels that are the classes' numbers already."""
    try:
        numbers, classes = as_classes(as_numbers(labels), rows)
    except InputError as error:
        if error.code in ("not_numbers", "bad_labels"):
            raise InputError("labels_not_binary") from error
        raise
    if classes != tuple(range(len(classes))):
        raise InputError("labels_not_binary")
    return numbers


def require_few_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise InputError("too_many_classes", found=count, limit=MOST_CLASSES)


def row_sizes(values: Floats) -> Floats:
    """The size of each row's number, or of its largest if it has one for each class."""
    return np.abs(values) if values.ndim == 1 else np.abs(values).max(axis=1)


def per_row(values: Floats | Ints, like: Floats) -> Floats:
    """A number for each row, shaped to multiply all that `like` has in that row."""
    return np.expand_dims(values, tuple(range(1, like.ndim)))
