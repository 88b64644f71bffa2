"""The questions of the recipes page. Each takes the models, and sentences to try."""

from logit_core.text.assessment import SparseFit, Test
from logit_core.text.weighting import idf
from pages import lesson
from pages.recipes.figures import sparsity_panel
from pages.recipes.second_file import chosen_test
from pages.state import recipes, settings
from pages.state.models import ComparedModel, ModelCache
from pages.ui import controls
from pages.ui.charts.scores import calibration, roc
from pages.ui.components import board, instant, show
from pages.ui.digits import chance, fixed, percent
from pages.ui.markup import fact, facts, join, note, pager, prose, side, table, tag
from pages.ui.receipt import chips, coloured, conclusion, receipt
from pages.ui.scores import accuracy_facts, confusion_matrix
from pages.ui.words import class_names, t

_MOST_TERMS = 100


def compare(models: ModelCache, examples: list[str]) -> None:
    _comparison(models, examples, controls.segments(settings.COMPARED, "recipes.questions"))


@instant
def _comparison(models: ModelCache, examples: list[str], name: str) -> None:
    text, rows = _sentence(examples), []
    try:
        for option in recipes.SETTINGS[name].options:
            compared = models.compared(recipes.chosen(**{name: option}), text)
            rows.append([tag("b", t(f"recipe.{name}.{option}")), *_results(compared)])
    finally:  # the rows that are ready show while the next one trains
        head = ("recipe", "accuracy", "terms", "nonzero", "time", "sentence", "because")
        show(
            "compare", table([t(f"recipes.{word}") for word in head], rows), prose(t("recipes.compare_note"))
        )


def _results(compared: ComparedModel) -> list[object]:
    cells, found = compared.cells, compared.explanation
    low, high = map(percent, cells.accuracy_interval)
    largest = found.receipt(most_rows=3).rows[:2]
    return [
        join(tag("b", percent(cells.accuracy)), tag("small", t("common.range", low=low, high=high))),
        f"{compared.terms:,}",
        f"{compared.nonzero:,}",
        t("recipes.seconds", value=compared.seconds),
        tag(f"b.{side(found.score)}", f"P {chance(found.probability)}"),
        chips([(row.name, row.amount) for row in largest]),
    ]


def scores(models: ModelCache, _: list[str]) -> None:
    _scores(*chosen_test(models))


@instant
def _scores(test: Test, origin: str) -> None:
    cut = controls.slider(settings.THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
    cells = test.predictions.confusion(cut)
    show("accuracy", accuracy_facts(cells))
    board(
        "scores",
        [roc(test.predictions, cut), calibration(test.predictions)],
        above=confusion_matrix(cells, class_names(test.model.class_names), clickable=True),
        below=tag("p.small", origin),
        on_event=lambda event: _read(event["value"]),
    )


def mistakes(models: ModelCache, _: list[str]) -> None:
    _mistakes(*chosen_test(models))


@instant
def _mistakes(test: Test, origin: str) -> None:
    cut = controls.slider(settings.THRESHOLD, t("scores.threshold"), 0, 1, 0.01)
    names, code = class_names(test.model.class_names), settings.CELL.get()
    rows = test.predictions.rows_in_cell(int(code[0]), int(code[1]), cut)
    matrix = confusion_matrix(test.predictions.confusion(cut), names, clickable=True, chosen=code)
    place = min(int(settings.REVIEW.get()), len(rows))
    review = note(t("recipes.empty_cell"))
    if len(rows):
        found = test.model.explain(test.texts[rows[place - 1]])
        review = join(coloured(found), conclusion(found, names, cut), receipt(found, most_rows=5))
    review = tag("div", review, data_key=f"{code} {place}")
    show(
        "mistakes",
        tag("div", matrix, pager("review", place, len(rows)), tag("p.small", origin)),
        review,
        on_pick=_read,
    )


def _read(pick: str) -> None:
    """Turn to a cell of the confusion matrix, or to another review in it."""
    lesson.STEPS["recipes"].set("mistakes")
    if pick in settings.CELL.options:
        settings.CELL.set(pick)
        settings.REVIEW.reset()
    else:
        settings.REVIEW.set(int(pick.removeprefix("review ")))


@instant
def tfidf(models: ModelCache, examples: list[str]) -> None:
    text = _sentence(examples)
    model = models.trained(recipes.chosen(values="tfidf")).model
    found, reviews = model.explain(text), int(model.weighting.class_sizes.sum())
    frequency = model.weighting.document_frequency[:, found.numbers].sum(axis=0)
    tf, rarity = model.weighting.of_counts(found.counts), idf(frequency, reviews)
    rows = []
    for i, name in enumerate(found.names[:_MOST_TERMS]):
        value = join(tag("b", fixed(found.values[i])), tag("meter", value=f"{found.values[i]:.3f}"))
        rows.append([name, found.counts[i], fixed(tf[i]), f"{frequency[i]:,}", fixed(rarity[i]), value])
    head = [t(f"recipes.tfidf.{name}") for name in ("term", "count", "tf", "holders", "idf", "value")]
    working = tag("p.formula", t("recipes.tfidf.formula", reviews=reviews, length=fixed(found.length)))
    cut = note(t("recipes.tfidf.cut", shown=len(rows), count=len(found.names)))
    if found.names and found.length == model.weighting.least_length:
        working += note(t("recipes.tfidf.least"))
    show("tfidf", working, cut if len(found.names) > len(rows) else None, table(head, rows, fills=True))


def sparsity(models: ModelCache, _: list[str]) -> None:
    _squeeze(models.sparsity(recipes.chosen()))


@instant
def _squeeze(path: list[SparseFit]) -> None:
    level = controls.counter(settings.SQUEEZE, t("recipes.squeeze"), len(path))
    chosen = path[-level]
    summary = facts(
        fact("c", f"{chosen.c:g}"),
        fact(t("recipes.zeros"), t("common.out_of", part=chosen.terms - chosen.nonzero, whole=chosen.terms)),
        fact(t("recipes.nonzero"), f"{chosen.nonzero:,}"),
        fact(t("recipes.accuracy"), percent(chosen.accuracy)),
    )
    survivors = join(tag("h3", t("recipes.survivors")), chips(chosen.survivors[:24]))
    below = survivors if chosen.survivors else note(t("recipes.no_survivors"))
    board("sparsity", [sparsity_panel(path, -level)], above=summary, below=below)


def _sentence(examples: list[str]) -> str:
    controls.examples(settings.COMPARED_SENTENCE, examples)
    return controls.text_box(settings.COMPARED_SENTENCE, t("sentence.box"), at_first=examples[0])


STEPS = {"compare": compare, "scores": scores, "mistakes": mistakes, "tfidf": tfidf, "sparsity": sparsity}
