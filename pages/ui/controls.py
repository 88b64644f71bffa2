"""Controls tied to stored values. A label is the text under its `words` key, and so are the options'."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar
from zlib import crc32

import streamlit as st

from logit_core.drawing.markup import note, tag
from logit_core.drawing.words import language
from pages.state.setting import Setting, Stored
from pages.state.visitor import current_tab, find_tab
from pages.ui.components import mount, show
from pages.ui.connection import handle
from pages.ui.words import t

Value = TypeVar("Value")

LONGEST_TEXT = 20_000


def tied(name: str, value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a Streamlit widget show `value` and hand any change to `store`."""
    link = _linked(name, store)
    if link["key"] not in st.session_state or st.session_state[link["key"]] != value:
        st.session_state[link["key"]] = value
    return link


def worded(name: str, labels: object) -> str:
    """A name for a widget whose options can be reworded. Under the same name it would go blank."""
    return f"{name}-{crc32(repr(labels).encode())}"


def button(name: str, label: str, action: Callable[[], None], **options: Any) -> bool:
    link = _linked(name, lambda _: action())
    return st.button(label, key=link["key"], on_click=link["on_change"], **options)


def _linked(name: str, store: Callable[[Any], None]) -> dict[str, Any]:
    """`store` stays with the tab. Streamlit would hold it, and its data, past the visitor's time."""
    # A widget would go blank if its options were translated, or changed with the page, under the same key.
    key = f"{name}-{language()}-{current_tab().page}"
    current_tab().handlers[key] = store
    return {"key": key, "on_change": lambda: _changed(key)}


def _changed(key: str) -> None:
    if tab := find_tab(st.session_state["tab"]):
        with tab.active():
            handle(key, st.session_state[key])


def popover(name: str, label: str, draw: Callable[[], None]) -> None:
    """Drawn only while it is open. A widget that had waited unseen would open with its default value."""
    box = st.popover(label, key=name, on_change="rerun")
    if box.open:
        with box:
            draw()


def _namer(words: str, options: Sequence[Value], numeric: bool = False) -> Callable[[Value], str]:
    return {option: f"{option:,g}" if numeric else t(f"{words}.{option}") for option in options}.__getitem__


def segments(
    setting: Setting[Value],
    words: str,
    options: Sequence[Value] = (),
    value: Any = None,
    store: Callable[[Value], None] | None = None,
) -> Value:
    options, value = options or setting.options, value or setting.get()
    st.segmented_control(
        t(f"{words}.label"),
        options,
        format_func=_namer(words, options),
        required=True,
        wrap=True,
        label_visibility="collapsed",
        **tied(setting.name, value, store or setting.set),
    )
    return value


def menu(setting: Setting[Value], words: str, names: Callable[[Value], str] | None = None) -> Value:
    names = names or _namer(words, setting.options, numeric=not isinstance(setting.default, str))
    labels = {option: names(option) for option in setting.options}
    link = tied(worded(setting.name, labels), setting.get(), setting.set)
    st.selectbox(
        t(f"{words}.label"), setting.options, format_func=labels.__getitem__, filter_mode=None, **link
    )
    return setting.get()


def switch(stored: Stored[bool], words: str) -> bool:
    return st.toggle(t(words), **tied(stored.name, stored.get(), stored.set))


def extras(setting: Setting[tuple[str, ...]], words: str) -> None:
    st.pills(
        t(f"{words}.label"),
        setting.options,
        selection_mode="multi",
        format_func=_namer(words, setting.options),
        label_visibility="collapsed",
        **tied(setting.name, list(setting.get()), setting.set),
    )


def number_box(setting: Setting[float], words: str, step: float) -> float:
    low, high = map(float, setting.bounds)
    link = tied(setting.name, setting.get(), setting.set)
    return st.number_input(t(words), low, high, step=step, format="%g", **link)


# The controls below are our own components, so they can stand in an instant part.


def text_box(
    stored: Stored[str | None],
    label: str,
    at_first: str = "",
    is_short: bool = False,
    store: Callable[[str], None] | None = None,
    grade: str = "",
) -> str:
    """A short box has its label above it, and a long one inside. `grade` is "right", "wrong" or ""."""
    value = at_first if (typed := stored.get()) is None else typed
    cut = note(t("sentence.cut", limit=LONGEST_TEXT), "warning")
    data = {"label": label, "value": value, "isShort": is_short, "limit": LONGEST_TEXT, "cut": cut}
    keep = store or stored.set
    mount(
        "text",
        f"text-{stored.name}",
        data | {"grade": grade},
        lambda event: keep(str(event["value"])[:LONGEST_TEXT]),
    )
    return value[:LONGEST_TEXT]


def examples(
    setting: Setting[str | None], texts: Sequence[str], store: Callable[[str], None] | None = None
) -> None:
    chips = (tag("button", text, data_pick=text) for text in texts)
    show(f"examples-{setting.name}", tag("div.row.examples", chips), on_pick=store or setting.set)


def buttons(words: str, actions: Mapping[str, Callable[[], None] | None]) -> None:
    """A button without an action is greyed out."""

    def press(name: str) -> None:
        if action := actions[name]:
            action()

    chips = (
        tag("button", t(f"{words}.{name}"), data_pick=name, disabled=None if action else "")
        for name, action in actions.items()
    )
    show(words.replace(".", "-"), tag("div.row.examples", chips), on_pick=press)


def slider(setting: Setting[float], label: str, low: float, high: float, step: float) -> float:
    """Its box takes any value that the setting allows, also beyond the slider's ends."""
    free_slider(setting.name, label, setting.get(), (low, high, step), setting.set)
    return setting.get()


def counter(setting: Setting[float], label: str, count: int) -> int:
    """A slider that chooses one of 1 … count."""
    number = min(round(setting.get()), count)
    free_slider(setting.name, label, number, (1, count, 1), setting.set)
    return number


def free_slider(
    name: str,
    label: str,
    value: float,
    scale: tuple[float, float, float],
    store: Callable[[float], None] | None,
) -> None:
    """Reports while it moves, which st.slider does not. `scale` is the two ends and the step.

    Without `store` it is greyed out.
    """
    low, high, step = scale
    data = {"label": label, "value": float(f"{value:.7g}"), "min": low, "max": high, "step": step}
    keep = store or (lambda _: None)
    mount(
        "slider", f"slider-{name}", data | {"disabled": not store}, lambda event: keep(float(event["value"]))
    )
