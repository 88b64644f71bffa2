"""A table of (amount, outcome) points that people edit by cell or on the chart, with undo."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import streamlit as st

from logit_core.lessons.curve import Curve, fit_curve
from logit_core.tables.typed import Points, Rows, read_points
from pages.ui import settings
from pages.ui.editor import edit_rows
from pages.ui.session import Json, session
from pages.ui.settings import MOST_ROWS, Setting
from pages.ui.words import t

_MOST_UNDOS = 100
_PARTS = ["table", "picture"]  # the live parts of a page that edits points


@lru_cache(maxsize=256)
def fitted(rows: Rows) -> tuple[Points, Curve]:
    points = read_points(rows)
    return points, fit_curve(points.x, points.y)


@dataclass
class _Past:
    span: float
    tables: list[Rows] = field(default_factory=list)


@dataclass(frozen=True)
class PointTable:
    setting: Setting[Rows]
    words: str  # the section that names its columns and classes
    least_span: float

    def fitted(self) -> tuple[Points, Curve]:
        return fitted(self.setting.get())

    def previous(self) -> Curve | None:
        tables = self._past().tables
        return fitted(tables[-1])[1] if tables else None

    def span(self) -> float:
        """The right end of the x axis. Gestures never change it, so it holds still under the pointer."""
        return self._past().span

    def step(self) -> float:
        """How finely a drag or an arrow key places a point."""
        return 10 ** math.floor(math.log10(self.span() / 4)) / 20

    def replace(self, rows: Rows) -> None:
        if rows != self.setting.get():
            self._remember()
            self._show(rows)
        st.rerun(_PARTS)

    def undo(self) -> None:
        if self._past().tables:
            self._show(self._past().tables.pop())
        st.rerun(_PARTS)

    def reset(self) -> None:
        self.replace(self.setting.default)

    def on_gesture(self, event: Json) -> None:
        rows, kind, index = list(self.setting.get()), event["type"], int(event.get("id", -1))
        if kind == "add" and len(rows) < MOST_ROWS:
            rows.append(_row_at(event))
        elif index not in self.fitted()[0].rows:
            return
        elif kind == "move":
            rows[index] = _row_at(event)
        elif kind == "flip":
            points = self.fitted()[0]
            rows[index] = rows[index][0], str(1 - points.y[points.rows.index(index)])
        elif kind == "remove":
            del rows[index]
        if event.get("first", True):
            self._remember()
        self.setting.set(tuple(rows))
        if event.get("final", True):  # redrawing the table is slow, so it waits for the release
            st.rerun(_PARTS)

    def draw_table(self, height: int) -> None:
        titles = t(f"{self.words}.amount"), t(f"{self.words}.outcome")
        edit_rows(self.setting.name, self.setting.get(), titles, self.replace, height)
        with st.container(horizontal=True, gap="xsmall"):
            st.button(t("table.undo"), on_click=self.undo, disabled=not self._past().tables, width="stretch")
            st.button(t("table.reset"), on_click=self.reset, width="stretch")

    def draw_presets(self, presets: Mapping[str, Rows]) -> None:
        for name, rows in presets.items():
            st.button(t(f"{self.words}.presets.{name}"), on_click=self.replace, args=(rows,), size="small")

    def _past(self) -> _Past:
        pasts, name = session().pasts, self.setting.name
        if name not in pasts:
            pasts[name] = _Past(self._span_for(self.setting.get()))
        return pasts[name]

    def _remember(self) -> None:
        tables = self._past().tables
        tables[:] = [*tables, self.setting.get()][-_MOST_UNDOS:]

    def _show(self, rows: Rows) -> None:
        self.setting.set(rows)
        self._past().span = self._span_for(rows)

    def _span_for(self, rows: Rows) -> float:
        return span_of(fitted(rows)[1], self.least_span)


def span_of(curve: Curve, least: float) -> float:
    largest = float(curve.x.max(initial=0))
    if largest <= least:
        return least
    unit = 10 ** math.floor(math.log10(largest)) / 5
    return math.ceil(largest * 1.04 / unit) * unit


def _row_at(event: Json) -> tuple[str, str]:
    return f"{max(float(event['x']), 0):.8g}", str(int(event["y"] > 0.5))


STUDENTS = PointTable(settings.EXAM, "exam", least_span=6)
TUMOURS = PointTable(settings.TUMOURS, "line", least_span=26)

# The lesson's what-ifs
LUCKY_STUDENT = tuple((hours, "1" if hours == "3.5" else passed) for hours, passed in settings.EXAM.default)
TWENTY_HOURS = (*settings.EXAM.default, ("20", "0"))
NO_OVERLAP = tuple((hours, str(int(float(hours) > 2.6))) for hours, _ in settings.EXAM.default)
HUGE_TUMOURS = (*settings.TUMOURS.default, ("20", "1"), ("22", "1"), ("24", "1"))
HUGE_BENIGN = (*settings.TUMOURS.default, ("20", "0"))
