"""A weight for every word: type a sentence and see its terms add up to a probability."""

import streamlit as st

from pages import lesson
from pages.sentence import small_models
from pages.sentence.failures import failures
from pages.sentence.typing_box import typing
from pages.ui.sources import choose_sentence_source, upload_status

with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    st.space("stretch")
    source = choose_sentence_source() if step == "try" else None
lesson.show_lead()

if source is None:
    failures()
elif source in small_models.CONTROLS:
    main, aside = st.columns([3, 1])
    with main:
        typing(source)
    with aside:
        small_models.CONTROLS[source]()
else:
    upload_status()
    typing(source)
