"""Everything the app says, in the visitor's language: its own words, and those of the core's drawings."""

from logit_core import InputError
from logit_core.drawing import words
from logit_core.drawing.words import language
from pages.state.paths import LOCALES

TEXTS = {name: words.TEXTS[name] | own for name, own in words.read_texts(LOCALES).items()}


def t(key: str, /, **values: object) -> str:
    return TEXTS[language()][key].format(**values)


def error_text(error: InputError) -> str:
    """The English messages live in logit_core, where the command line uses them too."""
    return str(error) if language() == "en" else t(f"errors.{error.code}", **error.details)
