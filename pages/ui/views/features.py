"""The steps of the features page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from markupsafe import Markup

import logit_core as lc
from logit_core.evaluation import Predictions
from logit_core.lessons.many_inputs import fit_with_light_penalty
from logit_core.tables.design import Design
from pages.ui import controls, settings
from pages.ui.components import board, instant, show
from pages.ui.digits import brief, percent
from pages.ui.figures import features as pictures
from pages.ui.figures.scores import roc
from pages.ui.markup import CLASS_STYLES, fact, facts, join, note, prose, table, tag
from pages.ui.views.scores import confusion_matrix
from pages.ui.words import listed, t


@dataclass(frozen=True, eq=False)
class Fitted:
    design: Design
    model: lc.Fit
    is_penalised: bool

    @classmethod
    def of(cls, design: Design, is_penalised: bool) -> "Fitted":
        model = (fit_with_light_penalty if is_penalised else lc.fit)(design.x, design.y)
        if model.status == "one_class":
            raise lc.InputError("one_class")
        return cls(design, model, is_penalised)

    @property
    def size(self) -> int:
        return self.design.x.nbytes

    @cached_property
    def predictions(self) -> Predictions:
        return Predictions(self.design.y, self.model.predict_proba(self.design.x))


def caveats(fitted: Fitted, names: list[str]) -> Markup:
    design, model, notes = fitted.design, fitted.model, []
    for column, rows in design.missing.items():
        numbers = listed([str(row) for row in rows[:9]])
        notes.append(t("features.missing", column=column, count=len(rows), rows=numbers))
    for index in np.flatnonzero(model.redundant):
        kind = "constant" if np.ptp(design.x[:, index]) == 0 else "duplicate"
        notes.append(t(f"features.{kind}", column=names[index]))
    if model.status != "converged":
        notes.append(t(f"features.{model.status}"))
    return join(note(text, "warning") for text in notes)


def picture(fitted: Fitted, names: list[str]) -> None:
    design, model = fitted.design, fitted.model
    if len(names) > 2:
        show("too-many", prose(t("features.too_many")))
        neuron(fitted, names)
        return
    panel = (pictures.one_input if len(names) == 1 else pictures.two_inputs)(design, model, names)
    terms = [f"{brief(weight, 4)} × {name}" for weight, name in zip(model.weights, names, strict=True)]
    score = " + ".join([*terms, brief(model.intercept, 4)]).replace("+ −", "− ")
    key = [
        tag("span", tag(f"i.{style}"), name)
        for style, name in zip(CLASS_STYLES, design.class_names, strict=True)
    ]
    above = facts(fact(f"P({design.class_names[1]})", f"σ({score})"), tag("div.legend", key))
    is_sampled = len(design.y) > pictures.MOST_POINTS
    below = prose(t("features.sampled", count=pictures.MOST_POINTS)) if is_sampled else None
    board("features", [panel], above=above, below=join(below))


def neuron(fitted: Fitted, names: list[str]) -> None:
    design = fitted.design

    @instant
    def chosen_row() -> None:
        count = len(design.y)
        row = min(int(controls.slider(settings.FEATURES_ROW, t("features.row"), 1, count, 1)), count) - 1
        truth = t("features.truth", row=int(design.row_numbers[row]), name=design.class_names[design.y[row]])
        caption = tag("p.small", truth, " ", t("features.output", name=design.class_names[1]))
        show("neuron", pictures.neuron(design, fitted.model, names, row), caption)

    chosen_row()


def weights(fitted: Fitted, names: list[str]) -> None:
    model, rows = fitted.model, []
    is_best = model.status == "converged"
    for index, (entry, name) in enumerate(zip(fitted.design.inputs, names, strict=True)):
        unit = t("features.per_unit") if entry.level is None else t("features.against", level=entry.reference)
        ratio, low, high = model.odds_ratios[index]
        interval = "—" if np.isnan(low) else t("common.range", low=brief(low), high=brief(high))
        numbers = (
            brief(model.weights[index], 4),
            brief(model.standard_errors[index], 4),
            brief(ratio),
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
    show("weights", table(head, rows), prose(reading))


def threshold(fitted: Fitted, names: list[str]) -> None:
    @instant
    def trade() -> None:
        cut = controls.slider(settings.FEATURES_THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
        cells, classes = fitted.predictions.confusion(cut), fitted.design.class_names
        summary = facts(
            fact(t("features.missed", name=classes[1]), f"{cells.false_negatives:,}"),
            fact(t("features.alarms"), f"{cells.false_positives:,}"),
            fact(t("scores.accuracy"), percent(cells.accuracy)),
        )
        above = join(summary, confusion_matrix(cells, classes))
        board("threshold", [roc(fitted.predictions, cut)], above=above, below=prose(t("features.in_sample")))

    trade()


STEPS = {"picture": picture, "neuron": neuron, "weights": weights, "threshold": threshold}
