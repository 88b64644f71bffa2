"""How good the visitor's model is, what it learned from, and what to do with it next."""

from dataclasses import replace
from functools import partial

import streamlit as st

import logit_core as lc
from logit_core.drawing.audit import audit
from logit_core.drawing.markup import note, prose, tag
from logit_core.drawing.scores import held_out_scores
from logit_core.drawing.words import class_names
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
from pages.ui.sources import describe
from pages.ui.words import t
from pages.upload.handing_in import hand_in_reviews
from pages.upload.reading import change


def results(upload: Upload) -> None:
    trained, title = sources.trained("upload"), tag("h3", t("upload.in_use", name=upload.name))
    if upload.reviews and trained.test and isinstance(upload.source, ModelCache):
        cells = trained.test.predictions.confusion()
        scores = held_out_scores(cells, trained.model, has_classes=trained.model.has_many_classes)
        show("result", title, scores, audit(upload.reviews), prose(t("recipes.held_out", count=cells.total)))
        _training_switches(upload.reviews, upload.source, bool(trained.model.recipe.balanced))
    else:
        show("result", title, describe("upload", trained.model))
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for page in ("clouds", "sentence"):
            if controls.button(f"to-{page}", t(f"upload.to_{page}"), partial(settings.MODEL.set, "upload")):
                st.switch_page(f"{page}/page.py")
        if trained.test:
            hand_in_reviews(upload, trained)
        with st.popover(t("downloads.label")):
            model_downloads(trained.model)
        controls.popover("predict", t("downloads.predict"), partial(_prediction_box, trained.model))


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
