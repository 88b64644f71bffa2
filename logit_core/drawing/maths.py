"""Formulas as HTML, so that their numbers can change during a drag."""

import re

from markupsafe import Markup, escape


def maths(text: str) -> Markup:
    """e^{z} is a power, p_{1} an index, and [a // b] a fraction."""
    html = re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", str(escape(text)))
    html = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", html)
    fraction = r'<span class="fraction"><span>\1</span><span>\2</span></span>'
    return Markup(re.sub(r"\[([^][]*) // ([^][]*)\]", fraction, html))
