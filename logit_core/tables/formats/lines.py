"""Lines of text to rows of cells, once the separator is known. The hard part is the quote marks."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

from logit_core.tables.formats.grid import Row


def plain_rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """Quote marks are only text."""
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield number, line.rstrip("\n").split(separator)


def quoted_rows(
    lines: Sequence[str],
    separator: str,
    are_rows: Callable[[Sequence[str]], bool] = lambda lines: False,
    broken: list[int] | None = None,
) -> Iterator[Row]:
    """The usual CSV rules. A line that breaks them is read on its own, so that it swallows no other.

    Two lone quote marks can pair up by chance. `are_rows` tells such lines from a text that spans lines.
    The numbers of the broken rows are added to `broken`.
    """
    position = number = 0
    never_closes = False
    while position < len(lines):
        # Once a quote has run to the end of the file, none after it can span lines: do not scan again.
        start, stop = position, position + 1 if never_closes else len(lines)
        reader = csv.reader(map(lines.__getitem__, range(start, stop)), delimiter=separator, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                if end > position + 1 and are_rows(lines[position:end]):
                    raise csv.Error
                number, position = number + 1, end
                if len(cells) > 1 or "".join(cells).strip():
                    yield number, _unpad(cells, lines[end - 1], separator)
        except csv.Error as error:
            never_closes |= "end of data" in str(error)
            number, position = number + 1, position + 1
            if broken is not None:
                broken.append(number)
            yield number, _broken_line(lines[position - 1], separator)


def quotes_are_text(lines: Sequence[str], separator: str, width: int) -> bool:
    """Is every line a whole row as it stands, and some line's quoting impossible in CSV?"""
    if any(line.count(separator) not in (0, width - 1) for line in lines):
        return False
    try:
        all(True for _ in csv.reader(lines, delimiter=separator, strict=True))
    except csv.Error:
        # A quoting writer escapes its quote marks, so in its files the broken line is the exception.
        return not any(f'""{separator}' in line or '"" ' in line or '\\"' in line for line in lines)
    return False


def _broken_line(line: str, separator: str) -> list[str]:
    if '\\"' in line:
        return next(csv.reader([line.rstrip("\n")], delimiter=separator, escapechar="\\"))
    return line.rstrip("\n").split(separator)


def _unpad(cells: list[str], line: str, separator: str) -> list[str]:
    """In a line typed as `1, "good, really"` the quotes come after a space."""
    if f'{separator} "' in line and line[0] != '"' and f'{separator}"' not in line:
        field = rf'(?: *"(?:[^"]|"")*"|[^"{separator}]*)'
        if '"' in "".join(cells) and re.fullmatch(rf"{field}(?:[{separator}]{field})*\n?", line):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return cells
