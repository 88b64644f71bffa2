"""Undo for typed tables."""

from dataclasses import dataclass

from logit_core.tables.typed import Rows

_MOST_EDITS = 200


@dataclass(frozen=True, eq=False)
class Edit:
    table: str
    before: Rows
    after: Rows
    gesture: str | None  # one drag, or one visit to a cell, is one edit


class History:
    """An edit is found by the rows that it led to, so each tab undoes the table that it shows."""

    def __init__(self) -> None:
        self._edits: list[Edit] = []

    def leading_to(self, table: str, rows: Rows) -> Edit | None:
        for edit in reversed(self._edits):
            if (edit.table, edit.after) == (table, rows):
                return edit
        return None

    def record(self, table: str, before: Rows, after: Rows, gesture: str | None) -> None:
        last = self.leading_to(table, before)
        if last and gesture and last.gesture == gesture:
            self.forget(last)
            before = last.before
        if before != after:
            self._edits = [*self._edits, Edit(table, before, after, gesture)][-_MOST_EDITS:]

    def forget(self, edit: Edit) -> None:
        self._edits = [other for other in self._edits if other is not edit]
