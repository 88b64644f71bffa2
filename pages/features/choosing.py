"""Which table the features page fits, and which of its columns."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

import logit_core as lc
from logit_core.drawing.audit import repairs
from logit_core.drawing.markup import caption, tag
from logit_core.drawing.words import language, listed, shortened
from logit_core.regression.inputs import Input
from logit_core.tables.classes import Sides
from logit_core.tables.design import build_design, every_class
from logit_core.tables.fitted import Scored, TableFit, fit_design
from pages.state import settings
from pages.state.once import once
from pages.state.paths import DATA
from pages.state.slot import File
from pages.state.uploads import OwnTable, read_own_table
from pages.state.visitor import current_visitor
from pages.ui import controls, files
from pages.ui.components import show
from pages.ui.controls import tied
from pages.ui.import_panel import import_panel, sides_boxes
from pages.ui.words import error_text, t


def upload_box() -> None:
    slot = current_visitor().table
    if slot.good:
        show("own-name", tag("b", shortened(slot.good.file.name, 24)))
    controls.popover("own-table", t("features.own"), _file_box)


def _file_box() -> None:
    files.drop_box("table", t("features.own_help"), read_own_table)
    import_panel("table", read_own_table, has_texts=False)
    if current_visitor().table.latest:
        controls.button("back", t("features.back"), partial(files.forget, "table"))


def choose_columns() -> None:
    if own := current_visitor().table.result:
        _choose_own_columns(own)
    else:
        inputs, names = settings.CANCER_INPUTS, {name: _cancer_name(name) for name in settings.CANCER_COLUMNS}
        _inputs_box(list(names), format_func=names.get, **tied("inputs", list(inputs.get()), inputs.set))


def fit_chosen() -> TableFit:
    is_penalised = settings.FEATURES_PENALTY.get()
    if own := current_visitor().table.result:
        return own.fitted(is_penalised)
    return _fit_cancer(settings.CANCER_INPUTS.get(), is_penalised, language())


def held_out(fitted: TableFit) -> Scored:
    own = current_visitor().table.result
    return own.held_out(fitted) if own else fitted.held_out


def describe(fitted: TableFit) -> Markup:
    good = current_visitor().table.good
    name = shortened(good.file.name, 40) if good else t("features.cancer")
    words = t("features.origin", name=name, rows=len(fitted.design.y), inputs=len(fitted.design.inputs))
    return caption(f"{words} · {t('features.penalise')}" if fitted.is_penalised else words)


def _choose_own_columns(own: OwnTable) -> None:
    def set_outcome(name: str | None) -> None:
        if name:
            own.choose_outcome(name)

    def set_sides(sides: Sides) -> None:
        own.sides = sides

    def set_inputs(names: list[str]) -> None:
        own.inputs = tuple(names)

    first_row = st.container(horizontal=True, vertical_alignment="bottom")
    with first_row:
        link = tied("outcome", own.outcome, set_outcome)
        options = list(own.survey.outcomes)
        st.selectbox(t("features.outcome"), options, None, placeholder=t("upload.choose"), width=220, **link)
        if own.outcome:
            values = own.survey.outcomes[own.outcome]
            if every_class(values):
                label = t("features.all_classes", count=len(every_class(values)))
                st.toggle(label, **tied("all-classes", len(own.sides) > 2, own.keep_all_classes))
            if len(own.sides) == 2:
                sides_boxes("outcome", values, own.sides, set_sides)
    if own.outcome:
        with first_row if len(own.sides) > 2 else st.container(horizontal=True, vertical_alignment="center"):
            _inputs_box(own.possible_inputs, **tied("own-inputs", list(own.inputs), set_inputs))
            if own.survey.frequency:
                st.toggle(t("features.frequency"), **tied("frequency", bool(own.frequency), own.count_cases))
    reasons = (tag("p.small", error_text(why)) for why in own.survey.unusable.values())
    unusable = tag(
        "details", tag("summary", t("features.unusable", names=listed(list(own.survey.unusable)))), reasons
    )
    show(
        "unusable",
        unusable if own.survey.unusable else None,
        repairs(own.table) if own.table.repairs else None,
    )


def _inputs_box(options: list[str], **link: Any) -> None:
    label = t("features.inputs")
    st.multiselect(label, options, placeholder=label, label_visibility="collapsed", wrap=False, **link)


@once
def cancer_file() -> File:
    return File("breast_cancer.csv", (DATA / "breast_cancer.csv").read_bytes())


@once
def cancer_table() -> lc.Table:
    return lc.read_table(cancer_file().data, encoding="utf-8")


@once
def _fit_cancer(inputs: tuple[str, ...], is_penalised: bool, tongue: str) -> TableFit:
    """The language is an argument so that each has its own entry."""
    design = build_design(cancer_table(), "diagnosis", inputs)
    named = [Input(_cancer_name(name)) for name in inputs]
    return fit_design(
        replace(design, inputs=named, class_names=(t("line.class_0"), t("line.class_1"))), is_penalised
    )


def _cancer_name(column: str) -> str:
    """Ten measures, each as a mean, an error and a worst value."""
    kind = next(word for word in ("mean", "error", "worst") if word in column.split())
    measure = column.replace(kind, "").strip().replace(" ", "_")
    return t(f"features.kinds.{kind}", measure=t(f"features.measures.{measure}"))
