"""The kinds of thing that a visitor can set, and how each is spelled in a link."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote, unquote

from logit_core import InputError
from logit_core.tables.editing import within_limits
from logit_core.tables.typed import Rows
from pages.state.visitor import current_tab, current_visitor

Value = TypeVar("Value")

ALL: dict[str, "Setting[Any]"] = {}


@dataclass(frozen=True)
class Answer(Generic[Value]):
    """Kept with the visitor and out of the address, so that a shared link gives nothing away."""

    name: str
    default: Value

    def get(self) -> Value:
        return current_visitor().answers.get(self.name, self.default)

    def set(self, value: Value) -> None:
        current_visitor().answers[self.name] = value


@dataclass(frozen=True)
class Setting(Generic[Value]):
    name: str
    default: Value
    parse: Callable[[str], Value]  # raises ValueError
    spell: Callable[[Value], str] = str
    options: tuple[Any, ...] = ()
    bounds: tuple[float, float] = (0, 0)

    def __post_init__(self) -> None:
        ALL[self.name] = self

    def get(self) -> Value:
        return current_tab().settings.get(self.name, self.default)

    def set(self, value: Value) -> None:
        """The value takes the trip through a link now, so that a reload cannot change it later."""
        current_tab().settings[self.name] = self.parse(self.spell(value))

    def reset(self) -> None:
        current_tab().settings.pop(self.name, None)


Stored = Setting[Value] | Answer[Value]


def choice(name: str, options: Sequence[Value], default: Value | None = None) -> Setting[Value]:
    def parse(text: str) -> Value:
        return options[[str(option) for option in options].index(text)]

    return Setting(name, options[0] if default is None else default, parse, options=tuple(options))


def flag(name: str) -> Setting[bool]:
    return Setting(name, False, lambda text: bool(("0", "1").index(text)), lambda value: str(int(value)))


def number(name: str, default: float, low: float, high: float) -> Setting[float]:
    def parse(text: str) -> float:
        if not low <= float(text) <= high:
            raise InputError("out_of_range", low=f"{low:,.10g}", high=f"{high:,.10g}")
        return float(text)

    return Setting(name, float(default), parse, lambda value: f"{value:.10g}", bounds=(low, high))


def text(name: str) -> Setting[str | None]:
    """None until the visitor types: the page chooses what the box starts with."""
    return Setting(name, None, str)


def several(name: str, options: Sequence[str], default: tuple[str, ...] = ()) -> Setting[tuple[str, ...]]:
    def parse(text: str) -> tuple[str, ...]:
        return tuple(options[options.index(part)] for part in dict.fromkeys(text.split(",")) if part)

    return Setting(name, default, parse, ",".join, tuple(options))


def table(name: str, default: Rows) -> Setting[Rows]:
    """Two columns, spelled as 0.5:0,0.75:1."""

    def spell(rows: Rows) -> str:
        return ",".join(f"{_escape(first)}:{_escape(second)}" for first, second in rows)

    def parse(text: str) -> Rows:
        pairs = [row.split(":") for row in text.split(",")] if text else []
        return within_limits(tuple((unquote(first), unquote(second)) for first, second in pairs))

    return Setting(name, default, parse, spell)


def _escape(cell: str) -> str:
    return re.sub("[%:,]", lambda mark: quote(mark[0]), cell)
