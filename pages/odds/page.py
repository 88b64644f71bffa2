"""Probability, odds and log-odds: three ways to say one thing."""

import streamlit as st

from pages import lesson
from pages.odds.steps import STEPS
from pages.ui.exam_board import log_odds_derivation
from pages.ui.words import t

step = lesson.choose_step()
lesson.show_lead()
STEPS[step]()

more = st.expander(t("odds.more"), key="odds-more", on_change="rerun")
if more.open:
    with more:
        log_odds_derivation()
        st.write(t("odds.two_names"))
