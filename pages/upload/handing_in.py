"""The report and the notebook of the visitor's reviews."""

from dataclasses import replace
from functools import partial

from logit_core.drawing.markup import tag
from logit_core.drawing.words import shortened
from logit_core.handing_in import notebook, report
from logit_core.text.assessment import Assessment
from pages.state import recipes, sources
from pages.state.models import ModelCache, TrainedModel
from pages.state.uploads import Upload
from pages.state.visitor import current_visitor
from pages.ui.components import show
from pages.ui.handing_in import as_path, hand_in
from pages.ui.words import t


def hand_in_reviews(upload: Upload, trained: TrainedModel) -> None:
    visitor = current_visitor()
    attempt, reviews, tried = visitor.reviews.good, upload.reviews, visitor.tried[upload.name]
    assert attempt and reviews and trained.test and isinstance(upload.source, ModelCache)
    choices, assessment = attempt.choices, Assessment(trained.model, trained.test)
    reading: dict[str, object] = {"text": reviews.text_column, "label": reviews.label_column}
    if reviews.sorting.kind == "all":
        reading["classes"] = "all"
    elif reviews.sorting.kind == "chosen":
        reading |= {"negative": reviews.sorting.values_of(0), "positive": reviews.sorting.values_of(1)}
    reading |= vars(choices.layout)
    recipe, examples = replace(recipes.chosen(), balanced=choices.balanced), sources.own_examples()[:1]
    is_sampled = len(upload.source.reviews().texts) < len(reviews.texts)
    hand_in(
        attempt.file,
        lambda: report.of_reviews(upload.name, reviews, assessment, tried.sentences),
        lambda: notebook.of_reviews(
            as_path(attempt.file), reading, is_sampled, recipe, assessment.model, tried.sentences or examples
        ),
        partial(_sentences, upload.name),
    )


def _sentences(name: str) -> None:
    """So that nothing is handed in unawares."""
    tried = current_visitor().tried
    if sentences := tried[name].sentences:
        listing = tag("ul.small", (tag("li", shortened(text, 50)) for text in sentences))
        forget = tag("div.row.examples", tag("button", t("downloads.forget"), data_pick="forget"))
        show(
            "tried",
            tag("p.small", t("downloads.tried")),
            listing,
            forget,
            on_pick=lambda _: tried[name].clear(),
        )
