"""Approving what students typed. This is the one screen that shows it unapproved."""

from functools import partial

from logit_core.drawing.markup import note, tag
from pages import lesson
from pages.room.activities import activity_of
from pages.room.parts import buttons, offer
from pages.room.rounds import round_bar
from pages.state.room import ROOM
from pages.state.visitor import current_tab
from pages.ui.components import instant, show
from pages.ui.words import t


@instant
def desk() -> None:
    if lesson.is_presenting():
        show("texts", note(t("room.desk.presenting"), "warning"))
    elif not current_tab().is_private:
        actions = {"private": partial(_set_private, True)}
        offer("texts", actions, note(t("room.desk.careful"), "warning"), buttons(actions))
    else:
        shown = lesson.SLIDES[ROOM.view.place]
        if shown.page == lesson.ROOM.name and (found := activity_of(shown.step.name)):
            round_bar(found[1])
        _texts()
        actions = {"public": partial(_set_private, False)}
        offer("leave-desk", actions, buttons(actions))


def _set_private(is_private: bool) -> None:
    current_tab().is_private = is_private


def _texts() -> None:
    """Each button names its texts, so one that arrives just before the press is not approved unread."""
    texts = sorted(ROOM.texts(), key=lambda pair: pair[1].status != "waiting")
    rows = []
    for member, text in texts:
        kind = t("room.desk.nickname" if text is member.nickname else "room.fool.sentence")
        about = f"{t('room.student', number=member.number)} · {kind} · {t(f'room.status.{text.status}')}"
        verdicts = (
            tag("button", t(f"room.desk.{status}"), data_pick=f"{status} {text.serial}")
            for status in ("approved", "refused")
            if status != text.status
        )
        words = tag("p", tag("bdi", text.words), tag("small", about))
        rows.append(
            tag(f"li.{text.status}", words, tag("div.row.room-buttons", verdicts), data_key=text.serial)
        )
    waiting = " ".join(str(text.serial) for _, text in texts if text.status == "waiting")
    every = tag(
        "button", t("room.desk.all"), data_pick=f"approved {waiting}", disabled=None if waiting else ""
    )
    listing = tag("ul.texts", rows) if rows else note(t("room.desk.empty"))
    show("texts", tag("div.row.room-buttons", every), listing, on_pick=_judge)


def _judge(pick: str) -> None:
    status, *serials = pick.split()
    texts = [text for _, text in ROOM.texts() if str(text.serial) in serials]
    ROOM.judge(texts, "approved" if status == "approved" else "refused")
