"""Each kind of activity is a module with the same three jobs."""

from typing import Protocol

from pages import lesson
from pages.room import curve, data, fool, polls
from pages.state.room import ROOM, Member, Round


class Activity(Protocol):
    def on_projector(self, asked: Round) -> None: ...

    def on_phone(self, asked: Round, member: Member) -> None: ...

    def cells(self, asked: Round, member: Member) -> dict[str, object]:
        """A student's answer, by the title of its column in the CSV file."""


_KINDS: dict[str, Activity] = {"curve": curve, "poll": polls, "data": data, "fool": fool}


def kind_of(step: str) -> str:
    return step.partition("_")[0]


def activity_of(step: str) -> tuple[Activity, Round] | None:
    kind = kind_of(step)
    if kind not in _KINDS:
        return None
    return _KINDS[kind], ROOM.round(step if kind == "poll" else kind)


def all_activities() -> list[tuple[Activity, Round]]:
    """Each once, though two steps may show it."""
    found = (activity_of(step.name) for step in lesson.ROOM.steps)
    return list(dict.fromkeys(each for each in found if each))
