"""Tables with spaces between their columns, as textbooks and R print them."""

import re
from collections import Counter
from collections.abc import Callable

from logit_core.tables.formats.grid import Grid, pack
from logit_core.tables.formats.strict import NUMBER, lacks_a_name_for_its_row_names
from logit_core.tables.labels import is_label_word

_CELL = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_RULE = re.compile(r"[-=_+\s]+")
_SAMPLE = 200

Split = Callable[[str], list[str]]


def read_spaced(lines: list[str]) -> Grid | None:
    """None if these lines are rather texts, or have another separator."""
    filled = [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    notes = {number for number, line in filled[:_SAMPLE] if line.startswith("#") or _RULE.fullmatch(line)}
    table = [(number, line) for number, line in filled if number not in notes]
    if len(table) < 2:
        return None
    split = _way_to_split([line for _, line in table[:_SAMPLE]])
    top = [split(line) for _, line in table[:_SAMPLE]]
    width, count = Counter(map(len, reversed(top))).most_common(1)[0]
    regular = [cells for cells in top if len(cells) == width]
    if width < 2 or count < max(2, 0.8 * len(top) - 3) or not _is_a_table(regular[1:]):
        return None

    first = top.index(regular[0])
    body = [(number, split(line)) for number, line in table[first:]]
    above = [(number, split(line.lstrip("#"))) for number, line in filled[:_SAMPLE] if number < body[0][0]]
    if above and any(map(NUMBER.fullmatch, regular[0])):  # then the header may be the line above
        number, cells = above[-1]
        if number not in notes and lacks_a_name_for_its_row_names([cells, *regular]):
            body.insert(0, (number, ["", *cells]))
        elif len(cells) == width and not any(map(NUMBER.fullmatch, cells)):  # NumPy writes "# x y"
            body.insert(0, (number, cells))
    # With a cell missing there is no telling which, so such a row is left out.
    repairs = {
        "title": sorted(notes.union(number for number, _ in above) - {body[0][0]}),
        "wrong width": [number for number, cells in body if len(cells) != width],
    }
    return Grid(*pack((number, cells[:width]) for number, cells in body), "spaced", repairs=repairs)


def _way_to_split(lines: list[str]) -> Split:
    """At every space, unless that leaves the rows uneven: a cell such as New York may hold one."""
    names, widths = _at_spaces(lines[0]), {len(_at_spaces(line)) for line in lines[1:]}
    if widths == {len(names)}:
        return _at_spaces
    if len({len(_at_wide_gaps(line)) for line in lines}) == 1 and len(_at_wide_gaps(lines[0])) > 1:
        return _at_wide_gaps
    if lines[0].startswith("   ") and min(widths) > len(names) and '"' not in lines[1]:  # R's row names
        return lambda line: line.strip().rsplit(maxsplit=len(names))
    return _at_spaces


def _at_spaces(line: str) -> list[str]:
    return [quoted or bare for quoted, bare in _CELL.findall(line)] if '"' in line else line.split()


def _at_wide_gaps(line: str) -> list[str]:
    return _WIDE_GAP.split(line.strip())


def _is_a_table(rows: list[list[str]]) -> bool:
    """Numbers, with at most as many columns of words that are all different; or else only a few values."""
    columns = list(zip(*rows, strict=True))
    if any(re.search(r"[;|]|\D,|,\D|,$", cell) for cell in rows[0] if " " not in cell):
        return False
    numeric = [cells for cells in columns if sum(bool(NUMBER.fullmatch(c)) for c in cells) > 0.7 * len(rows)]
    wordy = [cells for cells in columns if cells not in numeric and len(set(cells)) > len(rows) / 2]
    wordy = [cells for cells in wordy if not all(map(is_label_word, cells))]
    if wordy and len(columns) == 2:  # a label and a text, in a language without spaces
        return False
    if numeric:
        return len(wordy) <= len(columns) / 2
    return not wordy and len(columns) > 2 and all(len(set(cells)) <= 20 for cells in columns)
