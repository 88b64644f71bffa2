"""What the model has learned: clouds, bars and the histogram of weights, and the reviews behind any term."""

from functools import partial

import streamlit as st

from logit_core.text.selection import FEWEST_REVIEWS
from pages import lesson
from pages.clouds import svg
from pages.clouds.figures import histogram
from pages.clouds.terms import choose_term, ranked_bars, search_box, term_details
from pages.state import settings, sources
from pages.ui import controls
from pages.ui.components import board, show
from pages.ui.downloads import download, model_downloads
from pages.ui.markup import prose
from pages.ui.sources import choose_source, describe, upload_status
from pages.ui.words import class_names, t

has_tools = not lesson.is_presenting()
with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    source = choose_source(has_tools)
lesson.show_lead()
upload_status()

toolbar = st.container(horizontal=True, vertical_alignment="center", key="cloud-controls")
with toolbar:
    if has_tools or step == "clouds":
        search_box()
    if step == "histogram":
        controls.switch(settings.LOG_COUNTS, "clouds.log")
    elif has_tools:
        controls.segments(settings.CLOUD_KIND, "clouds.kinds")
        controls.switch(settings.LETTERS_ONLY, "clouds.letters")
        controls.switch(settings.EVERY_TERM, "clouds.every")
    if has_tools and step == "clouds":
        controls.menu(
            settings.CLOUD_SIZE, "clouds.count", lambda count: t("clouds.count.option", count=count)
        )

trained = sources.trained(source)
insight = trained.insight
names, count = class_names(insight.model.class_names), settings.CLOUD_SIZE.get()
selection = insight.select(settings.CLOUD_KIND.get(), settings.LETTERS_ONLY.get(), settings.EVERY_TERM.get())
terms = tuple(selection.negative[:count]), tuple(selection.positive[:count])
if has_tools:
    with toolbar, st.popover(t("downloads.label")):
        for kind in ("svg", "png"):
            download(kind, f"clouds.{kind}", partial(svg.as_file, terms, names))
        model_downloads(insight.model)

if step == "clouds":
    show("clouds", svg.both_clouds(terms, names, t("clouds.empty")), on_pick=choose_term)
elif step == "bars":
    show("bars", ranked_bars(selection, names), on_pick=choose_term)
else:
    board("histogram", [histogram(*insight.histogram, settings.LOG_COUNTS.get())])
term_details(trained)
is_sifted = step != "histogram" and not settings.EVERY_TERM.get()
show(
    "footnote",
    prose(t("clouds.sifted", fewest=FEWEST_REVIEWS)) if is_sifted else None,
    describe(source, insight.model),
)
