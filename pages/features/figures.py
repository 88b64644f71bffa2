"""A model of one input, of two, and of any number as one neuron."""

import numpy as np
from markupsafe import Markup

from logit_core import Fit
from logit_core.arrays import Floats, Ints
from logit_core.lessons.curve import Line, fit_curve
from logit_core.lessons.many_inputs import TableFit, boundary_ends, probability_surface, row_receipt
from logit_core.regression.sigmoid import sigmoid
from pages.state.visitor import Json
from pages.ui.charts.base import (
    CLASS_COLOURS,
    INK,
    MUTED,
    ONE,
    ZERO,
    Panel,
    axis,
    colour,
    figure,
    level,
    numbers,
    padded,
    probability_axis,
    trace,
)
from pages.ui.digits import brief, chance, fixed, signed
from pages.ui.markup import join, side, table, tag
from pages.ui.words import shortened, t

MOST_POINTS = 3000
_MOST_COUNTED = 60  # marks; among more, their counts would overprint
_MOST_WIRES = 7


def one_input(fitted: TableFit, names: list[str]) -> Panel:
    design, model = fitted.design, fitted.model
    x = design.x[:, 0]
    across = padded(x)
    if model.status == "converged":
        outline = Line(float(model.weights[0]), model.intercept).outline(*across)
    else:
        outline = fit_curve(x, design.y).outline(*across)
    traces = [*_points(fitted), trace(*outline)]
    y_title = f"P({design.class_names[1]})"
    chart = figure(axis(names[0], across), probability_axis(y_title), traces, [level(0.5)])
    return Panel(_with_counts(chart, fitted), y_title)


def two_inputs(fitted: TableFit, names: list[str]) -> Panel:
    design, model = fitted.design, fitted.model
    ranges = [padded(column) for column in design.x.T]
    across, up = (np.linspace(*span, 50) for span in ranges)
    surface = {
        "type": "heatmap",
        "x": numbers(across),
        "y": numbers(up),
        "z": probability_surface(model, across, up).round(3).tolist(),
        "zmin": 0,
        "zmax": 1,
        "zsmooth": "best",
        "showscale": False,
        "colorscale": [[0, colour(ZERO, 0.3)], [0.5, colour(MUTED, 0)], [1, colour(ONE, 0.3)]],
    }
    traces = [surface, *_points(fitted), trace(*boundary_ends(model, across, up), INK, 3)]
    chart = figure(axis(names[0], ranges[0]), axis(names[1], ranges[1]), traces)
    return Panel(_with_counts(chart, fitted), " × ".join(names))


def _points(fitted: TableFit) -> list[Json]:
    """Rows that coincide are one larger mark. Outlines leave the other class's mark in view."""
    x, y, labels, counts = _places(fitted)
    shown = np.random.default_rng(0).permutation(len(labels))[:MOST_POINTS]
    sizes = 8 + 14 * np.sqrt((counts - 1) / max(counts.max(), 10))
    traces, fill = [], "-open" if counts.max() > 1 else ""
    for label, symbol in enumerate(("square", "circle")):
        rows, ink = shown[labels[shown] == label], colour(CLASS_COLOURS[label], 0.75)
        marker = {"size": numbers(sizes[rows]), "symbol": symbol + fill, "color": ink, "opacity": 1}
        marker["line"] = {"width": 2.5 if fill else 0}
        place = {"x": numbers(x[rows]), "y": numbers(y[rows])}
        traces.append({"type": "scatter", "mode": "markers", "marker": marker} | place)
    return traces


def _with_counts(chart: Json, fitted: TableFit) -> Json:
    """Class 0's to the left of its mark. As annotations: Plotly can lose a trace's texts when it redraws."""
    x, y, labels, counts = _places(fitted)
    chart["layout"]["annotations"] = [
        {
            "x": float(x[row]),
            "y": float(y[row]),
            "text": f"×{counts[row]}",
            "xanchor": ("right", "left")[labels[row]],
            "xshift": (-13, 13)[labels[row]],
            "font": {"color": colour(CLASS_COLOURS[labels[row]])},
            "showarrow": False,
        }
        for row in np.flatnonzero((counts > 1) & (len(counts) <= _MOST_COUNTED))
    ]
    return chart


def _places(fitted: TableFit) -> tuple[Floats, Floats, Ints, Ints]:
    """With one input, a point's height is its class."""
    places, labels, counts = fitted.points
    return places[:, 0], places[:, 1] if places.shape[1] > 1 else labels.astype(float), labels, counts


def neuron(model: Fit, names: list[str], row: Floats) -> Markup:
    bill = row_receipt(model, names, row, _MOST_WIRES)
    wires = [
        (each.name, brief(each.value, 4), f"× {brief(each.weight, 4)} = ", each.amount) for each in bill.rows
    ]
    if bill.left_out:
        wires.append((t("features.other_inputs", count=bill.left_out), "…", "", bill.remainder))
    wires.append((t("common.bias"), "1", f"× {fixed(bill.bias)} = ", bill.bias))
    z, heaviest = float(model.scores(row[None, :])[0]), max(abs(amount) for *_, amount in wires) or 1.0
    rounding = f"{t('common.rounding')} {signed(bill.rounding)}" if bill.rounding else ""

    shapes: list[object] = []
    for index, (name, value, weight, amount) in enumerate(wires):
        y = 190 + (index - (len(wires) - 1) / 2) * min(90, 370 / len(wires))
        width = f"{1.5 + 7 * abs(amount) / heaviest:.1f}"
        shapes += [
            tag(f"path.wire.{side(amount)}", d=f"M350 {y + 8}H590L690 190", stroke_width=width),
            tag("rect.node", x=255, y=y - 12, width=95, height=36, rx=18),
            tag("text.end", shortened(name, 26), tag("title", name), x=245, y=y + 13),
            tag("text", value, x=302, y=y + 13),
            tag(f"text.{side(amount)}", weight + signed(amount), x=470, y=y - 2),
        ]
    shapes += [
        tag("path.wire", d="M730 190H960", stroke_width=3),
        [tag("circle.node", cx=x, cy=190, r=42) for x in (725, 855)],
        [tag("text.large", symbol, x=x, y=204) for symbol, x in (("Σ", 725), ("σ", 855))],
        tag("text", f"z = {fixed(z)}", x=745, y=265),
        tag("text.rounding", rounding, x=745, y=290),
        tag(f"text.large.start.{side(z)}", f"P {chance(float(sigmoid(z)))}", x=970, y=202),
    ]
    label = t("features.steps.neuron")
    drawing = tag("svg.neuron.fills", shapes, viewBox="0 0 1180 390", role="img", aria_label=label)
    return join(drawing, tag("div.narrow", _as_table(wires, rounding, z)))


def _as_table(wires: list[tuple[str, str, str, float]], rounding: str, z: float) -> Markup:
    """The same sum, for a screen too narrow for the drawing."""
    rows = [
        [name, f"{value} {weight}", tag(f"b.{side(amount)}", signed(amount))]
        for name, value, weight, amount in wires
    ]
    head = [t("features.columns.input"), t("sentence.columns.working"), t("sentence.columns.amount")]
    total = tag("p.formula", f"σ({fixed(z)}) {chance(float(sigmoid(z)))}")
    return join(total, table(head, rows), tag("p.rounding", rounding))
