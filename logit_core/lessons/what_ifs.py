"""The lesson's what-ifs. Each takes a table of (amount, outcome) as it stands, and gives the changed one."""

import numpy as np

from logit_core.tables.typed import Rows, read_points

_HUGE = (("20", "1"), ("22", "1"), ("24", "1"))


def lucky_student(rows: Rows) -> Rows:
    """Whoever studied 3.5 hours passes."""
    points = read_points(rows)
    return _with_outcomes(rows, points.y | (points.x == 3.5))


def no_overlap(rows: Rows) -> Rows:
    """The half who studied longest pass, and the others fail."""
    points = read_points(rows)
    return _with_outcomes(rows, points.x > np.median(points.x)) if points.rows else rows


def far_zero(rows: Rows) -> Rows:
    """A student who fails after 20 hours, or a benign tumour of size 20."""
    return _with_added(rows, (("20", "0"),))


def huge_tumours(rows: Rows) -> Rows:
    return _with_added(rows, _HUGE)


def without_huge_tumours(rows: Rows) -> Rows:
    return tuple(row for row in rows if row not in _HUGE)


def _with_added(rows: Rows, more: Rows) -> Rows:
    return rows + tuple(row for row in more if row not in rows)


def _with_outcomes(rows: Rows, outcomes: np.ndarray) -> Rows:
    changed, points = list(rows), read_points(rows)
    for row, old, new in zip(points.rows, points.y, outcomes, strict=True):
        if new != old:
            changed[row] = rows[row][0], str(int(new))
    return tuple(changed)
