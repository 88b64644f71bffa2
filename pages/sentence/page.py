"""A weight for every word: type a sentence and see its terms add up to a probability."""

import streamlit as st

from pages import lesson
from pages.sentence import small_models, toy
from pages.sentence.failures import failures
from pages.sentence.typing_box import counts_to_values, typing
from pages.ui.components import instant
from pages.ui.sources import choose_sentence_source, upload_status

part, source = lesson.current().part, "toy"
with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    if step == "try" and part == 2:  # a talk tries the toy corpus first
        source = choose_sentence_source()
lesson.show_lead()

if step in toy.STEPS:
    main, aside = st.columns([3, 1])
    with main:
        toy.STEPS[step]()
    with aside:
        instant(small_models.CORPUS.draw)()
elif step == "tfidf":
    counts_to_values(part)
elif step == "fails":
    failures()
elif source in small_models.CONTROLS and part == 2:
    main, aside = st.columns([3, 1])
    with main:
        typing(source)
    with aside:
        small_models.CONTROLS[source]()
else:
    upload_status()
    typing(source)
