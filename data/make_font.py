"""Rebuild cloud_font.woff from Debian's fonts-noto-core and fonts-noto-cjk.

    python data/make_font.py NotoSans-Regular.ttf NotoSansCJK-Regular.ttc

Noto Sans SC lacks letters such as ğ and ł, so Latin, Greek and Cyrillic come from Noto Sans. Only outlines
and widths are copied. Without kerning, a term's width is the sum of its characters', as the layout assumes.
"""

import sys
from contextlib import suppress
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

SIMPLIFIED_CHINESE = 2  # its place in the collection
ALPHABETS = [
    *range(0x20, 0x250),
    *range(0x370, 0x500),
    *range(0x1E00, 0x1F00),
    *range(0x2010, 0x2040),
    0x20AC,
]


def characters(encoding: str, first_bytes: range) -> set[int]:
    found = set()
    for first in first_bytes:
        for second in range(0x40, 0xFF):
            with suppress(UnicodeDecodeError):
                found.add(ord(bytes([first, second]).decode(encoding)))
    return found


def main(latin_path: str, chinese_path: str) -> None:
    chinese = characters("gb2312", range(0xA1, 0xF8)) | characters("big5", range(0xA4, 0xC7))  # common Big5
    sources = [
        (TTFont(latin_path), ALPHABETS),
        (TTFont(chinese_path, fontNumber=SIMPLIFIED_CHINESE), chinese),
    ]
    names: dict[int, str] = {}
    outlines, metrics = {".notdef": T2CharStringPen(600, None).getCharString()}, {".notdef": (600, 0)}
    for font, codes in sources:
        glyphs, available = font.getGlyphSet(), font.getBestCmap()
        for code in sorted(set(codes) & set(available) - set(names)):
            glyph, names[code] = glyphs[available[code]], f"uni{code:04X}"
            pen = T2CharStringPen(glyph.width, glyphs)
            glyph.draw(pen)
            outlines[names[code]], metrics[names[code]] = pen.getCharString(), (glyph.width, glyph.lsb)

    builder = FontBuilder(unitsPerEm=1000, isTTF=False)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap(names)
    builder.setupCFF("LogitCloud", {}, outlines, {})
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=880, descent=-220)
    credit = " ".join(font["name"].getDebugName(0) for font, _ in sources)
    licence = "SIL Open Font License 1.1"
    naming = {"familyName": "Logit Cloud", "styleName": "Regular", "psName": "LogitCloud"}
    builder.setupNameTable(naming | {"copyright": credit, "licenseDescription": licence})
    builder.setupOS2(sTypoAscender=880, sTypoDescender=-220, usWinAscent=880, usWinDescent=220, fsType=0)
    builder.setupPost()
    builder.font.flavor = "woff"
    builder.save(Path(__file__).parents[1] / "logit_core" / "drawing" / "cloud_font.woff")


if __name__ == "__main__":
    main(*sys.argv[1:])
