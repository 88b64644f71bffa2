"""One HTML file that needs nothing else, not even a script, and prints well."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from markupsafe import Markup

from logit_core.drawing import views
from logit_core.drawing.audit import caveats, recipe_words
from logit_core.drawing.coefficients import coefficients, forest, how_to_read, training_and_held_out
from logit_core.drawing.digits import brief, chance
from logit_core.drawing.markup import class_styles, join, note, prose, table, tag
from logit_core.drawing.receipt import explained
from logit_core.drawing.words import class_names, language, listed, t
from logit_core.evaluation import Predictions
from logit_core.tables.fitted import FOLDS, TableFit, units
from logit_core.tables.reviews import Reviews
from logit_core.tables.table import Table
from logit_core.text.assessment import Assessment, Test
from logit_core.text.selection import FEWEST_REVIEWS

_MISTAKES = 4
_MOST_INPUTS_SHOWN = 6
_PAGE = Markup("""
@page { margin: 16mm; }
html { font-size: 15px; }
body.logit { margin: 1.5rem auto; }
h1 { margin: 0; font-size: 1.7rem; overflow-wrap: anywhere; }
h2 { margin: 1.4rem 0 0.4rem; border-bottom: 1px solid #999; font-size: 1.3rem; break-after: avoid; }
section > div { margin-block: 0.6rem; }
section.whole, section > div, tr { break-inside: avoid; }
@media print {
  html { font-size: 12px; }
  body.logit { margin: 0; max-width: none; }
  .logit .board .scroll, .logit .board .sentence { overflow: visible; }
}""")


def of_reviews(name: str, reviews: Reviews, assessment: Assessment, sentences: Sequence[str] = ()) -> str:
    model, test = assessment.model, assessment.test
    method = t("report.trained", reviews=int(model.weighting.class_sizes.sum()), terms=model.term_count)
    return _document(
        name,
        _section("data", views.drawn(reviews)),
        _section("recipe", tag("p", tag("b", recipe_words(model.recipe))), prose(method)),
        _section("scores", views.drawn(assessment)),
        _section("clouds", views.drawn(model.clouds()), prose(t("clouds.sifted", fewest=FEWEST_REVIEWS))),
        _section("terms", views.drawn(model)),
        _section("mistakes", _wrong_reviews(test), is_whole=False),
        _section(
            "tried", [tag("div", views.drawn(model.explain(text))) for text in sentences], is_whole=False
        )
        if sentences
        else None,
    )


def of_table(name: str, source: Table, fitted: TableFit, is_standardised: bool = False) -> str:
    design, model = fitted.design, fitted.model
    sizes = zip(design.class_names, np.bincount(design.y).tolist(), strict=True)
    classes = [t("upload.class_size", name=class_name, size=size) for class_name, size in sizes]
    used = t("report.cases", cases=len(design.y), classes=listed(classes, len(classes)))
    method = t("report.table_penalised" if fitted.is_penalised else "report.table_plain")
    reading = how_to_read(model, fitted.is_penalised)
    scores, mistakes = note(t("report.too_few", needed=FOLDS), "warning"), None
    if fitted.can_hold_out:
        scores = training_and_held_out(fitted, fitted.held_out)
        mistakes = _section("mistakes", _wrong_cases(fitted))
    return _document(
        name,
        _section("data", views.drawn(source), tag("p", used), caveats(fitted)),
        _section(
            "recipe",
            tag("p", method),
            tag("p", t("report.inputs", names=listed(fitted.names, len(fitted.names)))),
        ),
        _section("weights", coefficients(model), is_whole=False),
        _section("ratios", forest(model, units(design, is_standardised)), reading, is_whole=False),
        _section("scores", scores),
        mistakes,
    )


def _telling(predictions: Predictions) -> list[int]:
    """The surest mistake of each kind, then the next surest. The commoner kinds come first."""
    counts = predictions.confusion().counts
    kinds = [(true, called) for true, called in np.argwhere(counts).tolist() if true != called]
    kinds.sort(key=lambda kind: -counts[kind])
    in_turn = zip_longest(*(predictions.rows_in_cell(*kind)[:_MISTAKES].tolist() for kind in kinds))
    return [row for rows in in_turn for row in rows if row is not None][:_MISTAKES]


def _wrong_reviews(test: Test) -> Markup:
    names, blocks = class_names(test.model.class_names), []
    for row in _telling(test.predictions):
        label = test.predictions.labels[row]
        truth = tag(f"h3.{class_styles(len(names))[label]}", t("scores.really", name=names[label]))
        blocks.append(tag("div", truth, explained(test.model.explain(test.texts[row]), most_rows=5)))
    return join(prose(t("report.surest" if blocks else "report.no_mistakes")), blocks)


def _wrong_cases(fitted: TableFit) -> Markup:
    design, predictions, rows = fitted.design, fitted.held_out.predictions, []
    called = predictions.called()
    for row in _telling(predictions):
        p = predictions.probabilities[row]
        sureness = p.max() if p.ndim else max(p, 1 - p)
        values = (brief(value, 4) for value in design.x[row, :_MOST_INPUTS_SHOWN])
        verdict = f"{design.class_names[called[row]]} (P {chance(sureness)})"
        rows.append([design.row_numbers[row], *values, design.class_names[design.y[row]], verdict])
    if not rows:
        return prose(t("report.no_mistakes"))
    head = [t("upload.row"), *fitted.names[:_MOST_INPUTS_SHOWN], t("report.really"), t("report.called")]
    return join(prose(t("report.surest")), table(head, rows))


def _section(title: str, *content: object, is_whole: bool = True) -> Markup:
    """One that `is_whole` is not split between two printed pages."""
    return tag("section.whole" if is_whole else "section", tag("h2", t(f"report.{title}")), content)


def _document(name: str, *sections: Markup | None) -> str:
    title = t("report.title", name=name)
    meta = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    head = tag("head", meta, tag("title", title), tag("style", views.STYLE, _PAGE))
    body = tag("body.logit", tag("main.board", tag("h1", title), tag("p.origin", "Logit Explorer"), sections))
    return f"<!doctype html>{tag('html', head, body, lang='zh-CN' if language() == 'zh' else 'en')}"
