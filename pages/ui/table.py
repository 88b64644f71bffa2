"""The two-column table that people type and paste into. Cells are text, so a typo stays in view."""

from dataclasses import dataclass

from markupsafe import Markup

from logit_core.drawing.markup import NOTHING, note
from logit_core.tables import editing
from logit_core.tables.export import to_clipboard
from logit_core.tables.typed import Fault, Reader, Rows
from pages.state import undoing
from pages.state.setting import Stored
from pages.state.visitor import Json, current_tab
from pages.ui.components import mount
from pages.ui.words import t


@dataclass(frozen=True)
class TypedTable:
    stored: Stored[Rows]
    read: Reader
    words: str  # the section that names its columns
    has_text: bool = False  # in its first column

    def previous(self) -> Rows | None:
        return undoing.previous(self.stored)

    def change(self, rows: Rows, gesture: str | None = None) -> None:
        undoing.change(self.stored, editing.within_limits(rows), gesture)
        current_tab().held_span = None

    def undo(self) -> None:
        undoing.undo(self.stored)

    def draw(self) -> None:
        rows = self.stored.get()
        usable = {
            "undo": self.previous() is not None,
            "reset": rows != self.stored.default,
            "copy": bool(rows),
            "clear": bool(rows),
        }
        data = {
            "rows": rows,
            "titles": [t(f"{self.words}.{column}") for column in ("first", "second")],
            "faults": [(fault.row, fault.column) for fault in self.read(rows).faults],
            "clipboard": to_clipboard(rows),
            "hasText": self.has_text,
            "usable": usable,
            "words": {name: t(f"table.{name}") for name in (*usable, "copied", "remove", "hint.0", "hint.1")},
        }
        mount("table", f"table-{self.stored.name}", data, self._on_event)

    def _on_event(self, event: Json) -> None:
        rows = self.stored.get()
        match event["type"]:
            case "cell":
                edited = editing.with_cells(rows, event["row"], event["column"], [[event["value"]]])
                self.change(edited, event["gesture"])
            case "paste":
                title = t(f"{self.words}.first")
                self.change(
                    editing.paste(rows, event["row"], event["column"], event["value"], self.read, title)
                )
            case "insert":
                moved = tuple((str(first), str(second)) for first, second in event["rows"])
                self.change(rows[: event["row"]] + moved + rows[event["row"] :])
            case "remove":
                self.change(rows[: event["row"]] + rows[event["last"] + 1 :])
            case "clear":
                self.change(())
            case "reset":
                self.change(self.stored.default)
            case "undo":
                self.undo()


def fault_note(faults: list[Fault]) -> Markup:
    if not faults:
        return NOTHING
    text = t(f"table.{faults[0].kind}", row=faults[0].row + 1, cell=faults[0].cell[:30])
    if len(faults) > 1:
        text += t("table.more", count=len(faults) - 1)
    return note(text, "warning")
