"""For text that is not a consistent table: find the separator and the width, and fit every row to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from logit_core.tables.formats.grid import Grid, Row, pack
from logit_core.tables.formats.lines import plain_rows, quoted_rows, quotes_are_text
from logit_core.tables.formats.strict import SEPARATORS, are_sentences, lacks_a_name_for_its_row_names
from logit_core.tables.labels import is_label_word

_SAMPLE = 500
_SHORT_CELL = 24
# "1 the text", "好评：文本", "the text@positive"
_LABEL_FIRST = re.compile(r"\s*(?P<label>[^\s:：，@]{1,20})[\s:：，@]+(?P<text>.*)")
_LABEL_LAST = re.compile(r"(?P<text>.*[^\s:：，@-])(?: -|[\s:：，@])\s*(?P<label>[^\s:：，@]{1,20})\s*")

Cells = Sequence[str]


def read_with_repairs(lines: list[str]) -> Grid:
    top = list(islice((line for line in lines if line.strip()), 4 * _SAMPLE))
    merit, width, separator = max(((*_try(top, s), s) for s in SEPARATORS), key=lambda trial: trial[0])
    if not merit:
        return Grid(*pack(_without_separator(lines, top)), "text")

    repairs: dict[str, list[int]] = {"quote marks": [], "unquoted": [], "short": [], "too many cells": []}
    if quotes_are_text(lines, separator, width):
        rows = list(plain_rows(lines, separator))
        repairs["quote marks"] = [number for number, _ in rows if '"' in lines[number - 1]]
    else:
        are_rows = partial(_are_rows, separator, width, _label_columns(top, separator, width))
        rows = list(quoted_rows(lines, separator, are_rows, repairs["quote marks"]))
    sample = [list(cells) for _, cells in rows[:_SAMPLE]]
    if lacks_a_name_for_its_row_names(sample):
        rows[0] = rows[0][0], ["", *sample[0]]
    prose = _only_prose_column(sample, width)

    def fitted(number: int, cells: Cells) -> Row:
        if len(cells) < width:
            repairs["short"].append(number)
        elif len(cells) > width and (surplus := _filled_width(cells) - width) > 0:
            repairs["too many cells" if prose is None else "unquoted"].append(number)
            if prose is not None:  # separators in an unquoted text
                stop = prose + surplus + 1
                cells = [*cells[:prose], separator.join(cells[prose:stop]), *cells[stop:]]
        return number, cells[:width]

    return Grid(*pack(fitted(*row) for row in rows), "delimited", separator=separator, repairs=repairs)


def _try(lines: list[str], separator: str) -> tuple[float, int]:
    """How much of the sample this separator makes into a table (0 for none), and that table's width."""
    rows = [cells for _, cells in islice(quoted_rows(lines, separator), _SAMPLE)]
    split = [cells for cells in rows if len(cells) > 1]
    body = rows[rows.index(split[0]) :] if split else []
    if len(split) <= max(0.7 * len(body), 0.25 * len(rows)):
        return 0, 1
    widths = Counter(map(len, split))
    (usual, regular), first = widths.most_common(1)[0], len(split[0])
    merit, is_header = (len(split) + regular) / len(rows), max(map(len, split[0])) <= _SHORT_CELL

    if separator == "," and (len(body) > len(split) or _reads_as_prose(split)) and not _ends_in_labels(split):
        return 0, 1  # sentences that happen to hold commas
    if separator == "," and are_sentences(split) and not any('"' in line for line in lines):
        return 0, 1
    narrowest = min(widths)
    if separator == "," and narrowest < usual and _ends_in_labels(split):
        # In prose a space follows the comma. If that explains every wider row, the narrow ones are right.
        unspaced = Counter(1 + sum(not cell.startswith(" ") for cell in cells[1:]) for cells in split)
        if unspaced[narrowest] >= 0.9 * len(split):
            return merit, narrowest
    if regular >= 0.9 * len(split) or (regular >= len(split) - 2 and usual == max(widths)):
        return merit, first if first > usual and is_header else usual
    if first == max(widths) and is_header:  # rows leave off their empty last cells
        return merit, first
    return (merit, narrowest) if _ends_in_labels(split) else (0, 1)


