"""Text formats that are not delimited: JSON, JSON Lines and fastText."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from logit_core.errors import InputError
from logit_core.tables.formats.grid import Grid, Row, check_shape, pack
from logit_core.tables.labels import is_label_word

JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{\[\]]|"[^\n]*"\s*[,\]]|$))')
FASTTEXT_START = re.compile(r"\s*__label__[^\s,;]+\s")
_FASTTEXT_LINE = re.compile(r"\s*((?:__label__\S+\s*)*)(.*)", re.DOTALL)
_SPACE = re.compile(r"\s*")


def read_fasttext(lines: list[str]) -> Grid:
    matches = (
        (n, _FASTTEXT_LINE.match(line.rstrip("\n"))) for n, line in enumerate(lines, 1) if line.strip()
    )
    rows = ((number, (match[1].strip(), match[2])) for number, match in matches if match)
    return Grid(*pack(rows), "fastText", ["label", "text"])


def read_json(text: str) -> Grid:
    columns: dict[str, int] = {}

    def rows(records: Iterable[Any]) -> Iterator[Row]:
        for number, record in enumerate(records, start=1):
            cells = {columns.setdefault(name, len(columns)): cell for name, cell in _flatten(record)}
            check_shape(number, len(columns))
            yield number, [cells.get(column, "") for column in range(len(columns))]

    try:
        cells = pack(rows(_records(text)))
    except json.JSONDecodeError as error:
        raise InputError("bad_json", line=error.lineno) from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError("json_shape") from error
    is_named = not all(name.isdigit() or not name for name in columns)
    return Grid(*cells, "JSON", list(columns) if is_named else None)


def _records(text: str) -> Iterator[Any]:
    """One document, or many in a row as JSON Lines has them."""
    decode = json.JSONDecoder(strict=False).raw_decode
    position = start = _skip_space(text, 0)
    while position < len(text):
        value, end = decode(text, position)
        is_first, position = position == start, _skip_space(text, end)
        yield from _unwrap(value) if is_first and position == len(text) else [value]


def _skip_space(text: str, position: int) -> int:
    return match.end() if (match := _SPACE.match(text, position)) else position


def _unwrap(document: Any) -> Iterable[Any]:
    """A list of records, perhaps under a key, or one of the layouts that pandas writes."""
    if isinstance(document, list):
        return document
    parts = list(document.values())
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [document["columns"], *document["data"]]
    lists = {
        key: part
        for key, part in document.items()
        if part and isinstance(part, list) and isinstance(part[0], dict)
    }
    if lists:  # {"pos": [...], "neg": [...]} is one table, and the keys are a column of it
        fields = max(lists.values(), key=len)[0].keys()
        alike = {key: part for key, part in lists.items() if part[0].keys() == fields}
        if len(alike) == 1:
            return next(iter(alike.values()))
        return ({"": record, "key": key} for key, part in alike.items() for record in part)
    if parts and all(isinstance(part, list) for part in parts):
        if all(map(is_label_word, document)):  # {"pos": [texts], "neg": [texts]}
            return ({"text": text, "label": key} for key, part in document.items() for text in part)
        return (dict(zip(document, row, strict=True)) for row in zip(*parts, strict=True))
    if parts and all(isinstance(part, dict) for part in parts):
        if _is_by_column(parts):
            return ({name: column.get(key) for name, column in document.items()} for key in parts[0])
        if len(parts) > 1 and parts[0].keys() == parts[-1].keys():
            return parts
    if nested := [part for part in parts if isinstance(part, dict)]:
        return _unwrap(max(nested, key=lambda part: len(str(part))))
    raise InputError("json_shape")


def _is_by_column(parts: list[dict[str, Any]]) -> bool:
    """pandas writes {column: {row: cell}}, or the other way round. A column's cells are of one type."""
    if all(key.isdigit() for key in parts[0]):
        return True
    types = [{type(cell) for cell in part.values() if cell is not None} for part in parts]
    is_alike = parts[0].keys() == parts[-1].keys() and all(len(each) <= 1 for each in types)
    return is_alike and (types[0] != types[-1] or len(parts[0]) > len(parts) > 1)


def _flatten(record: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(record, dict) or (isinstance(record, list) and not prefix):
        for key, value in record.items() if isinstance(record, dict) else enumerate(record):
            yield from _flatten(value, f"{prefix}.{key}" if prefix else str(key))
    else:
        # JSON can spell half an emoji, which is not a character.
        yield prefix, "" if record is None else str(record).encode(errors="replace").decode()
