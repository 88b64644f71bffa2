"""A table's model in numbers: the weights, a forest plot of odds ratios, and held-out scores."""

import math
from collections.abc import Iterator

import numpy as np
from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.drawing.digits import brief, fixed, percent, raised, ratio
from logit_core.drawing.markup import (
    CLASS_STYLES,
    class_styles,
    fact,
    facts,
    join,
    note,
    prose,
    table,
    tag,
)
from logit_core.drawing.scores import confusion_matrix, scores_by_class
from logit_core.drawing.words import t
from logit_core.regression.result import Fit
from logit_core.tables.fitted import FOLDS, Scored, TableFit

_TICKS = ((1.05,), (1.25,), (2,), (2, 5), (10,), (10, 100))  # above 1, for ever wider plots


def coefficients(fit: Fit, fills: bool = False) -> Markup:
    summary, rows = fit.summary().to_numpy().reshape(-1, 1 + len(fit.weights), 6), []
    for (_, heading), numbers in zip(_classes(fit), summary, strict=True):
        if heading:
            rows.append([heading, *[""] * 5])
        for index, (weight, error, p, *ratios) in enumerate(numbers):
            cells = [brief(weight, 4), brief(error, 4), _p_value(p)]
            if index < len(fit.weights):
                rows.append([fit.names[index], _change(fit, index, 1), *cells, _ratio(*ratios)])
            else:
                rows.append([t("common.intercept"), "", *cells, ""])
    head = [t(f"features.columns.{name}") for name in ("input", "unit", "weight", "error", "p", "ratio")]
    overall = facts(
        fact(
            t("features.likelihood"), fixed(fit.log_likelihood if fit.status == "converged" else math.nan, 2)
        ),
        fact("AIC", fixed(fit.aic, 2)),
        fact(t("features.r_squared"), fixed(fit.pseudo_r_squared)),
    )
    return join(overall, table(head, rows, fills))


def forest(fit: Fit, sizes: Floats, fills: bool = False) -> Markup:
    """Each input rises by its entry in `sizes`."""
    if fit.status != "converged":
        return note(t("features.no_ratios"))
    found = fit.odds_ratios_per(sizes).reshape(len(sizes), -1, 3)
    places = np.log10(found.clip(1e-300, 1e300))
    reach = 1.1 * max(float(np.nanmax(np.abs(places))), 0.03)
    rows = []
    for column, heading in _classes(fit):
        if heading:
            rows.append([heading, "", "", ""])
        styles = (CLASS_STYLES[0], class_styles(len(fit.classes))[column or 1])
        for index in np.flatnonzero(~fit.redundant).tolist():
            line = _forest_line(places[index, column], reach, styles)
            rows.append(
                [fit.names[index], _change(fit, index, sizes[index]), line, _ratio(*found[index, column])]
            )
    head = [
        t("features.columns.input"),
        t("features.columns.unit"),
        _ticks(reach),
        t("features.columns.ratio"),
    ]
    return table(head, rows, fills)


def how_to_read(fit: Fit, is_penalised: bool = False) -> Markup:
    first, *others = fit.classes
    if len(others) == 1:
        words = t("features.reading", name=others[0])
    else:
        words = t("features.reading_many", name=first)
    return join(prose(words), prose(t("features.penalised")) if is_penalised else None)


def training_and_held_out(fitted: TableFit, held_out: Scored) -> Markup:
    both, classes = (fitted.training, held_out), fitted.design.class_names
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
    return tag("div.halves", left, right)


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


def _classes(fit: Fit) -> Iterator[tuple[int, Markup | None]]:
    """Each column of the weights, with a heading if there are several."""
    names = fit.classes
    if len(names) == 2:
        yield 0, None
        return
    for label in range(1, len(names)):
        title = t("features.versus", name=names[label], first=names[0])
        yield label, tag(f"b.{class_styles(len(names))[label]}", title)


def _change(fit: Fit, index: int, size: float) -> str:
    reference = fit.inputs[index].reference if fit.inputs else None
    return f"+{brief(size)}" if reference is None else t("features.against", level=reference)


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
