"""Every variant of the method, one question at a time."""

import streamlit as st

from logit_core.drawing.markup import note
from pages import lesson
from pages.recipes.ingredients import describe_recipe, recipe_box
from pages.recipes.second_file import second_file_box
from pages.recipes.steps import STEPS
from pages.state import sources
from pages.ui.components import guarded, show
from pages.ui.sources import choose_source, examples_of, upload_status
from pages.ui.words import t

has_tools = not lesson.is_presenting()
with st.container(horizontal=True, vertical_alignment="center"):
    step = lesson.choose_step()
    source = choose_source(has_tools)
lesson.show_lead()
upload_status()

question = st.container(gap="xsmall", key=f"question-{step}")
footer = st.container(horizontal=True, vertical_alignment="center", key="recipe")
with footer:
    show("footnote", describe_recipe(source, step))
    if has_tools:
        recipe_box(step)
with question, guarded("question"):
    if models := sources.models(source):
        if has_tools and step in ("scores", "mistakes"):
            with footer:
                second_file_box(models)
        STEPS[step](models, examples_of(source))
    else:
        show("saved", note(t("recipes.saved_model")))
