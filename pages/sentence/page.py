"""A weight for every word: type a sentence and see its terms add up to a probability."""

import streamlit as st

from pages import lesson
from pages.sentence import small_models
from pages.sentence.typing_box import typing
from pages.state import settings
from pages.ui.sources import choose_source, upload_status

source = choose_source(settings.MODEL.options)
lesson.show_lead()
upload_status()
if source in small_models.CONTROLS:
    main, aside = st.columns([3, 1])
    with main:
        typing(source)
    with aside:
        small_models.CONTROLS[source]()
else:
    typing(source)
