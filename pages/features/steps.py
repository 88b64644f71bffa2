"""The steps of the features page."""

import numpy as np
from markupsafe import Markup

from logit_core.evaluation import Confusion
from logit_core.lessons.many_inputs import TableFit
from logit_core.regression.sigmoid import sigmoid
from pages import lesson
from pages.features import figures
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.charts.scores import histograms, roc
from pages.ui.components import board, instant, show
from pages.ui.digits import brief, percent, ratio
from pages.ui.markup import fact, facts, join, legend, note, prose, table, tag
from pages.ui.words import listed_rows, t


def caveats(fitted: TableFit, names: list[str]) -> Markup:
    design, model, notes = fitted.design, fitted.model, []
    for column, rows in design.missing.items():
        notes.append(t("features.missing", column=column, count=len(rows), rows=listed_rows(rows)))
    for index in np.flatnonzero(model.redundant):
        kind = "constant" if np.ptp(design.x[:, index]) == 0 else "duplicate"
        notes.append(t(f"features.{kind}", column=names[index]))
    if model.status != "converged":
        notes.append(t(f"features.{model.status}"))
    return join(note(text, "warning") for text in notes)


def picture(fitted: TableFit, names: list[str]) -> None:
    design, model = fitted.design, fitted.model
    if len(names) > 2:
        show("too-many", prose(t("features.too_many")))
        neuron(fitted, names)
        return
    panel = (figures.one_input if len(names) == 1 else figures.two_inputs)(fitted, names)
    factors = [f"[{name}]" if " = " in name else name for name in names]  # 1 for that level, and else 0
    terms = [f"{brief(weight, 4)} × {name}" for weight, name in zip(model.weights, factors, strict=True)]
    score = " + ".join([*terms, brief(model.intercept, 4)]).replace("+ −", "− ")
    zero, one = design.class_names
    above = facts(fact(f"P({one})", f"σ({score})"), legend(zero=zero, one=one))
    is_sampled = len(fitted.points[1]) > figures.MOST_POINTS
    below = tag("p.small", t("features.sampled", count=figures.MOST_POINTS)) if is_sampled else None
    key = tag("p.small", t("features.repeats")) if fitted.points[2].max() > 1 else None
    board("features", [panel], above=above, below=join(below, key))


@instant
def neuron(fitted: TableFit, names: list[str]) -> None:
    design = fitted.design
    row = controls.counter(settings.FEATURES_ROW, t("features.row"), len(design.y)) - 1
    truth = t("features.truth", row=int(design.row_numbers[row]), name=design.class_names[design.y[row]])
    remark = tag("p.small", truth, " ", t("features.output", name=design.class_names[1]))
    show("neuron", figures.neuron(fitted.model, names, design.x[row]), remark)


def weights(fitted: TableFit, names: list[str]) -> None:
    model, rows = fitted.model, []
    is_best = model.status == "converged"
    for index, (entry, name) in enumerate(zip(fitted.design.inputs, names, strict=True)):
        unit = t("features.per_unit") if entry.level is None else t("features.against", level=entry.reference)
        per_unit, low, high = model.odds_ratios[index]
        interval = "—" if np.isnan(low) else t("common.range", low=ratio(low), high=ratio(high))
        numbers = (
            brief(model.weights[index], 4),
            brief(model.standard_errors[index], 4),
            ratio(per_unit),
            interval,
        )
        rows.append([name, unit, *(numbers if is_best and not model.redundant[index] else "————")])
    intercept = brief(model.intercept, 4) if is_best else "—"
    rows.append([t("common.intercept"), "", intercept, brief(model.intercept_error, 4), "", ""])
    head = [
        t(f"features.columns.{name}") for name in ("input", "unit", "weight", "error", "ratio", "interval")
    ]
    reading = t(
        "features.penalised" if fitted.is_penalised else "features.reading", name=fitted.design.class_names[1]
    )
    show("weights", prose(reading), table(head, rows, fills=True))


@instant
def threshold(fitted: TableFit, names: list[str]) -> None:
    cut = controls.slider(settings.FEATURES_THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
    cells, classes = fitted.predictions.confusion(cut), fitted.design.class_names
    above = facts(
        fact(t("features.missed", name=classes[1]), _out_of(cells, actual=1)),
        fact(t("features.alarms"), _out_of(cells, actual=0)),
        fact(t("scores.accuracy"), percent(cells.accuracy)),
        legend(one=classes[1], zero=classes[0]),
    )
    panels = [histograms(fitted.predictions, cut)]
    if not lesson.is_presenting():
        panels.append(roc(fitted.predictions, cut))
    board("threshold", panels, above=above, below=tag("p.small", t("features.in_sample")), on_event=_move_cut)


def _out_of(cells: Confusion, actual: int) -> str:
    """The mistakes in one class."""
    return t(
        "common.out_of",
        part=cells.cell(actual, 1 - actual),
        whole=cells.cell(actual, 0) + cells.cell(actual, 1),
    )


def _move_cut(event: Json) -> None:
    settings.FEATURES_THRESHOLD.set(round(float(sigmoid(event["x"])), 3))


STEPS = {"picture": picture, "neuron": neuron, "weights": weights, "threshold": threshold}
