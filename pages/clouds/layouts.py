"""A whole class asks for the same clouds, so they are laid out and drawn once."""

from markupsafe import Markup

from logit_core.arrays import Names
from logit_core.drawing import clouds
from pages.state.once import once
from pages.state.turns import in_turn


@once
def drawn(terms: clouds.Clouds, names: Names, language: str) -> Markup:
    """The language is an argument so that each has its own entry."""
    return clouds.all_clouds(_placed(terms), names)


def as_file(terms: clouds.Clouds, names: Names) -> bytes:
    return clouds.as_svg(_placed(terms), names).encode()


@once
def _placed(terms: clouds.Clouds) -> clouds.Layout:
    with in_turn():
        return clouds.placed(terms)
