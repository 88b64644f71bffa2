"""The report and the notebook of the visitor's reviews."""

from dataclasses import replace

from logit_core.handing_in import notebook, report
from logit_core.text.assessment import Assessment
from pages.state import recipes, sources
from pages.state.models import ModelCache, TrainedModel
from pages.state.uploads import Upload
from pages.state.visitor import current_visitor
from pages.ui.handing_in import as_path, hand_in


def hand_in_reviews(upload: Upload, trained: TrainedModel) -> None:
    attempt, reviews, tried = current_visitor().reviews.good, upload.reviews, current_visitor().tried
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
    )
