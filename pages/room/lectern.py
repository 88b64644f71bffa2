"""The presenter's side: opening the room, and each activity as the projector shows it."""

from functools import partial

import streamlit as st

from logit_core.drawing.markup import note, tag
from pages import lesson
from pages.room.activities import activity_of, kind_of
from pages.room.desk import desk
from pages.room.parts import Actions, buttons, offer
from pages.room.rounds import round_bar
from pages.room.sheet import download_answers
from pages.state import sources
from pages.state.classroom import is_class_mode
from pages.state.models import TrainedModel
from pages.state.room import ROOM, SharedModel
from pages.state.visitor import current_tab, current_visitor
from pages.ui import controls
from pages.ui.components import guarded, instant, show
from pages.ui.invitation import invitation
from pages.ui.words import t

_POLLS = [step.name for step in lesson.ROOM.steps if kind_of(step.name) == "poll"]
_TABS = [step.name for step in lesson.ROOM.steps if step.name not in _POLLS[1:]]


def lectern() -> None:
    if not is_class_mode():
        show("no-class", note(t("room.no_class_mode")))
        return
    step = lesson.current().step.name
    if not (lesson.is_presenting() or current_tab().is_private):
        _choose(step)
    if step == lesson.DESK.name:
        desk()
    elif activity_of(step):
        _activity(step)
    else:
        left, right = st.columns(2)
        with left:
            invitation()
        with right:
            _door()
            download_answers()


def _choose(step: str) -> None:
    """All the polls stand behind one tab."""
    tab = _POLLS[0] if step in _POLLS else step
    controls.segments(lesson.STEPS[lesson.ROOM.name], "room.steps", _TABS, tab, lesson.open_step)
    if step in _POLLS:
        chips = (
            tag("button.primary" if poll == step else "button", t(f"room.topics.{poll}"), data_pick=poll)
            for poll in _POLLS
        )
        show("polls", tag("div.row.examples", chips), on_pick=lesson.open_step)


@instant
def _activity(step: str) -> None:
    found = activity_of(step)
    assert found
    activity, asked = found
    actions = {"here": lambda: None}  # any use of a tab makes the class follow it
    warning = note(t("room.elsewhere"), "warning"), buttons(actions)
    offer("elsewhere", actions, None if ROOM.leader == current_tab().token else warning)
    round_bar(asked)
    activity.on_projector(asked)


@instant
def _door() -> None:
    name = "close" if ROOM.is_open else "open"
    actions = {name: partial(ROOM.set_open, not ROOM.is_open)}
    state = t("room.joined", count=len(ROOM.members)) if ROOM.is_open else t("room.closed")
    offer("door", actions, tag("p.formula.large", state), buttons(actions, "open"), tag("p", t("room.about")))
    with guarded("sharing"):
        _sharing()


def _sharing() -> None:
    actions: Actions = {}
    words = t("room.nothing_to_share")
    if shared := ROOM.shared:
        actions, words = {"unshare": partial(ROOM.share, None)}, t("room.shared", name=shared.name)
    elif upload := current_visitor().reviews.result:
        trained = sources.trained("upload")
        model = SharedModel(upload.name, TrainedModel(trained.insight, None, None, trained.size))
        actions, words = {"share": partial(ROOM.share, model)}, t("room.can_share", name=upload.name)
    offer("sharing", actions, tag("p", words), buttons(actions))
