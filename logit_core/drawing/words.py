"""What the drawings say, in English or Chinese."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from logit_core.arrays import Ints, Names
from logit_core.errors import require_one_of
from logit_core.text.corpus import SENTIMENT_NAMES, THREE_SENTIMENTS

LANGUAGES = ("en", "zh")
_MOST_LISTED = 8

_usual = "en"
_asked: ContextVar[Callable[[], str] | None] = ContextVar("language", default=None)


def read_texts(folder: Path) -> dict[str, dict[str, str]]:
    """By language, and then by dotted key."""
    files = {name: (folder / f"{name}.toml").read_text(encoding="utf-8") for name in LANGUAGES}
    return {name: dict(_flatten(tomllib.loads(text))) for name, text in files.items()}


def _flatten(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in section.items():
        yield from (
            _flatten(entry, f"{prefix}{name}.") if isinstance(entry, dict) else [(prefix + name, entry)]
        )


TEXTS = read_texts(Path(__file__).with_name("locales"))


def set_language(name: str) -> None:
    """Of views, plots and reports."""
    global _usual
    require_one_of("language", name, LANGUAGES)
    _usual = name


@contextmanager
def speaking(ask: Callable[[], str]) -> Iterator[None]:
    """For one visitor among many. It is asked each time, because the visitor may switch."""
    before = _asked.set(ask)
    try:
        yield
    finally:
        _asked.reset(before)


def language() -> str:
    ask = _asked.get()
    return ask() if ask else _usual


def t(key: str, /, **values: object) -> str:
    return TEXTS[language()][key].format(**values)


def class_names(names: Names) -> Names:
    is_ours = names in (SENTIMENT_NAMES, THREE_SENTIMENTS)
    return tuple(t(f"common.{name}") for name in names) if is_ours else names


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(items: list[str], most: int = _MOST_LISTED) -> str:
    return t("common.comma").join(items[:most]) + (" …" if len(items) > most else "")


def listed_rows(rows: Ints) -> str:
    """One more than `listed` shows is enough for it to end in dots."""
    return listed([str(row) for row in rows[: _MOST_LISTED + 1]])
