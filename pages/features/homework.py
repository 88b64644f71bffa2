"""What homework asks for: the table of weights, a forest plot of odds ratios, and held-out scores."""

import math
from collections.abc import Iterator

import numpy as np
from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.lessons.many_inputs import FOLDS, Scored, TableFit, units
from pages import lesson
from pages.features.choosing import held_out
from pages.state import settings
from pages.ui import controls
from pages.ui.components import show
from pages.ui.digits import brief, fixed, percent, raised, ratio
from pages.ui.markup import CLASS_STYLES, class_styles, fact, facts, join, note, prose, table, tag
from pages.ui.scores import confusion_matrix, scores_by_class
from pages.ui.words import t

_TICKS = ((1.05,), (1.25,), (2,), (2, 5), (10,), (10, 100))  # above 1, for ever wider plots


def weights(fitted: TableFit, names: list[str]) -> None:
    model, is_best = fitted.model, fitted.model.status == "converged"
    numbers = [
        np.concatenate(([first], rest)).reshape(1 + len(names), -1)
        for first, rest in (
            (model.contrasts[0], model.contrasts[1:]),
            (model.intercept_error, model.standard_errors),
            (model.intercept_p_value, model.p_values),
        )
    ]
    ratios, rows = model.odds_ratios.reshape(len(names), -1, 3), []
    for column, heading in _classes(fitted):
        rows += [[heading, *[""] * 5]] if heading else []
        for index, name in [*enumerate(names, start=1), (0, t("common.intercept"))]:
            weight, error, p = (each[index, column] for each in numbers)
            cells = [
                brief(weight, 4),
                brief(error, 4),
                _p_value(p),
                _ratio(*ratios[index - 1, column]) if index else "",
            ]
            is_known = is_best and not (index and model.redundant[index - 1])
            rows.append(
                [name, _change(fitted, index - 1, 1) if index else "", *(cells if is_known else "————")]
            )
    head = [t(f"features.columns.{name}") for name in ("input", "unit", "weight", "error", "p", "ratio")]
    summary = facts(
        fact(t("features.likelihood"), fixed(model.log_likelihood if is_best else math.nan, 2)),
        fact("AIC", fixed(model.aic, 2)),
        fact(t("features.r_squared"), fixed(model.pseudo_r_squared)),
    )
    show("weights", summary, table(head, rows, fills=lesson.is_presenting()), _reading(fitted))


def ratios(fitted: TableFit, names: list[str]) -> None:
    model, is_standardised = (
        fitted.model,
        controls.segments(settings.RATIO_UNIT, "features.units") == "spread",
    )
    if model.status != "converged":
        show("ratios", note(t("features.no_ratios")))
        return
    sizes = units(fitted.design, is_standardised)
    found = model.odds_ratios_per(sizes).reshape(len(names), -1, 3)
    places = np.log10(found.clip(1e-300, 1e300))
    reach = 1.1 * max(float(np.nanmax(np.abs(places))), 0.03)
    rows = []
    for column, heading in _classes(fitted):
        rows += [[heading, "", "", ""]] if heading else []
        styles = (CLASS_STYLES[0], class_styles(len(fitted.design.class_names))[column or 1])
        for index in np.flatnonzero(~model.redundant).tolist():
            line = _forest_line(places[index, column], reach, styles)
            rows.append(
                [names[index], _change(fitted, index, sizes[index]), line, _ratio(*found[index, column])]
            )
    head = [
        t("features.columns.input"),
        t("features.columns.unit"),
        _ticks(reach),
        t("features.columns.ratio"),
    ]
    show("ratios", table(head, rows, fills=lesson.is_presenting()), _reading(fitted))


def scores(fitted: TableFit, names: list[str]) -> None:
    both, classes = (fitted.training, held_out(fitted)), fitted.design.class_names
    cells = both[1].predictions.confusion()
    rows = [[name, *(_measures(scored)[name] for scored in both)] for name in _measures(both[0])]
    head = ["", t("features.training"), t("features.held_out")]
    about = t("features.folds", folds=FOLDS, baseline=percent(cells.baseline))
    failures = both[1].folds_without_fit
    warning = (
        note(t("features.separable_folds", count=failures, folds=FOLDS), "warning") if failures else None
    )
    left = tag("div", table(head, rows), warning, tag("p.small", about))
    right = tag(
        "div",
        tag("h3", t("features.held_out")),
        confusion_matrix(cells, classes, is_clickable=False),
        scores_by_class(cells, classes),
    )
    show("held-out", tag("div.halves", left, right))


def _measures(scored: Scored) -> dict[str, object]:
    cells = scored.predictions.confusion()
    low, high = map(percent, cells.accuracy_interval)
    measures: dict[str, object] = {
        t("scores.accuracy"): join(
            percent(cells.accuracy), tag("small", t("scores.interval", low=low, high=high))
        ),
        t("scores.balanced"): percent(cells.balanced_accuracy),
        t("features.mean_loss"): fixed(scored.mean_loss),
    }
    if scored.predictions.class_count == 2:
        measures["AUC"] = fixed(scored.predictions.auc)
    return measures


def _classes(fitted: TableFit) -> Iterator[tuple[int, Markup | None]]:
    """Each column of the weights, with a heading if there are several."""
    names = fitted.design.class_names
    if len(names) == 2:
        yield 0, None
        return
    for label in range(1, len(names)):
        title = t("features.versus", name=names[label], first=names[0])
        yield label, tag(f"b.{class_styles(len(names))[label]}", title)


def _change(fitted: TableFit, index: int, size: float) -> str:
    entry = fitted.design.inputs[index]
    return f"+{brief(size)}" if entry.level is None else t("features.against", level=entry.reference)


def _reading(fitted: TableFit) -> Markup:
    first, *others = fitted.design.class_names
    words = (
        t("features.reading", name=others[0]) if len(others) == 1 else t("features.reading_many", name=first)
    )
    return join(prose(words), prose(t("features.penalised")) if fitted.is_penalised else None)


def _p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else fixed(p)


def _ratio(value: float, low: float, high: float) -> Markup:
    interval = (
        None if np.isnan(low) else tag("small", t("features.between", low=ratio(low), high=ratio(high)))
    )
    return join(ratio(value), interval)


def _forest_line(places: Floats, reach: float, styles: tuple[str, str]) -> Markup:
    """In the colour of the class that it speaks for, unless its interval leaves that in doubt."""
    at, low, high = np.where(np.isnan(places), places[0], places)
    style = styles[1] if low > 0 else styles[0] if high < 0 else "even"
    shares = 0.5 + np.array([low, at, high]) / (2 * reach)
    interval = tag(f"div.interval.{style}", style="--low:{:.2%};--at:{:.2%};--high:{:.2%}".format(*shares))
    return tag("div.forest", interval)


def _ticks(reach: float) -> Markup:
    """A logarithmic scale: halving the odds is as far from 1 as doubling them."""
    if reach > 3:
        ticks = {f"10{raised(power)}": float(power) for power in (-int(0.8 * reach), int(0.8 * reach))}
    else:
        widest = [values for values in _TICKS if math.log10(values[-1]) < reach][-1]
        ticks = {f"{value:.3g}": math.log10(value) for above in widest for value in (1 / above, above)}
    places = {text: 0.5 + power / (2 * reach) for text, power in (ticks | {"1": 0.0}).items()}
    return tag("div.ticks", (tag("span", text, style=f"left:{left:.2%}") for text, left in places.items()))


STEPS = {"weights": weights, "ratios": ratios, "scores": scores}