def _reads_as_prose(rows: list[Cells]) -> bool:
    """A space after nearly every comma, and hardly a number between them."""
    cells = [cell for row in rows for cell in row[1:]]
    return sum(bool(re.match(r' [^\d"]', cell)) for cell in cells) > 0.85 * len(cells)


def _are_labels(cells: Cells) -> bool:
    values = {cell.strip() for cell in cells}
    are_few = len(values) <= max(3, len(cells) // 5) and len(values) < len(cells) - 1
    return (are_few or sum(map(is_label_word, values)) > len(values) / 2) and np.median(
        [*map(len, cells)]
    ) <= _SHORT_CELL


def _ends_in_labels(rows: list[Cells]) -> bool:
    return any(_are_labels([cells[end] for cells in rows]) for end in (0, -1))


def _label_columns(lines: list[str], separator: str, width: int) -> dict[int, set[str]]:
    """The values of each column of labels, from the rows that stand on one line and so are beyond doubt."""
    rows = [cells for _, cells in islice(quoted_rows(lines, separator), _SAMPLE)]
    rows = [cells for cells in rows if len(cells) >= width and not any("\n" in cell for cell in cells)]
    columns = {column: [cells[column].strip() for cells in rows] for column in (*range(width - 1), -1)}
    return {column: set(cells) - {""} for column, cells in columns.items() if cells and _are_labels(cells)}


def _are_rows(separator: str, width: int, labels: dict[int, set[str]], lines: Sequence[str]) -> bool:
    """Does each of these lines carry a label, as any other row does?"""
    rows = [cells for _, cells in plain_rows(lines, separator)]
    return all(len(cells) >= width for cells in rows) and any(
        all(cells[column].strip() in values for cells in rows) for column, values in labels.items()
    )


def _without_separator(lines: list[str], top: list[str]) -> Iterator[Row]:
    """One text a line, perhaps with a label at one end."""
    for pattern in (_LABEL_FIRST, _LABEL_LAST):
        labels = [match["label"] for line in top if (match := _match(pattern, line))]
        recognised = [label for label in labels if is_label_word(label.removeprefix("__label__"))]
        if len(recognised) >= max(0.9 * len(top), 4) and _are_labels(labels) and len(set(labels)) <= 11:
            matches = ((number, line, _match(pattern, line)) for number, (line,) in plain_rows(lines, "\0"))
            return ((n, match.group("text", "label") if match else (line, "")) for n, line, match in matches)
    # No line can hold a NUL, so as a separator it splits nothing. A lone quote must not join two texts.
    quoted = all(line.count('"') % 2 == 0 for line in lines) or any('""' in line for line in lines)
    return (quoted_rows if quoted else plain_rows)(lines, "\0")


def _match(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    return pattern.fullmatch(line.rstrip("\n"))


def _only_prose_column(rows: Sequence[Cells], width: int) -> int | None:
    """The column that surplus cells must belong to, if just one holds prose."""
    whole = [cells for cells in rows if len(cells) == width]
    wider = [cells for cells in rows if len(cells) > width]
    are_clauses = all(any(re.match(r" [^\W\d]", cell) for cell in cells) for cells in wider)  # "good, really"
    if width == 2 and (len(whole) < 3 or (len(whole) < 10 and are_clauses)):
        first, last = ([cells[end] for cells in rows] for end in (0, -1))
        return int(sum(map(len, set(last))) > sum(map(len, set(first))))  # labels are few and short

    def is_prose(cells: list[str]) -> bool:
        wordy = sum(" " in cell.strip() or not cell.isascii() for cell in cells)
        return wordy > len(cells) / 3 and len(set(cells)) > len(cells) / 2

    found = [column for column in range(width) if is_prose([cells[column] for cells in whole])]
    return found[0] if len(found) == 1 else None


def _filled_width(cells: Cells) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)
