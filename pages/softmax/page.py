"""More than two classes: a score for each, and softmax."""

import streamlit as st

from pages import lesson
from pages.softmax import flowers, scores, words
from pages.state import settings
from pages.ui import controls
from pages.ui.components import instant

with st.container(horizontal=True):
    step = lesson.choose_step()
lesson.show_lead()

match step:
    case "scores":
        scores.to_probabilities(shown=lesson.current().part)
    case "shift":
        scores.shifted()
    case "two":
        scores.two_classes()
    case "pulls":
        scores.pulls()
    case "iris":
        controls.segments(settings.IRIS_PART, "softmax.parts")
        flowers.flowers()
    case _:
        main, aside = st.columns([5, 2])
        with main:
            words.STEPS[step]()
        with aside:
            instant(words.CORPUS.draw)()
