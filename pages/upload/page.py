"""From the visitor's own file to a model, and taking the results home."""

import streamlit as st

from logit_core.drawing.markup import tag
from pages import lesson
from pages.state.visitor import current_visitor
from pages.ui import files
from pages.ui.components import guarded, show
from pages.ui.downloads import download
from pages.ui.import_panel import import_panel
from pages.ui.words import t
from pages.upload.reading import EXAMPLES, column_controls, example_buttons, learn
from pages.upload.results import results

slot = current_visitor().reviews
lesson.show_lead()
left, right = st.columns(2, gap="medium")
with left:
    files.drop_box("reviews", t("upload.drop"), learn)
    files.status("reviews")
    with st.container():
        import_panel("reviews", learn, column_controls)
    example_buttons()
with right, guarded("results"):
    if upload := slot.result:
        results(upload)
    else:
        formats = (tag("li", t(f"upload.formats.{letter}")) for letter in "abcd")
        show("formats", tag("h3", t("upload.formats_title")), tag("ul", formats))
        with st.container(horizontal=True, gap="xsmall"):
            for tongue, example in EXAMPLES.items():
                download(f"example_{tongue}", example.name, example.read_bytes)
