"""Everything the app says, in the visitor's language."""

import tomllib
from collections.abc import Iterator
from typing import Any

from logit_core import InputError
from logit_core.arrays import Ints, Names
from logit_core.text.corpus import SENTIMENT_NAMES, THREE_SENTIMENTS
from pages.state import settings
from pages.state.paths import LOCALES
from pages.state.visitor import current_tab

_MOST_LISTED = 8


def _flatten(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in section.items():
        yield from (
            _flatten(entry, f"{prefix}{name}.") if isinstance(entry, dict) else [(prefix + name, entry)]
        )


TEXTS = {
    file.stem: dict(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    for file in LOCALES.glob("*.toml")
}


def language() -> str:
    chosen = settings.LANGUAGE.get()
    if chosen == "auto":
        return "zh" if current_tab().locale.lower().startswith("zh") else "en"
    return chosen


def t(key: str, /, **values: object) -> str:
    return TEXTS[language()][key].format(**values)


def error_text(error: InputError) -> str:
    """The English messages live in logit_core, where the command line uses them too."""
    return str(error) if language() == "en" else t(f"errors.{error.code}", **error.details)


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
