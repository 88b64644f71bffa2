"""The recipe in force: a line that names it, and the menus that change it."""

from markupsafe import Markup

from logit_core.drawing.markup import caption
from pages.state import recipes, settings
from pages.ui import controls
from pages.ui.sources import name_of
from pages.ui.words import t

_FIXED = {"sparsity": ("penalty", "c"), "tfidf": ("values",)}  # by the step itself


def describe_recipe(source: str, step: str) -> Markup:
    """Without what the step fixes or compares."""
    kept = [name for name in recipes.SETTINGS if name != step and name not in _FIXED.get(step, ())]
    parts = [t(f"recipe.{name}.{recipes.SETTINGS[name].get()}") for name in kept]
    if settings.C.get() != "auto" and "c" not in _FIXED.get(step, ()):
        parts.append(f"c = {settings.C.get()}")
    return caption(" · ".join([name_of(source), *parts]))


def recipe_box(step: str) -> None:
    def menus() -> None:
        for name, setting in recipes.SETTINGS.items():
            if name not in _FIXED.get(step, ()):
                controls.menu(setting, f"recipe.{name}")
        if "c" not in _FIXED.get(step, ()):
            controls.menu(settings.C, "recipe.c", lambda c: t("recipe.c.auto") if c == "auto" else c)

    controls.popover("ingredients", t("recipes.change"), menus)
