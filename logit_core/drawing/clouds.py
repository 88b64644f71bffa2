"""Word clouds as SVG: sharp at any size, and each term can be clicked."""

import base64
from io import BytesIO
from itertools import cycle
from zlib import crc32

from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import Markup

from logit_core.arrays import Names
from logit_core.drawing.digits import signed
from logit_core.drawing.markup import class_styles, column_count, columns, note, tag
from logit_core.drawing.theme import COLOURS, FONT, HUES
from logit_core.drawing.words import t
from logit_core.text.cloud import BOLDNESS, SIZE, PlacedTerm, lay_out
from logit_core.text.selection import Selection

Terms = tuple[tuple[str, float], ...]
Clouds = tuple[Terms, ...]  # one for each class
Layout = list[list[PlacedTerm]]

_TITLE_HEIGHT = 50
_FONTS = "'Logit Cloud', sans-serif"
_SHADES = (0, 0.45, 0.22)  # how much of the text colour is mixed in: that tells a phrase from two neighbours
_INK = {"fill": "currentColor", "stroke": "currentColor", "stroke_linejoin": "round"}


def heaviest(selection: Selection, count: int) -> Clouds:
    return tuple(tuple(terms[:count]) for terms in selection.by_class)


def terms_in_each(count: int, classes: int) -> int:
    """In the room that gives each of two clouds `count`."""
    return 2 * count // classes


def placed(terms: Clouds) -> Layout:
    return lay_out(terms, FONT, _size(len(terms)))


def all_clouds(layout: Layout, names: Names) -> Markup:
    clouds = []
    for terms, name, style in zip(layout, names, class_styles(len(names)), strict=True):
        picture = cloud(terms, name, _size(len(names))) if terms else note(t("clouds.empty"))
        clouds.append(tag(f"div.{style}", tag("h3", name), picture))
    return columns(clouds)


def cloud(terms: list[PlacedTerm], label: str, size: tuple[int, int]) -> Markup:
    words = []
    for term, shade in zip(terms, cycle(_SHADES)):
        link = {"data_pick": term.term, "tabindex": 0, "role": "button", "style": f"--shade:{shade:.0%}"}
        words.append(_word(term, 0, 0, tag("title", signed(term.weight)), **link))
    return tag(
        "svg.cloud.fills", words, viewBox="0 0 {} {}".format(*size), font_family=_FONTS, aria_label=label
    )


def as_svg(layout: Layout, names: Names) -> str:
    """The clouds on white, with the letters that they use built in."""
    used = "".join(term.term for terms in layout for term in terms) + "".join(names)
    family = f"Logit Cloud {crc32(used.encode()):x}"  # in one notebook, two such fonts must not share a name
    face = Markup(f"@font-face{{font-family:'{family}';src:url(data:font/woff;base64,{_font_for(used)})}}")
    texts = []
    wide, high = _size(len(names))
    across, styles = column_count(len(names)), class_styles(len(names))
    for index, (terms, name, style) in enumerate(zip(layout, names, styles, strict=True)):
        left, top = index % across * wide, index // across * (high + _TITLE_HEIGHT)
        colour = (COLOURS | HUES)[style]
        title = {
            "x": left + wide / 2,
            "y": top + 38,
            "font_size": 26,
            "stroke_width": 1,
            "text_anchor": "middle",
        }
        texts.append(tag("text", name, color=colour, **title, **_INK))
        for term, shade in zip(terms, cycle(_SHADES)):
            texts.append(_word(term, left, top + _TITLE_HEIGHT, color=_darkened(colour, shade)))
    width, height = across * wide, top + high + _TITLE_HEIGHT
    page = {"width": width, "height": height}
    frame = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": f"0 0 {width} {height}",
        "font_family": f"'{family}', {_FONTS}",
    }
    svg = tag("svg", tag("style", face), tag("rect", fill="white", **page), texts, **page, **frame)
    # XML cannot hold control characters, not even escaped ones.
    return str(svg).translate(dict.fromkeys([*range(32), 0xFFFE, 0xFFFF]))


def _size(count: int) -> tuple[int, int]:
    """However many they are, they share the room of two."""
    (width, height), across = SIZE, column_count(count)
    return 2 * width // across, height if across == count else height // 2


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
    """As drawings.css does it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(COLOURS["ink"][1:]), strict=True)
    return "#" + bytes(round((1 - shade) * own + shade * ink) for own, ink in pairs).hex()


def _font_for(text: str) -> str:
    subsetter, file = subset.Subsetter(), BytesIO()
    subsetter.populate(text=text)
    with TTFont(FONT) as font:
        subsetter.subset(font)
        font.save(file)
    return base64.b64encode(file.getvalue()).decode()
