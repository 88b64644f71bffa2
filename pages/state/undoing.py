"""Changes to a stored value that Undo can take back."""

from typing import TypeVar

from pages.state.setting import Stored
from pages.state.visitor import current_visitor

Value = TypeVar("Value")


def change(stored: Stored[Value], value: Value, gesture: str | None = None) -> None:
    before = stored.get()
    stored.set(value)
    current_visitor().history.record(stored.name, before, stored.get(), gesture)


def previous(stored: Stored[Value]) -> Value | None:
    edit = current_visitor().history.leading_to(stored.name, stored.get())
    return edit.before if edit else None


def before_gesture(stored: Stored[Value], gesture: str) -> Value:
    edit = current_visitor().history.leading_to(stored.name, stored.get())
    return edit.before if edit and edit.gesture == gesture else stored.get()


def undo(stored: Stored[Value]) -> None:
    history = current_visitor().history
    if edit := history.leading_to(stored.name, stored.get()):
        history.forget(edit)
        stored.set(edit.before)
