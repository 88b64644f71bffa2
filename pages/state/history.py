"""Undo, for typed tables and painted points."""

from dataclasses import dataclass
from typing import Any

_MOST_EDITS = 200


@dataclass(frozen=True, eq=False)
class Edit:
    name: str  # of the setting
    before: Any
    after: Any
    gesture: str | None  # one drag, or one visit to a cell, is one edit


class History:
    """An edit is found by the value that it led to, so each tab undoes what it shows."""

    def __init__(self) -> None:
        self._edits: list[Edit] = []

    def leading_to(self, name: str, value: object) -> Edit | None:
        for edit in reversed(self._edits):
            if (edit.name, edit.after) == (name, value):
                return edit
        return None

    def record(self, name: str, before: object, after: object, gesture: str | None) -> None:
        last = self.leading_to(name, before)
        if last and gesture and last.gesture == gesture:
            self.forget(last)
            before = last.before
        if before != after:
            self._edits = [*self._edits, Edit(name, before, after, gesture)][-_MOST_EDITS:]

    def forget(self, edit: Edit) -> None:
        self._edits = [other for other in self._edits if other is not edit]
