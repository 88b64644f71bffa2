"""The steps of the features page that the first class needs."""

from logit_core.drawing.charts.plane import MOST_POINTS, one_input, plane
from logit_core.drawing.charts.scores import histograms, roc
from logit_core.drawing.digits import brief, percent
from logit_core.drawing.markup import class_key, fact, facts, legend, note, prose, tag
from logit_core.evaluation import Confusion
from logit_core.lessons.regions import SURE
from logit_core.regression.sigmoid import sigmoid
from logit_core.tables.fitted import TableFit
from pages import lesson
from pages.features import figures, homework
from pages.state import settings
from pages.state.visitor import Json
from pages.ui import controls
from pages.ui.classes import choose_class
from pages.ui.components import board, instant, show
from pages.ui.words import t


def picture(fitted: TableFit) -> None:
    design, model, names = fitted.design, fitted.model, fitted.names
    if len(names) > 2:
        show("too-many", prose(t("features.too_many")))
        neuron(fitted)
        return
    panel = (one_input if len(names) == 1 else plane)(fitted, names)
    factors = [f"[{name}]" if " = " in name else name for name in names]  # 1 for that level, and else 0
    formula = None
    if len(design.class_names) == 2:
        terms = [f"{brief(weight, 4)} × {name}" for weight, name in zip(model.weights, factors, strict=True)]
        score = " + ".join([*terms, brief(model.intercept, 4)]).replace("+ −", "− ")
        formula = fact(f"P({design.class_names[1]})", f"σ({score})")
    above = facts(formula, class_key(design.class_names))
    is_sampled = len(fitted.points[1]) > MOST_POINTS
    remarks = [t("playground.shading", sure=SURE)] if len(names) == 2 else []
    if is_sampled:
        remarks.append(t("features.sampled", count=MOST_POINTS))
    if fitted.points[2].max() > 1:
        remarks.append(t("features.repeats"))
    board("features", [panel], above=above, below=tag("p.small", " ".join(remarks)))


@instant
def neuron(fitted: TableFit) -> None:
    design, names = fitted.design, fitted.names
    row = controls.counter(settings.FEATURES_ROW, t("features.row"), len(design.y)) - 1
    truth = t("features.truth", row=int(design.row_numbers[row]), name=design.class_names[design.y[row]])
    if len(design.class_names) > 2:
        sums = figures.neurons(fitted.model, names, design.x[row], design.class_names)
        show("neuron", sums, tag("p.small", truth), on_pick=choose_class)
        return
    remark = tag("p.small", truth, " ", t("features.output", name=design.class_names[1]))
    show("neuron", figures.neuron(fitted.model, names, design.x[row]), remark)


@instant
def threshold(fitted: TableFit) -> None:
    if len(fitted.design.class_names) > 2:
        show("no-threshold", note(t("features.no_threshold")))
        return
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


STEPS = {"picture": picture, "neuron": neuron, "threshold": threshold, **homework.STEPS}
