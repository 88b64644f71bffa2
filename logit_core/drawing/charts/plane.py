"""A table's rows as points: under the curves of one input, or on the regions of two."""

from collections.abc import Sequence

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.drawing.charts.base import (
    Json,
    Panel,
    axis,
    colour,
    figure,
    level,
    line,
    numbers,
    padded,
    probability_axis,
    trace,
)
from logit_core.drawing.markup import class_styles
from logit_core.lessons.curve import Line, fit_curve
from logit_core.lessons.regions import Grid, Regions, regions
from logit_core.tables.fitted import TableFit

MOST_POINTS = 3000
_MOST_COUNTED = 60  # marks; among more, their counts would overprint
_SYMBOLS = {"zero": "square", "one": "circle"}  # as in chart.css, where any other class is a diamond


def region_lines(found: Regions, styles: Sequence[str]) -> list[Json]:
    """Where a class is sure, its shade lies twice."""
    areas = [*zip(found.won, styles, strict=True), *zip(found.sure, styles, strict=True)]
    return [
        line(area[:, 0], area[:, 1], f"region area {style}") for area, style in areas if len(area)
    ] + borders(found, "cut")


def borders(found: Regions, style: str) -> list[Json]:
    return [line(border[:, 0], border[:, 1], style) for border in found.borders]


def plane(fitted: TableFit, names: Sequence[str]) -> Panel:
    across, up = (padded(column) for column in fitted.design.x.T)
    grid, styles = Grid.over(across, up), class_styles(len(fitted.design.class_names))
    lines = region_lines(regions(grid, fitted.model.scores(grid.points)), styles)
    chart = with_points(figure(axis(names[0], across), axis(names[1], up)), fitted, fitted.points[0][:, 1])
    return Panel(chart, " × ".join(names), lines=lines)


def with_points(chart: Json, fitted: TableFit, heights: Floats) -> Json:
    """Rows that coincide are one larger mark. Outlines leave another class's mark in view."""
    (places, labels, counts), styles = fitted.points, class_styles(len(fitted.design.class_names))
    shown = np.random.default_rng(0).permutation(len(labels))[:MOST_POINTS]
    sizes = 8 + 14 * np.sqrt((counts - 1) / max(counts.max(), 10))
    traces, fill = [], "-open" if counts.max() > 1 else ""
    for label, style in enumerate(styles):
        rows, symbol = shown[labels[shown] == label], _SYMBOLS.get(style, "diamond") + fill
        marker = {"size": numbers(sizes[rows]), "symbol": symbol, "color": colour(style, 0.75), "opacity": 1}
        marker["line"] = {"width": 2.5 if fill else 0}
        place = {"x": numbers(places[rows, 0]), "y": numbers(heights[rows])}
        traces.append({"type": "scatter", "mode": "markers", "marker": marker} | place)
    chart["layout"]["annotations"] = _counts(places[:, 0], heights, labels, counts, styles)
    return chart | {"data": traces + chart["data"]}


def _counts(x: Floats, y: Floats, labels: Ints, counts: Ints, styles: Sequence[str]) -> list[Json]:
    """Classes take turns, left and right. As annotations: Plotly can lose a trace's texts when it redraws."""
    return [
        {
            "x": float(x[row]),
            "y": float(y[row]),
            "text": f"×{counts[row]}",
            "xanchor": ("right", "left")[labels[row] % 2],
            "xshift": (-13, 13)[labels[row] % 2],
            "yshift": (0, 16, -16, 32, -32)[labels[row] // 2],
            "font": {"color": colour(styles[labels[row]])},
            "showarrow": False,
        }
        for row in np.flatnonzero((counts > 1) & (len(counts) <= _MOST_COUNTED))
    ]


def one_input(fitted: TableFit, names: Sequence[str]) -> Panel:
    design, model = fitted.design, fitted.model
    x, labels = design.x[:, 0], fitted.points[1]
    across = padded(x)
    if len(design.class_names) > 2:
        return _curve_for_each_class(fitted, names[0])
    if model.status == "converged":
        outline = Line(float(model.weights[0]), model.intercept).outline(*across)
    else:
        outline = fit_curve(x, design.y).outline(*across)
    y_title = f"P({design.class_names[1]})"
    chart = figure(axis(names[0], across), probability_axis(y_title), [trace(*outline)], [level(0.5)])
    return Panel(with_points(chart, fitted, labels.astype(float)), y_title)


def _curve_for_each_class(fitted: TableFit, name: str) -> Panel:
    """Each class's cases lie in a row of their own, under the curves."""
    across, styles = padded(fitted.design.x[:, 0]), class_styles(len(fitted.design.class_names))
    x, rows = np.linspace(*across, 400), -0.07 * np.arange(1, 1 + len(styles))
    curves = [trace(x, p, style) for p, style in zip(fitted.model.predict_proba(x).T, styles, strict=True)]
    chart = figure(axis(name, across), axis("P", (rows[-1] - 0.05, 1.05), tickvals=[0, 0.5, 1]), curves)
    return Panel(with_points(chart, fitted, rows[fitted.points[1]]), name)
