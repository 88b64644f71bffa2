"""Columns of numbers as people write them: 1,234.5 or 1.234,5, $12, (3.50), ２５."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Floats
from logit_core.tables.labels import MISSING
from logit_core.tables.table import Table

_SAMPLE = 1000


def column_numbers(table: Table, name: str) -> Floats | None:
    """The column as numbers, with NaN for the odd cell that is not one; None if it is mostly words."""
    cells = _bare(table.cells[name])
    # 1,250 alone could be either. Its column decides, or else the whole table, or else the separator.
    votes = _comma_votes(cells[:_SAMPLE])
    if not votes and _count(cells, "[.,]"):
        votes = sum(_comma_votes(_bare(column)) for _, column in table.cells.head(50).items())
    if not votes and table.separator == ";":
        votes = _count(cells, ",")
    numbers = _parse(cells, has_decimal_comma=votes > 0)
    filled = len(cells) - pc.sum(pc.is_in(pc.utf8_lower(cells), pa.array(MISSING)), min_count=0).as_py()
    return numbers if np.isfinite(numbers).sum() >= max(0.8 * filled, 1) else None


def typed_numbers(written: Sequence[str]) -> Floats:
    """As in a file, but 4,5 may stand among 1.5 and 2.5: a table that is edited by hand mixes the two."""
    cells = _bare(written)
    has_decimal_comma = _comma_votes(cells) > 0
    numbers = _parse(cells, has_decimal_comma)
    if np.isnan(numbers).any():
        return np.where(np.isnan(numbers), _parse(cells, not has_decimal_comma), numbers)
    return numbers


def _bare(written: Sequence[str] | pd.Series) -> pa.Array:
    cells = pc.replace_substring_regex(pa.array(written, pa.string()), r"\p{No}", "?")  # 2² is not 22
    cells = pc.utf8_normalize(cells, "NFKC")
    cells = pc.utf8_trim(pc.replace_substring(cells, "−", "-"), "$€£¥% \t")
    return pc.replace_substring_regex(cells, r"^(?:\([$€£¥]?(.*)\)|-[$€£¥ ]+(.*))$", r"-\1\2")


def _parse(cells: pa.Array, has_decimal_comma: bool) -> Floats:
    """NaN where a cell is not a number."""
    point, group = (",", "[.'’ ]") if has_decimal_comma else (".", "[,'’ ]")
    lakhs = "" if has_decimal_comma else r"(?:,\d\d)*"  # 1,23,456
    grouped = rf"[1-9]\d{{0,2}}{lakhs}(?:{group}\d{{3}})+(?:[{point}]\d+)?"
    plain = rf"(?:\d+[{point}]?\d*|[{point}]\d+)(?:[eE][-+]?\d{{1,3}})?"
    valid = pc.if_else(pc.match_substring_regex(cells, f"^[-+]?(?:{grouped}|{plain})$"), cells, None)
    digits = pc.replace_substring(pc.replace_substring_regex(valid, group, ""), point, ".")
    numbers = digits.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.abs(numbers) < 1e100, numbers + 0.0, np.nan)  # adding 0.0 turns −0.0 into 0.0


def _comma_votes(cells: pa.Array) -> int:
    """Cells that can only have a decimal comma, less those that can only have a point. A typo has no say."""

    def count(point: str, group: str) -> int:
        thousands = rf"[{group}]\d{{3}}"
        forms = (
            rf"\d*[{point}](?:\d{{1,2}}|\d{{4,}})",  # 3,5
            rf"(?:0|\d{{4,}}|\d+(?:{thousands}|['’ ]\d{{3}})+)[{point}]\d+",  # 0,125 and 1.200,500
            rf"\d+(?:{thousands}){{2,}}",  # 1.200.000
        )
        return _count(cells, f"^[-+]?(?:{'|'.join(forms)})$")

    votes = count(",", ".") - count(".", ",")
    return votes if abs(votes) >= _count(cells, "[.,]") / 20 else 0


def _count(cells: pa.Array, pattern: str) -> int:
    return pc.sum(pc.match_substring_regex(cells, pattern), min_count=0).as_py()
