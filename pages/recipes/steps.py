"""The questions of the recipes page. Each takes the models, and sentences to try."""

from collections.abc import Callable
from functools import partial

from logit_core.drawing.charts.scores import calibration, roc
from logit_core.drawing.digits import percent
from logit_core.drawing.markup import fact, facts, join, note, pager, tag
from logit_core.drawing.receipt import explained
from logit_core.drawing.scores import accuracy_facts, confusion_matrix, scores_by_class
from logit_core.drawing.words import class_names
from logit_core.text.assessment import SparseFit, Test
from pages import lesson
from pages.recipes.figures import comparison, sparsity_panel, surviving_terms
from pages.recipes.second_file import chosen_test
from pages.state import recipes, settings
from pages.state.models import ModelCache
from pages.ui import controls
from pages.ui.components import board, instant, show
from pages.ui.tfidf import tfidf_table
from pages.ui.words import t


@instant
def compare(name: str, models: ModelCache, examples: list[str]) -> None:
    """The options of one ingredient, all else being equal."""
    text, found = _sentence(examples), {}
    try:
        for option in recipes.SETTINGS[name].options:
            found[t(f"recipe.{name}.{option}")] = models.compared(recipes.chosen(**{name: option}), text)
    finally:  # the rows that are ready show while the next one trains
        show("compare", comparison(found), tag("p.small", t("recipes.compare_note")))


def scores(models: ModelCache, _: list[str]) -> None:
    _scores(*chosen_test(models))


@instant
def _scores(test: Test, origin: str) -> None:
    if test.model.has_many_classes:
        cells, names = test.predictions.confusion(), class_names(test.model.class_names)
        tables = tag("div.halves", confusion_matrix(cells, names), scores_by_class(cells, names))
        show("classes", accuracy_facts(cells, detailed=False), tables, tag("p.small", origin), on_pick=_read)
        return
    cut = controls.slider(settings.THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
    cells = test.predictions.confusion(cut)
    show("accuracy", accuracy_facts(cells))
    board(
        "scores",
        [roc(test.predictions, cut), calibration(test.predictions)],
        above=confusion_matrix(cells, class_names(test.model.class_names)),
        below=tag("p.small", origin),
        on_event=lambda event: _read(event["value"]),
    )


def mistakes(models: ModelCache, _: list[str]) -> None:
    _mistakes(*chosen_test(models))


@instant
def _mistakes(test: Test, origin: str) -> None:
    cut = settings.THRESHOLD.get()
    if not (lesson.is_presenting() or test.model.has_many_classes):
        controls.slider(settings.THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
    names, code = class_names(test.model.class_names), settings.CELL.get()
    if int(max(code)) >= len(names):  # it was chosen for a model of more classes
        code = settings.CELL.default
    rows = test.predictions.rows_in_cell(int(code[0]), int(code[1]), cut)
    matrix = confusion_matrix(test.predictions.confusion(cut), names, chosen=code)
    place = min(int(settings.REVIEW.get()), len(rows))
    review = note(t("recipes.empty_cell"))
    if len(rows):
        review = explained(test.model.explain(test.texts[rows[place - 1]]), most_rows=5, threshold=cut)
    review = tag("div", review, data_key=f"{code} {place}")
    show(
        "mistakes",
        tag("div", matrix, pager("review", place, len(rows)), tag("p.small", origin)),
        review,
        on_pick=_read,
    )


def _read(pick: str) -> None:
    """Turn to a cell of the confusion matrix, or to another review in it."""
    lesson.open_step("mistakes")
    if pick in settings.CELL.options:
        settings.CELL.set(pick)
        settings.REVIEW.reset()
    else:
        settings.REVIEW.set(int(pick.removeprefix("review ")))


@instant
def tfidf(models: ModelCache, examples: list[str]) -> None:
    text = _sentence(examples)
    show("tfidf", tfidf_table(models.trained(recipes.chosen(values="tfidf")).model, text))


def sparsity(models: ModelCache, _: list[str]) -> None:
    _squeeze(models.sparsity(recipes.chosen()))


@instant
def _squeeze(path: list[SparseFit]) -> None:
    level = controls.counter(settings.SQUEEZE, t("recipes.squeeze"), len(path))
    chosen = path[-level]
    summary = facts(
        fact("c", f"{chosen.c:g}"),
        fact(
            t("recipes.zeros"), t("common.out_of", part=chosen.weights - chosen.nonzero, whole=chosen.weights)
        ),
        fact(t("recipes.nonzero"), f"{chosen.nonzero:,}"),
        fact(t("recipes.accuracy"), percent(chosen.accuracy)),
    )
    survivors = join(tag("h3", t("recipes.survivors")), surviving_terms(chosen))
    below = survivors if chosen.survivors else note(t("recipes.no_survivors"))
    board(
        "sparsity",
        [sparsity_panel(path, -level)],
        above=summary,
        below=below + tag("p.small", t("recipes.four_fifths")),
    )


def _sentence(examples: list[str]) -> str:
    controls.examples(settings.COMPARED_SENTENCE, examples)
    return controls.text_box(settings.COMPARED_SENTENCE, t("sentence.box"), at_first=examples[0])


STEPS: dict[str, Callable[[ModelCache, list[str]], None]] = {
    **{name: partial(compare, name) for name in recipes.SETTINGS},
    "sparsity": sparsity,
    "scores": scores,
    "mistakes": mistakes,
    "tfidf": tfidf,
}
