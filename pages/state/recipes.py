"""From the recipe page's settings to a recipe."""

import logit_core as lc
from logit_core.text.recipe import PHRASE_LENGTHS
from pages.state import settings

SETTINGS = {s.name: s for s in (settings.TERMS, settings.VALUES, settings.STOP_WORDS, settings.PENALTY)}
PLAIN_COUNTS = lc.Recipe(ngrams=1, weighting="count")


def chosen(**changes: str) -> lc.Recipe:
    """The visitor's recipe, perhaps with one of its settings changed."""
    c = None if settings.C.get() == "auto" else float(settings.C.get())
    return _recipe({name: setting.get() for name, setting in SETTINGS.items()} | changes, c)


def _recipe(values: dict[str, str], c: float | None = None) -> lc.Recipe:
    shortest, longest = PHRASE_LENGTHS[values["terms"]]
    return lc.Recipe(longest, values["values"], values["penalty"], c, shortest, values["stop"] == "dropped")


_DEFAULTS = {name: setting.default for name, setting in SETTINGS.items()}

# What the comparisons show at first: the default recipe, with any one setting changed.
NEIGHBOURS = [_recipe(_DEFAULTS | {name: option}) for name in SETTINGS for option in SETTINGS[name].options]
