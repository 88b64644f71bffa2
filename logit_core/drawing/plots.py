"""The pages' charts as Plotly figures. What a page draws on its moving layer becomes traces here."""

from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from logit_core.arrays import Floats
from logit_core.drawing.charts import plane, scores
from logit_core.drawing.charts.base import Json, Panel
from logit_core.drawing.charts.weights import histogram
from logit_core.drawing.charts.word_map import word_map
from logit_core.drawing.theme import COLOURS, HUES
from logit_core.errors import InputError
from logit_core.evaluation import Predictions
from logit_core.regression.result import Fit
from logit_core.tables.design import Design
from logit_core.tables.fitted import TableFit
from logit_core.text.insight import Insight
from logit_core.text.model import Model

_COLOURS = COLOURS | HUES | {"mistaken": "#d9a400", "cut": COLOURS["ink"], "word": COLOURS["muted"]}
_MOST_LABELS = 18  # Plotly lets labels overprint, so the rest show on hovering


def of_table(fitted: TableFit) -> go.Figure:
    if len(fitted.names) > 2:
        raise InputError("cannot_plot", found=len(fitted.names))
    figure = as_figure((plane.one_input if len(fitted.names) == 1 else plane.plane)(fitted, fitted.names))
    for points, name in zip(figure.data, fitted.design.class_names, strict=False):  # they come first
        points.update(name=escape(name), showlegend=True)
    return figure


def of_rows(fit: Fit, x: Floats, y: Any) -> go.Figure:
    labels = pd.Index(fit.classes, dtype=object).get_indexer(np.asarray(y, dtype=object).ravel())
    if len(labels) != len(x):
        raise InputError("length_mismatch", rows=len(x), labels=len(labels))
    if labels.min() < 0:
        raise InputError("unseen_level", name="y", level=np.ravel(y)[labels.argmin()])
    design = Design(list(fit.inputs), x, labels, tuple(map(str, fit.classes)), np.arange(len(x)), {})
    return of_table(TableFit(design, fit, is_penalised=False))


def of_scores(chart: str, predictions: Predictions, *options: float) -> go.Figure:
    if predictions.class_count > 2:
        raise InputError("two_classes_only", name="This plot", found=predictions.class_count)
    return as_figure(getattr(scores, chart)(predictions, *options))


def weights(model: Model) -> go.Figure:
    return as_figure(histogram(*Insight(model).histogram, True, len(model.class_names)))


def map_of_terms(model: Model, term: str | None) -> go.Figure:
    insight = Insight(model)
    found = insight.look_up(term) if term else None
    if term and not found:
        raise InputError("no_such_term", term=term)
    return as_figure(word_map(insight.word_map(), found.number if found else None))


def as_figure(panel: Panel) -> go.Figure:
    figure = go.Figure(_coloured(panel.figure))
    figure.add_traces([_line(line) for line in panel.lines])
    labelled = [mark for mark in panel.marks if mark["text"]][:_MOST_LABELS]
    for mark in labelled:
        side = "right" if "leftward" in mark["style"] or mark["style"] == "label" else "left"
        font = {"color": _colour_of(mark["style"], otherwise="ink")}
        words = {"text": escape(mark["text"]), "font": font, "xanchor": side, "showarrow": False}
        figure.add_annotation(x=mark["x"], y=mark["y"], xshift=4 if side == "left" else -4, **words)
    if dots := [mark for mark in panel.marks if "label" not in mark["style"]]:
        x, y = zip(*((dot["x"], dot["y"]) for dot in dots), strict=True)
        marker = {"color": [_colour_of(dot["style"]) for dot in dots], "size": 8}
        titles = [escape(dot.get("title", "")) for dot in dots]
        figure.add_scatter(x=x, y=y, mode="markers", marker=marker, hovertext=titles, hoverinfo="text")
    figure.update_traces(showlegend=False).update_xaxes(fixedrange=False).update_yaxes(fixedrange=False)
    figure.update_layout(
        template="none", paper_bgcolor="white", showlegend=True, margin={"autoexpand": True, "t": 30}
    )
    return figure


def _line(line: Json) -> go.Scatter:
    style, place = line["style"], {"x": line["x"], "y": line["y"], "mode": "lines", "hoverinfo": "skip"}
    if "region" in style:
        return go.Scatter(fill="toself", fillcolor=_rgba(_colour_of(style), 0.12), line_width=0, **place)
    dash, width = "dot" if "guide" in style else "solid", 4 if "curve" in style else 2
    return go.Scatter(line={"color": _colour_of(style), "dash": dash, "width": width}, **place)


def _colour_of(style: str, otherwise: str = "model") -> str:
    """A class's colour comes after the kind of mark, and wins."""
    return _COLOURS[next((name for name in reversed(style.split()) if name in _COLOURS), otherwise)]


def _coloured(part: Any) -> Any:
    """In a page, the browser does this with the theme's colours."""
    if isinstance(part, list):
        return [_coloured(each) for each in part]
    if not isinstance(part, dict):
        return part
    if "theme" in part:
        return _rgba(_COLOURS[part["theme"]], part["alpha"])
    return {key: _coloured(value) for key, value in part.items()}


def _rgba(code: str, alpha: float) -> str:
    return "rgba({}, {}, {}, {})".format(*bytes.fromhex(code[1:]), alpha)
