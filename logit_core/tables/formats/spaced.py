"""Tables with spaces between their columns, as textbooks and R print them."""

import re
from collections import Counter
from itertools import islice

from logit_core.tables.formats.grid import Grid, pack
from logit_core.tables.formats.strict import NUMBER, lacks_a_name_for_its_row_names

_CELL = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_SAMPLE = 200


def read_spaced(lines: list[str]) -> Grid | None:
    """None if these lines are rather texts, or have another separator."""
    rows = ((number, _cells(line)) for number, line in enumerate(lines, start=1) if line.strip())
    top = list(islice(rows, _SAMPLE))
    if len(top) < 2:
        return None
    width, count = Counter(len(cells) for _, cells in reversed(top)).most_common(1)[0]
    regular = [cells for _, cells in top if len(cells) == width]
    if width < 2 or count < max(2, 0.8 * len(top) - 3) or not _is_a_table(regular[1:]):
        return None

    first = next(place for place, (_, cells) in enumerate(top) if len(cells) == width)
    if first and lacks_a_name_for_its_row_names([top[first - 1][1], *regular]):
        first -= 1
        top[first] = top[first][0], ["", *top[first][1]]
    body = [*top[first:], *rows]
    # With a cell missing there is no telling which, so such a row is left out.
    repairs = {
        "title": [number for number, _ in top[:first]],
        "wrong width": [number for number, cells in body if len(cells) != width],
    }
    return Grid(*pack((number, cells[:width]) for number, cells in body), "spaced", repairs=repairs)


def _cells(line: str) -> list[str]:
    return [quoted or bare for quoted, bare in _CELL.findall(line)] if '"' in line else line.split()


def _is_a_table(rows: list[list[str]]) -> bool:
    """Some column holds numbers, and at most half hold words that are all different."""
    columns = list(zip(*rows, strict=True))
    if any(re.search(r"[;|]|\D,|,\D|,$", cell) for cell in rows[0] if " " not in cell):
        return False
    is_numeric = [sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 0.7 * len(rows) for cells in columns]
    wordy = [
        not numeric and len(set(cells)) > len(rows) / 2
        for numeric, cells in zip(is_numeric, columns, strict=True)
    ]
    return any(is_numeric) and sum(wordy) <= len(columns) / 2
