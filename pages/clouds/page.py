"""What the model has learned: clouds, bars, a histogram, a map, and the reviews behind any term."""

from functools import partial

import streamlit as st

from logit_core.drawing.charts.weights import histogram
from logit_core.drawing.clouds import heaviest, terms_in_each
from logit_core.drawing.markup import prose
from logit_core.drawing.terms import ranked_bars
from logit_core.drawing.words import class_names, language
from logit_core.text.selection import FEWEST_REVIEWS
from pages import lesson
from pages.clouds import layouts
from pages.clouds.terms import choose_term, map_of_terms, search_box, term_details
from pages.state import settings, sources
from pages.ui import controls
from pages.ui.components import board, show
from pages.ui.downloads import download, model_downloads
from pages.ui.sources import choose_source, describe, upload_status
from pages.ui.words import t

has_tools = not lesson.is_presenting()
with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    source = choose_source(has_tools)
lesson.show_lead()
upload_status()

toolbar = st.container(horizontal=True, vertical_alignment="center", key="cloud-controls")
with toolbar:
    if has_tools or step in ("clouds", "map"):
        search_box()
    if step == "histogram":
        controls.switch(settings.LOG_COUNTS, "clouds.log")
    elif has_tools:
        controls.segments(settings.CLOUD_KIND, "clouds.kinds")
        controls.switch(settings.LETTERS_ONLY, "clouds.letters")
        controls.switch(settings.EVERY_TERM, "clouds.every")

trained = sources.trained(source)
insight = trained.insight
names = class_names(insight.model.class_names)
counts = {option: terms_in_each(option, len(names)) for option in settings.CLOUD_SIZE.options}
count = counts[settings.CLOUD_SIZE.get()]
if has_tools and step == "clouds":
    with toolbar:
        labels = {option: t("clouds.count.option", count=each) for option, each in counts.items()}
        controls.menu(settings.CLOUD_SIZE, "clouds.count", labels.__getitem__)
options = settings.CLOUD_KIND.get(), settings.LETTERS_ONLY.get(), settings.EVERY_TERM.get()
selection = insight.select(*options)
terms = heaviest(selection, count)
if has_tools:
    with toolbar, st.popover(t("downloads.label")):
        for kind in ("svg", "png"):
            download(kind, f"clouds.{kind}", partial(layouts.as_file, terms, names))
        model_downloads(insight.model)

if step == "clouds":
    show("clouds", layouts.drawn(terms, names, language()), on_pick=choose_term)
elif step == "bars":
    show("bars", ranked_bars(selection, names), on_pick=choose_term)
elif step == "histogram":
    board("histogram", [histogram(*insight.histogram, settings.LOG_COUNTS.get(), len(names))])
if step == "map":
    map_of_terms(trained, insight.word_map(*options))
else:
    term_details(trained)
is_sifted = step in ("clouds", "bars") and not settings.EVERY_TERM.get()
show(
    "footnote",
    prose(t("clouds.sifted", fewest=FEWEST_REVIEWS)) if is_sifted else None,
    describe(source, insight.model),
)
