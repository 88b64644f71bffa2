"""How good the visitor's model is, what it learned from, and what to do with it next."""

from dataclasses import replace
from functools import partial

import streamlit as st
from markupsafe import Markup

import logit_core as lc
from logit_core.arrays import MOST_CLASSES
from logit_core.files import MEGABYTE
from logit_core.tables.export import predictions_csv
from logit_core.tables.reviews import COMFORTABLE_BYTES
from logit_core.text.balance import is_lopsided
from pages.state import settings, sources
from pages.state.models import ModelCache
from pages.state.slot import Attempt
from pages.state.uploads import Upload, read_unlabelled
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.components import show
from pages.ui.downloads import download, model_downloads
from pages.ui.import_panel import import_panel
from pages.ui.markup import note, prose, tag
from pages.ui.scores import accuracy_facts, scores_by_class
from pages.ui.sources import describe
from pages.ui.words import class_names, listed, listed_rows, t
from pages.upload.reading import change


def results(upload: Upload) -> None:
    trained, title = sources.trained("upload"), tag("h3", t("upload.in_use", name=upload.name))
    if upload.reviews and trained.test and isinstance(upload.source, ModelCache):
        cells = trained.test.predictions.confusion()
        weak = None if cells.beats_guessing else note(t("upload.no_better"), "warning")
        origin = prose(t("recipes.held_out", count=cells.total))
        is_balanced = bool(trained.model.recipe.balanced)
        done = note(t("upload.was_balanced")) if is_balanced else None
        names = class_names(trained.model.class_names)
        scores = (
            accuracy_facts(cells, detailed=False),
            scores_by_class(cells, names) if len(names) > 2 else None,
        )
        show("result", title, scores, weak, done, _audit(upload.reviews), origin)
        _training_switches(upload.reviews, upload.source, is_balanced)
    else:
        show("result", title, describe("upload", trained.model))
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for page in ("clouds", "sentence"):
            if controls.button(f"to-{page}", t(f"upload.to_{page}"), partial(settings.MODEL.set, "upload")):
                st.switch_page(f"{page}/page.py")
        with st.popover(t("downloads.label")):
            model_downloads(trained.model)
        controls.popover("predict", t("downloads.predict"), partial(_prediction_box, trained.model))


def _audit(reviews: lc.Reviews) -> Markup:
    names, sizes = class_names(reviews.class_names), reviews.class_sizes
    each = [t("upload.class_size", name=name, size=size) for name, size in zip(names, sizes, strict=True)]
    columns = {"text": reviews.text_column, "label": reviews.label_column}
    lines = [
        t("upload.used", used=len(reviews.texts), rows=reviews.rows_in_file, **columns),
        t("upload.balance", classes=listed(each[::-1], MOST_CLASSES)),
    ]
    if reviews.sorting.kind in ("five", "ten"):
        lines.append(t(f"upload.{reviews.sorting.kind}"))
    for reason, rows in reviews.skipped_rows.items():
        why = t(f"upload.reasons.{reason.replace(' ', '_')}")
        lines.append(t("upload.skipped", count=len(rows), why=why, rows=listed_rows(rows)))
    lines.append(t("upload.repeats", repeats=reviews.repeats[0], both=reviews.repeats[1]))
    return tag("ul", (tag("li", line) for line in lines))


def _training_switches(reviews: lc.Reviews, models: ModelCache, is_balanced: bool) -> None:
    attempt = current_visitor().reviews.open_files[-1]  # the file in use
    if is_lopsided(reviews.labels):
        link = controls.tied(
            "balanced",
            is_balanced if attempt.choices.balanced is None else attempt.choices.balanced,
            lambda on: change(attempt, balanced=on),
        )
        st.toggle(t("upload.balanced"), **link)
    if reviews.text_bytes > COMFORTABLE_BYTES:
        link = controls.tied("sampled", attempt.choices.sampled, lambda on: change(attempt, sampled=on))
        sizes = {"megabytes": COMFORTABLE_BYTES // MEGABYTE, "count": len(models.reviews().texts)}
        st.toggle(t("upload.sampled", **sizes), **link)


def _prediction_box(model: lc.Model) -> None:
    files.drop_box("unlabelled", t("downloads.unlabelled"), read_unlabelled)
    files.status("unlabelled")
    if good := current_visitor().unlabelled.good:
        _predictions(model, good)
    import_panel("unlabelled", read_unlabelled)


def _predictions(model: lc.Model, good: Attempt[str]) -> None:
    assert good.table and good.result
    table, text = good.table, good.result
    show("unlabelled", note(t("downloads.ready", name=good.file.name, rows=len(table.cells)), "good"))
    link = controls.tied(
        "unlabelled-text", text, lambda name: read_unlabelled(good.file, replace(good.choices, text=name))
    )
    names = class_names(model.class_names)
    download("predictions", "predictions.csv", lambda: b"".join(predictions_csv(model, table, text, names)))
    st.selectbox(t("upload.text"), table.columns, **link)
