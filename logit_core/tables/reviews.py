"""Labelled reviews from a table, with an account of every row."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from logit_core.arrays import Ints, Names
from logit_core.errors import InputError, require_one_of
from logit_core.files import MEGABYTE, Source
from logit_core.shown import Shown
from logit_core.tables.classes import all_classes, lacks_two_sides, sorted_like
from logit_core.tables.columns import Guess, guess_columns
from logit_core.tables.labels import MIDDLE, MISSING, LabelValues, Sorting, canonical
from logit_core.tables.table import Table, read_table

COMFORTABLE_BYTES = 100 * MEGABYTE  # of text: what a laptop trains on without strain
CLASSES = ("two", "all", "auto")
_BLANK, _STRAY = -1, -2

Values = str | int | float | Iterable[object] | None


@dataclass(frozen=True, eq=False, repr=False)
class Reviews(Shown):
    texts: list[str]
    labels: Ints
    skipped_rows: dict[str, Ints]  # reason → row numbers
    text_column: str
    label_column: str
    sorting: Sorting
    repairs: dict[str, Ints] = field(default_factory=dict)  # as the table has them

    def __repr__(self) -> str:
        return f"<Reviews: {len(self.texts)} used, skipped {self.skipped}>"

    @property
    def class_names(self) -> Names:
        return self.sorting.class_names

    @property
    def skipped(self) -> dict[str, int]:
        return {reason: len(rows) for reason, rows in self.skipped_rows.items()}

    @property
    def rows_in_file(self) -> int:
        return len(self.texts) + sum(self.skipped.values())

    @property
    def class_sizes(self) -> list[int]:
        return np.bincount(self.labels, minlength=len(self.class_names)).tolist()

    @cached_property
    def text_bytes(self) -> int:
        return sum(len(text.encode()) for text in self.texts)

    @cached_property
    def repeats(self) -> tuple[int, int]:
        """How many rows repeat an earlier text, and how many texts appear with more than one label."""
        labels_per_text = Counter(text for text, _ in set(zip(self.texts, self.labels.tolist(), strict=True)))
        return len(self.texts) - len(labels_per_text), sum(count > 1 for count in labels_per_text.values())

    def sample(self, text_bytes: int = COMFORTABLE_BYTES) -> "Reviews":
        """A seeded draw with about this much text, in file order and with the same class balance."""
        share = min(1.0, text_bytes / self.text_bytes)
        classes = range(len(self.class_names))
        shuffled = (np.random.default_rng(0).permutation(np.flatnonzero(self.labels == k)) for k in classes)
        rows = np.sort(np.concatenate([side[: max(1, int(share * len(side)))] for side in shuffled]))
        return replace(self, texts=[self.texts[row] for row in rows], labels=self.labels[rows])


def read_reviews(
    path: Source | list[Path] | list[str],
    text: str | int | None = None,
    label: str | int | None = None,
    positive: Values = None,
    negative: Values = None,
    *,
    classes: str = "two",
    encoding: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
) -> Reviews:
    """Whatever is left at None is worked out. `positive` and `negative` take a label value or several."""
    table = read_table(path, encoding=encoding, sheet=sheet, header=header)
    return reviews_from(table, guess_columns(table, text, label), positive, negative, classes)


def reviews_from(
    table: Table, guess: Guess, positive: Values = None, negative: Values = None, classes: str = "two"
) -> Reviews:
    """`classes` is "two", "all", or "auto" for all where there are no two natural sides."""
    require_one_of("classes", classes, CLASSES)
    *_, values = _chosen(guess)
    has_sides = positive is not None or negative is not None
    if classes == "all" and has_sides:
        raise InputError("sides_of_many")
    if classes == "all" or (classes == "auto" and not has_sides and lacks_two_sides(values)):
        return _sorted_by(all_classes(values), table, guess)
    return _sorted_by(values.sort(_listed(negative), _listed(positive)), table, guess)


def _chosen(guess: Guess) -> tuple[str, str, LabelValues]:
    text, label, values = guess.text, guess.label, guess.values
    if text is None or label is None or values is None:
        assert guess.question
        raise InputError(guess.question.code, **guess.question.details)
    if text == label:
        raise InputError("same_column", name=text)
    return text, label, values


def _sorted_by(sorting: Sorting, table: Table, guess: Guess) -> Reviews:
    text, label, values = _chosen(guess)
    codes, spellings = pd.factorize(table.cells[label])
    known = {**dict.fromkeys(MISSING, _BLANK), **sorting.sides}
    sides = np.array([known.get(canonical(spelling), _STRAY) for spelling in spellings], np.int8)[codes]
    faults = {
        "too many cells": table.misshapen,
        "no text": ~table.is_filled(text),
        "no label": sides == _BLANK,
        "stray label": sides == _STRAY,
        {"chosen": "left out", "all": "rare class"}.get(sorting.kind, "neutral"): sides == MIDDLE,
    }
    used, skipped = np.ones(len(sides), dtype=bool), {}
    for reason, applies in faults.items():
        if (used & applies).any():
            skipped[reason] = table.cells.index.to_numpy()[used & applies]
            used &= ~applies
    labels = sides[used].astype(np.int64)
    if not len(labels):
        raise InputError("no_rows")
    if labels.min() == labels.max():
        raise InputError("only_class", name=values.spellings[canonical(table.cells[label][used].iloc[0])])
    if not (sizes := np.bincount(labels, minlength=len(sorting.class_names))).all():
        raise InputError("empty_class", name=sorting.class_names[sizes.argmin()])
    texts: list[str] = []
    for chunk in pa.chunked_array(pa.array(table.cells[text])).chunks:
        texts += chunk.to_numpy(zero_copy_only=False).tolist()
    kept = list(compress(texts, used.tolist())) if skipped else texts
    return Reviews(kept, labels, skipped, text, label, sorting, table.repairs)


def reviews_like(table: Table, model: Reviews) -> Reviews:
    """Read a second file as the first was read, as far as it has the same columns and label values."""
    text, label = (
        name if name in table.columns and table.has_header else None
        for name in (model.text_column, model.label_column)
    )
    guess = guess_columns(table, text, label)
    if model.sorting.kind == "all":
        return _sorted_by(sorted_like(_chosen(guess)[2], model.sorting), table, guess)
    found = set(guess.values.counts if guess.values else ())
    zeros, ones = (found.intersection(model.sorting.values_of(side)) for side in (0, 1))
    if model.sorting.kind != "chosen" or not (zeros and ones):
        return reviews_from(table, guess)
    return replace(reviews_from(table, guess, ones, zeros), sorting=model.sorting)


def _listed(values: Values) -> list[object] | None:
    if values is None:
        return None
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
