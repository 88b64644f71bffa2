"""How a record appears in a notebook. drawing/ imports the records, so they fetch it only when asked."""

from importlib import import_module
from typing import Any

Figure = Any  # Plotly's, which is not loaded until a plot is wanted


class Shown:
    def _repr_html_(self) -> str:
        return drawing("views").html_of(self)


def drawing(module: str) -> Any:
    return import_module(f"logit_core.drawing.{module}")
