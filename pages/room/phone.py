"""A student's side: the current activity, or a word on what the phone shows instead."""

from collections.abc import Callable
from functools import partial

from logit_core.drawing.markup import note, tag
from pages import lesson
from pages.room.activities import activity_of
from pages.room.parts import buttons, offer
from pages.state import settings
from pages.state.room import ROOM, Draft, Member
from pages.ui import controls
from pages.ui.components import instant, show
from pages.ui.words import t


@instant
def phone() -> None:
    slide = lesson.SLIDES[ROOM.view.place]
    ways: dict[str, Callable[[], None]] = {"explore": partial(_explore, slide)}
    if not ROOM.is_open:
        offer("ways", ways, note(t("room.not_open")), buttons(ways))
        return
    if ROOM.shared:
        ways["try_shared"] = _try_shared
    is_following = slide.page != lesson.ROOM.name
    member = ROOM.join()
    told = tag("p.origin", t("room.told", number=member.number))
    offer("ways", ways, buttons(ways), told, tag("p.small", t("room.following")) if is_following else None)
    if is_following:
        return
    if found := activity_of(slide.step.name):
        activity, asked = found
        activity.on_phone(asked, member)
    else:
        show("lobby", note(t("room.lobby"), "good"))
    _nickname(member)


def _nickname(member: Member) -> None:
    draft, nickname = Draft[str | None]("nickname", None, member), member.nickname
    controls.text_box(draft, t("room.nickname"), is_short=True)
    actions = {"rename": lambda: ROOM.rename(member, draft.get())}
    status = tag("p.small", f"{nickname.words} · ", t(f"room.status.{nickname.status}")) if nickname else None
    offer("rename", actions, buttons(actions), status)


def _explore(shown: lesson.Slide) -> None:
    """From where the lecturer has got to, since the next slide may answer a poll."""
    reached = lesson.SLIDES[: lesson.SLIDES.index(shown) + 1]
    slide = [lesson.TALK[0], *(each for each in reached if each.page != lesson.ROOM.name)][-1]
    lesson.go_to(slide)
    if ROOM.is_open and slide.page == "exercises" and (draw := settings.DRAWS.get(slide.step.name)):
        draw.set(ROOM.view.settings.get(draw.name, draw.default))  # the numbers on the projector


def _try_shared() -> None:
    settings.MODEL.set("shared")
    lesson.go_to(lesson.slides_of("sentence", "try")[-1])
