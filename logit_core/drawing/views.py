"""Drawings that stand alone, with their styles: for a notebook's cells, and as the parts of a report."""

from dataclasses import dataclass
from functools import singledispatch

from markupsafe import Markup

from logit_core.arrays import Floats
from logit_core.drawing import clouds as cloud_drawing
from logit_core.drawing import theme
from logit_core.drawing.audit import audit, caveats, recipe_words, repairs
from logit_core.drawing.chances import chances
from logit_core.drawing.coefficients import coefficients, forest, how_to_read
from logit_core.drawing.markup import caption, join, note, prose, table, tag
from logit_core.drawing.receipt import explained, unknown_note
from logit_core.drawing.scores import confusion_matrix, held_out_scores, scores_by_class
from logit_core.drawing.terms import ranked_bars
from logit_core.drawing.words import class_names, shortened, t
from logit_core.lessons.three_scores import Working
from logit_core.regression.result import Fit
from logit_core.shown import Shown
from logit_core.tables.fitted import TableFit
from logit_core.tables.reviews import Reviews
from logit_core.tables.table import Table
from logit_core.text.assessment import Assessment, Test
from logit_core.text.explanation import Explanation
from logit_core.text.model import Model
from logit_core.text.selection import select

_COLOURS = theme.COLOURS
# Nested under one class, so that none of it touches the notebook around it.
STYLE = Markup(f""".logit {{
  --st-blue-color: {_COLOURS["one"]}; --st-orange-color: {_COLOURS["zero"]};
  --st-violet-color: {_COLOURS["model"]}; --st-text-color: {_COLOURS["ink"]};
  --st-gray-color: {_COLOURS["muted"]};
  --st-background-color: #fff; --st-secondary-background-color: #f4f5f8; --st-border-color: #d9dbe1;
  --st-yellow-color: #d9a400; --st-yellow-background-color: #fffbe6;
  max-width: 56rem; padding: 0.5rem; background: #fff; print-color-adjust: exact;
  {theme.CSS}
  .board {{ font-family: system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }}
  .board table {{ font-size: 0.95rem; }}
  .board table tr {{ background: none; color: inherit; }}
  .board :is(thead, tfoot) {{ position: static; }}
  .board .sentence, .board .sentence.long {{ max-height: none; min-height: 0; font-size: 1.1rem; }}
  .board .formula {{ font-size: 1.1rem; text-align: left; }}
  .board .halves {{ text-align: left; }}
  .board .halves td small {{ display: block; margin: 0; white-space: normal; }}
  .board table.bars td:first-child {{ width: 40%; }}
  .board table.bars td:nth-child(2) {{ width: 33%; }}
  .board button.link {{ cursor: text; user-select: text; }}
  .board .preview table {{ table-layout: fixed; font-size: 0.8rem; overflow-wrap: anywhere; }}
  .board .preview :is(td, th) {{ padding-inline: 0.2rem; font-size: inherit; }}
  .board .preview td {{ overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }}
  .board .confusion td > * {{ box-sizing: border-box; padding-block: 0.2rem; }}
  .clouds svg {{ width: 100%; height: auto; }}
  .board td:has(.forest) {{ width: 36%; }}
}}""")


@dataclass(frozen=True, repr=False)
class Picture(Shown):
    html: Markup

    def __repr__(self) -> str:
        return "<Picture: a notebook shows it>"


@dataclass(frozen=True, repr=False)
class Clouds(Picture):
    svg: str


def html_of(record: object) -> str:
    return str(tag("div.logit", tag("style", STYLE), tag("div.board", drawn(record))))


def clouds(model: Model, count: int) -> Clouds:
    names = class_names(model.class_names)
    terms = cloud_drawing.heaviest(select(model), cloud_drawing.terms_in_each(count, len(names)))
    svg = cloud_drawing.as_svg(cloud_drawing.placed(terms), names)
    return Clouds(tag("div.clouds", Markup(svg)), svg)


def odds_ratios(fit: Fit, sizes: Floats) -> Picture:
    return Picture(join(forest(fit, sizes), how_to_read(fit)))


@singledispatch
def drawn(record: object) -> Markup:
    raise TypeError(f"No view of {type(record).__name__}")


@drawn.register
def _picture(picture: Picture) -> Markup:
    return picture.html


@drawn.register
def _table(source: Table) -> Markup:
    top = source.cells.iloc[:5, :8]
    rows = [[number, *(shortened(cell, 60) for cell in cells)] for number, *cells in top.itertuples()]
    size = t("report.table_size", rows=len(source.cells), columns=len(source.columns))
    return join(
        tag("div.preview", table([t("upload.row"), *top.columns], rows)), caption(size), repairs(source)
    )


@drawn.register
def _reviews(reviews: Reviews) -> Markup:
    return join(audit(reviews), repairs(reviews))


@drawn.register
def _model(model: Model) -> Markup:
    about = t("report.model", terms=model.term_count, recipe=recipe_words(model.recipe))
    return join(ranked_bars(select(model), class_names(model.class_names)), caption(about))


@drawn.register
def _explanation(found: Explanation) -> Markup:
    names = class_names(found.class_names)
    softmax = chances(Working(found.score), names) if len(names) > 2 else None
    return join(explained(found, most_rows=12, may_doubt=True), softmax, unknown_note(found))


@drawn.register
def _test(test: Test) -> Markup:
    cells, names = test.predictions.confusion(), class_names(test.model.class_names)
    tables = confusion_matrix(cells, names, is_clickable=False), scores_by_class(cells, names)
    return join(held_out_scores(cells, test.model, has_classes=False), tag("div.halves", tables))


@drawn.register
def _assessment(assessment: Assessment) -> Markup:
    return join(drawn(assessment.test), prose(t("report.held_out", count=len(assessment.test.texts))))


@drawn.register
def _fit(fit: Fit) -> Markup:
    warning = None if fit.status == "converged" else note(t(f"features.{fit.status}"), "warning")
    return join(warning, coefficients(fit), how_to_read(fit))


@drawn.register
def _table_fit(fitted: TableFit) -> Markup:
    return join(caveats(fitted), coefficients(fitted.model), how_to_read(fitted.model, fitted.is_penalised))
