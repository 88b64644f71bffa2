"""A program of its own: a workbook or a Parquet file comes in, and a line of JSON and then CSV go out.

A file of a kilobyte can ask these libraries for gigabytes, so binary.py runs this where it can be stopped. It
imports nothing of ours, which keeps its start quick.
"""

import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

Rows = Iterable[Iterable[str]]


def workbook(data: bytes, sheet: str | None) -> tuple[dict[str, Any], Rows]:
    """Unless one is named, the visible sheet with the most cells: a cover sheet or a summary is small."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if sheet is not None and sheet not in book.sheet_names:
        return {"sheets": book.sheet_names, "width": 0, "height": 0}, []
    visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    wanted = [sheet] if sheet is not None else visible or book.sheet_names
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
    chosen = max(sheets, key=lambda each: each.height * each.width)
    height, width = (last + 1 for last in chosen.end or (-1, -1))

    def rows() -> Iterator[Iterable[str]]:
        for row in chosen.to_python(skip_empty_area=False):
            yield (
                str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell) for cell in row
            )

    return {"sheet": chosen.name, "sheets": book.sheet_names, "width": width, "height": height}, rows()


def parquet(data: bytes, _: str | None) -> tuple[dict[str, Any], Rows]:
    """Columns that have no plain spelling, such as lists, are left out."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def is_plain(kind: pa.DataType) -> bool:
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        try:
            pa.array([], kind).cast(pa.large_string())
        except pa.ArrowException:
            return False
        return "binary" not in str(kind) and not isinstance(kind, pa.BaseExtensionType)

    file = pq.ParquetFile(io.BytesIO(data))
    names = [column.name for column in file.schema_arrow if is_plain(column.type)]

    def rows() -> Iterator[Iterable[str]]:
        for batch in file.iter_batches(batch_size=1024, columns=names, use_threads=False):
            columns = (column.cast(pa.large_string()).fill_null("").to_pylist() for column in batch.columns)
            yield from zip(*columns, strict=True)

    return {"names": names, "width": len(names), "height": file.metadata.num_rows}, rows()


def main(kind: str, sheet: str | None, max_bytes: int, max_rows: int, max_cells: int) -> None:
    facts, rows = {"workbook": workbook, "Parquet": parquet}[kind](sys.stdin.buffer.read(), sheet)
    output = io.StringIO()
    if facts["height"] <= max_rows and facts["height"] * facts["width"] <= max_cells:
        writer = csv.writer(output)
        for row in rows:
            writer.writerow(row)
            if output.tell() > max_bytes:
                break
    sys.stdout.buffer.write(f"{json.dumps(facts)}\n{output.getvalue()}".encode(errors="replace"))


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
