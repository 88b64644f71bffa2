"""Lay out word clouds in which a term's height is proportional to its weight, on one shared scale.

`WordCloud.generate` shrinks any term that finds no room, and every term after it, so two of its clouds cannot
be compared. We use its occupancy map, and when a term finds no room we shrink all the clouds alike.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import ImageFont
from wordcloud.wordcloud import IntegralOccupancyMap

SIZE = 600, 420  # of each of two clouds
BOLDNESS = 0.04  # the width of the stroke around a letter; like the next two, in units of the font size
_SIDE_GAP = 0.42  # between terms: clearly more than the space inside a phrase
_LINE_GAP = 0.12
_LARGEST_SIZE = 120
_SPECK = 0.06  # a term with less than this share of the heaviest weight would be too small to read
_FULLEST = 0.86  # the share of the area that the first attempt tries to fill
_CELL = 3


@dataclass(frozen=True)
class Extent:
    """Of some text's ink, in units of the font size."""

    width: float
    ascent: float  # above the baseline
    descent: float


_EMOJI = Extent(1.25, 0.95, 0.25)  # the browser draws whatever the font lacks


@dataclass(frozen=True)
class PlacedTerm:
    term: str
    weight: float
    size: float
    width: float
    height: float
    x: float  # of its centre
    y: float
    baseline: float


def lay_out(
    clouds: Sequence[Sequence[tuple[str, float]]], font: Path, size: tuple[int, int] = SIZE
) -> list[list[PlacedTerm]]:
    """Each cloud is a list of terms and weights, the heaviest first. Same input, same picture."""
    least = _SPECK * max((abs(weight) for cloud in clouds for _, weight in cloud), default=0)
    sized = [
        [(term, weight, _extent(term, font)) for term, weight in cloud if abs(weight) > least]
        for cloud in clouds
    ]
    everything = [item for cloud in sized for item in cloud]
    if not everything:
        return [[] for _ in clouds]
    areas = [sum(weight**2 * math.prod(_box(extent)) for _, weight, extent in cloud) for cloud in sized]
    width, height = size
    scale = (_FULLEST * width * height / max(areas)) ** 0.5
    for _, weight, extent in everything:
        scale = min(scale, min(_LARGEST_SIZE, height / 3, 0.95 * width / _box(extent)[1]) / abs(weight))
    while True:
        placed = [_place(cloud, scale, (height // _CELL + 1, width // _CELL + 1)) for cloud in sized]
        if all(len(done) == len(cloud) for done, cloud in zip(placed, sized, strict=True)):
            return placed
        scale *= 0.96


def _place(cloud: list[tuple[str, float, Extent]], scale: float, cells: tuple[int, int]) -> list[PlacedTerm]:
    """Put each term in the free place nearest the centre. Stops at the first that does not fit."""
    occupancy = IntegralOccupancyMap(*cells, None)
    taken = np.zeros(cells, dtype=np.uint8)
    placed = []
    for term, weight, extent in cloud:
        size = scale * abs(weight)
        rows, columns = (math.ceil(size * side / _CELL) for side in _box(extent))
        sums = occupancy.integral
        busy = (
            sums[rows:, columns:] + sums[:-rows, :-columns] != sums[rows:, :-columns] + sums[:-rows, columns:]
        )
        if busy.all():
            break
        down, across = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in busy.shape)
        top, left = divmod(int(np.where(busy, np.inf, down[:, None] + across).argmin()), busy.shape[1])
        taken[top + 1 : top + rows + 1, left + 1 : left + columns + 1] = 1
        occupancy.update(taken, top + 1, left + 1)
        x, y = (left + columns / 2) * _CELL, (top + rows / 2) * _CELL
        height, baseline = (
            size * (extent.ascent + extent.descent),
            y + size * (extent.ascent - extent.descent) / 2,
        )
        placed.append(PlacedTerm(term, weight, size, size * extent.width, height, x, y, baseline))
    return placed


def _box(extent: Extent) -> tuple[float, float]:
    """The height and the width that a term keeps to itself."""
    return extent.ascent + extent.descent + _LINE_GAP, extent.width + _SIDE_GAP


def _extent(term: str, font: Path) -> Extent:
    """As tall as its own letters, so that "worse" needs less room than "highly"."""
    letters = [_letter(character, font) for character in term]
    width = sum(letter.width + BOLDNESS / 2 for letter in letters)
    return Extent(width, max(letter.ascent for letter in letters), max(letter.descent for letter in letters))


@lru_cache(maxsize=20_000)
def _letter(character: str, font: Path) -> Extent:
    face = _face(font)
    if ord(character) not in _characters(font):
        return _EMOJI
    _, top, _, bottom = face.getbbox(character, anchor="ls")
    return Extent(face.getlength(character) / face.size, -top / face.size, bottom / face.size)


@cache
def _face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 200)


@cache
def _characters(font: Path) -> frozenset[int]:
    with TTFont(font) as face:
        return frozenset(face.getBestCmap())
