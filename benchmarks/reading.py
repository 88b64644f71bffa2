"""Reading clean CSV, beside pandas.read_csv: python -m benchmarks.reading. Linux only."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import logit_core as lc
from benchmarks.report import cost_in_new_process, header, row

READERS: dict[str, Callable[[Path], object]] = {
    "pandas": pd.read_csv,
    "read_table": lc.read_table,
    "read_reviews": lc.read_reviews,
}


def frames() -> Iterator[tuple[str, pd.DataFrame]]:
    random = np.random.default_rng(0)

    def numbers(rows: int, columns: int) -> pd.DataFrame:
        return pd.DataFrame(random.normal(size=(rows, columns)).round(6)).add_prefix("x")

    def drawn(texts: list[str], rows: int) -> pd.DataFrame:
        chosen = [texts[index] for index in random.integers(len(texts), size=rows)]
        return pd.DataFrame({"review": chosen, "label": random.integers(2, size=rows)})

    english = lc.imdb().texts
    yield "200,000 × 21 numbers", numbers(200_000, 21)
    yield "100,000 Chinese reviews", drawn(lc.chinese_reviews().texts, 100_000)
    yield "250,000 long reviews", drawn(english, 250_000)
    yield "2 million short rows", drawn([text[:25] for text in english], 2_000_000)
    yield "500 × 2,000 cells", numbers(500, 2000)


def read(reader: str, path: Path) -> None:
    with suppress(lc.InputError):
        READERS[reader](path)


def measured(reader: str, path: Path) -> str:
    return "{:.2f} s, {:,.0f} MB".format(*cost_in_new_process(partial(read, reader, path), tuple))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        header("File", *READERS)
        for name, frame in frames():
            frame.to_csv(path, index=False)
            readers = [reader for reader in READERS if reader != "read_reviews" or "review" in frame]
            row(
                f"{name}, {path.stat().st_size / 2**20:.0f} MB",
                *(measured(reader, path) for reader in readers),
            )
        header("Refusing", "read_table")
        for name, line, count in (
            ("2,000,001 rows", "a,1", 2_000_001),
            ("100,001 × 1,000 cells", "1," * 999 + "0", 100_001),
        ):
            path.write_text(f"{line}\n" * count, encoding="ascii")
            row(name, measured("read_table", path))


if __name__ == "__main__":
    main()
