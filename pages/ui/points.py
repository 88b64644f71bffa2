"""A table of (amount, outcome) points, which people also edit on its chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from markupsafe import Markup

from logit_core.drawing.markup import NOTHING, tag
from logit_core.lessons.curve import Curve, fit_curve
from logit_core.tables.typed import Points, Rows, read_points
from pages.state import settings
from pages.state.visitor import Json, current_tab
from pages.ui import controls
from pages.ui.charts.curve import span_of
from pages.ui.components import instant
from pages.ui.table import TypedTable
from pages.ui.words import t


@lru_cache(maxsize=256)
def fitted(rows: Rows) -> tuple[Points, Curve]:
    points = read_points(rows)
    return points, fit_curve(points.x, points.y)


@dataclass(frozen=True)
class PointTable(TypedTable):
    least_span: float = 6

    def fitted(self) -> tuple[Points, Curve]:
        return fitted(self.stored.get())

    def previous_curve(self) -> Curve | None:
        rows = self.previous()
        return None if rows is None else fitted(rows)[1]

    def span(self) -> float:
        """The right end of the x axis."""
        return current_tab().held_span or span_of(self.fitted()[1], self.least_span)

    def on_gesture(self, event: Json) -> None:
        rows, points, span = list(self.stored.get()), self.fitted()[0], self.span()
        if event["type"] == "pick":
            self.undo()
            return
        if event["type"] == "add":
            rows.append(_row_at(event))
        elif event["id"] not in points.rows:
            return
        elif event["type"] == "move":
            rows[event["id"]] = _row_at(event)
        elif event["type"] == "flip":
            flipped = 1 - points.y[points.rows.index(event["id"])]
            rows[event["id"]] = rows[event["id"]][0], str(flipped)
        elif event["type"] == "remove":
            del rows[event["id"]]
        self.change(tuple(rows), event.get("gesture"))
        if event.get("live"):
            current_tab().held_span = span

    def undo_button(self) -> Markup:
        """For a board that stands without its table. `on_gesture` hears it."""
        if self.previous() is None:
            return NOTHING
        return tag("div.row.examples", tag("button", t("table.undo"), data_pick="undo"))

    @instant
    def draw_what_ifs(self, what_ifs: Mapping[str, Callable[[Rows], Rows]]) -> None:
        """Each changes the table as it stands."""
        actions: dict[str, Callable[[], None] | None] = {}
        for name, what_if in what_ifs.items():
            rows = what_if(self.stored.get())
            actions[name] = None if rows == self.stored.get() else partial(self.change, rows)
        controls.buttons(f"{self.words}.presets", actions)


def _row_at(event: Json) -> tuple[str, str]:
    return f"{max(float(event['x']), 0):.8g}", str(int(event["y"] > 0.5))


STUDENTS = PointTable(settings.EXAM, read_points, "exam")
