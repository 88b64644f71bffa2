"""Taking results home. Each file is made only when its button is pressed."""

from collections.abc import Callable
from io import BytesIO

import logit_core as lc
from logit_core.tables.export import to_csv, weights_table
from pages.state.visitor import current_tab
from pages.ui.components import mount
from pages.ui.words import t


def download(words: str, name: str, make: Callable[[], bytes]) -> None:
    """If the name ends in .png, `make` gives an SVG of texts, which the browser paints."""
    current_tab().screen.downloads[f"download-{words}"] = make
    data = {"label": t(f"downloads.{words}"), "name": name, "failed": t("downloads.failed")}
    mount("download", f"download-{words}", data)


def model_downloads(model: lc.Model) -> None:
    def model_file() -> bytes:
        model.save(file := BytesIO())
        return file.getvalue()

    download("weights", "weights.csv", lambda: to_csv(weights_table(model)))
    download("model", "model.logit", model_file)


def saver() -> None:
    """The menu for every chart and table on the screen."""
    words = {word: t(f"saver.{word}") for word in ("label", "picture", "chart", "table", "nothing")}
    mount("saver", "saver", {"words": words | {"failed": t("downloads.failed")}})
