"""Every variant of the method, one question at a time."""

import streamlit as st

from pages import lesson
from pages.recipes.second_file import second_file_box
from pages.recipes.steps import STEPS
from pages.state import recipes, settings, sources
from pages.ui import controls
from pages.ui.components import guarded, show
from pages.ui.markup import note
from pages.ui.sources import choose_source, examples_of, upload_status
from pages.ui.words import t

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    step = lesson.choose_step()
    st.space("stretch")
    source = choose_source()
lesson.show_lead()
upload_status()

main, aside = st.columns([9, 2])
with aside:
    for name, setting in recipes.SETTINGS.items():
        if (step, name) not in (("sparsity", "penalty"), ("tfidf", "values")):  # those steps fix it
            controls.menu(setting, f"recipe.{name}")
    if step != "sparsity":
        controls.menu(settings.C, "recipe.c", lambda c: t("recipe.c.auto") if c == "auto" else c)
with main, st.container(gap="xsmall", key=f"question-{step}"), guarded("question"):
    if models := sources.models(source):
        if step in ("scores", "mistakes"):
            with toolbar:
                second_file_box(models)
        STEPS[step](models, examples_of(source))
    else:
        show("saved", note(t("recipes.saved_model")))
