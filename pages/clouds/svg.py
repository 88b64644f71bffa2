"""Word clouds as SVG: sharp at any size, and each term can be clicked."""

import base64
from io import BytesIO
from itertools import cycle

import streamlit as st
from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import Markup

from logit_core.arrays import Names
from logit_core.text.cloud import BOLDNESS, SIZE, PlacedTerm, lay_out
from pages.state.once import once
from pages.state.paths import FONT
from pages.state.turns import in_turn
from pages.ui.digits import signed
from pages.ui.markup import HUES, class_styles, column_count, columns, note, tag

Terms = tuple[tuple[str, float], ...]
Clouds = tuple[Terms, ...]  # one for each class

_TITLE_HEIGHT = 50
_THEME_NAMES = {"zero": "orange", "one": "blue"}
_FONTS = "'Logit Cloud', sans-serif"
_SHADES = (0, 0.45, 0.22)  # how much of the text colour is mixed in: that tells a phrase from two neighbours
_INK = {"fill": "currentColor", "stroke": "currentColor", "stroke_linejoin": "round"}


@once
def all_clouds(terms: Clouds, names: Names, if_empty: str) -> Markup:
    """A whole class asks for the same ones."""
    clouds = []
    for placed, name, style in zip(_layout(terms), names, class_styles(len(names)), strict=True):
        clouds.append(
            tag(
                f"div.{style}",
                tag("h3", name),
                cloud(placed, name, _size(terms)) if placed else note(if_empty),
            )
        )
    return columns(clouds)


def cloud(terms: list[PlacedTerm], label: str, size: tuple[int, int]) -> Markup:
    words = []
    for term, shade in zip(terms, cycle(_SHADES)):
        link = {"data_pick": term.term, "tabindex": 0, "role": "button", "style": f"--shade:{shade:.0%}"}
        words.append(_word(term, 0, 0, tag("title", signed(term.weight)), **link))
    return tag(
        "svg.cloud.fills", words, viewBox="0 0 {} {}".format(*size), font_family=_FONTS, aria_label=label
    )


def as_file(terms: Clouds, names: Names) -> bytes:
    """The clouds on white, with the letters that they use built in."""
    used = "".join(term for side in terms for term, _ in side) + "".join(names)
    face = Markup(f"@font-face{{font-family:'Logit Cloud';src:url(data:font/woff;base64,{_font_for(used)})}}")
    texts = []
    wide, high = _size(terms)
    across, styles = column_count(len(names)), class_styles(len(names))
    for index, (placed, name, style) in enumerate(zip(_layout(terms), names, styles, strict=True)):
        left, top = index % across * wide, index // across * (high + _TITLE_HEIGHT)
        colour = HUES.get(style) or st.get_option(f"theme.light.{_THEME_NAMES[style]}Color")
        title = {
            "x": left + wide / 2,
            "y": top + 38,
            "font_size": 26,
            "stroke_width": 1,
            "text_anchor": "middle",
        }
        texts.append(tag("text", name, color=colour, **title, **_INK))
        for term, shade in zip(placed, cycle(_SHADES)):
            texts.append(_word(term, left, top + _TITLE_HEIGHT, color=_darkened(colour, shade)))
    width, height = across * wide, top + high + _TITLE_HEIGHT
    page = {"width": width, "height": height}
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width} {height}", "font_family": _FONTS}
    svg = tag("svg", tag("style", face), tag("rect", fill="white", **page), texts, **page, **frame)
    # XML cannot hold control characters, not even escaped ones.
    return str(svg).translate(dict.fromkeys([*range(32), 0xFFFE, 0xFFFF])).encode()


@once
def _layout(terms: Clouds) -> list[list[PlacedTerm]]:
    with in_turn():
        return lay_out(terms, FONT, _size(terms))


def _size(terms: Clouds) -> tuple[int, int]:
    """However many they are, they share the room of two."""
    (width, height), across = SIZE, column_count(len(terms))
    return 2 * width // across, height if across == len(terms) else height // 2


def _word(term: PlacedTerm, left: float, top: float, *children: object, **attributes: object) -> Markup:
    # textLength holds a term to its place even where the browser draws it in another font.
    return tag(
        "text",
        term.term,
        children,
        x=f"{left + term.x - term.width / 2:.1f}",
        y=f"{top + term.baseline:.1f}",
        font_size=f"{term.size:.2f}",
        textLength=f"{term.width:.1f}",
        lengthAdjust="spacingAndGlyphs",
        stroke_width=f"{BOLDNESS * term.size:.2f}",
        **_INK,
        **attributes,
    )


def _darkened(colour: str, shade: float) -> str:
    """As board.css does it."""
    pairs = zip(
        bytes.fromhex(colour[1:]), bytes.fromhex(st.get_option("theme.light.textColor")[1:]), strict=True
    )
    return "#" + bytes(round((1 - shade) * own + shade * ink) for own, ink in pairs).hex()


def _font_for(text: str) -> str:
    subsetter, file = subset.Subsetter(), BytesIO()
    subsetter.populate(text=text)
    with TTFont(FONT) as font:
        subsetter.subset(font)
        font.save(file)
    return base64.b64encode(file.getvalue()).decode()
