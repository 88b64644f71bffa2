"""Formulas as HTML, so that their numbers can change during a drag."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from logit_core.drawing.markup import tag
from logit_core.drawing.words import t


def maths(text: str) -> Markup:
    """e^{z} is a power, p_{1} an index, and [a // b] a fraction."""
    html = re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", str(escape(text)))
    html = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", html)
    fraction = r'<span class="fraction"><span>\1</span><span>\2</span></span>'
    return Markup(re.sub(r"\[([^][]*) // ([^][]*)\]", fraction, html))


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
