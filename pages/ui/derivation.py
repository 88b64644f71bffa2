"""A derivation that unfolds a line at a time."""

from collections.abc import Sequence

from markupsafe import Markup

from logit_core.drawing.markup import tag
from logit_core.drawing.maths import maths
from pages.ui.words import t


def derivation(words: str, lines: Sequence[tuple[str, str]], shown: int) -> Markup:
    """Each line is a formula, and the same with numbers in it. Those still to come keep their room."""
    rows = []
    for number, (symbols, numbers) in enumerate(lines, start=1):
        content = (
            tag("small", t(f"{words}.{number}")),
            tag("p", maths(symbols)),
            tag("p.worked", maths(numbers)),
        )
        rows.append(tag("li", content if number <= shown else None))
    return tag("ol.derivation", rows)
