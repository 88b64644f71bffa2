"""Approving what students typed. This is the one screen that shows it unapproved."""

from functools import partial

from markupsafe import Markup

from logit_core.drawing.markup import note, tag
from pages import lesson
from pages.room.activities import activity_of
from pages.room.parts import buttons, offer
from pages.room.rounds import round_bar
from pages.state.room import ROOM, Member, Text
from pages.state.visitor import current_tab
from pages.ui.components import instant, show
from pages.ui.words import t

Listed = dict[Text, tuple[Member, str]]  # with who wrote it, and the key of what it is


def desk() -> None:
    _desk({})


@instant
def _desk(queue: Listed) -> None:
    if lesson.is_presenting():
        show("texts", note(t("room.desk.presenting"), "warning"))
    elif not current_tab().is_private:
        actions = {"private": partial(_set_private, True)}
        offer("texts", actions, note(t("room.desk.careful"), "warning"), buttons(actions))
    else:
        shown = lesson.SLIDES[ROOM.view.place]
        if shown.page == lesson.ROOM.name and (found := activity_of(shown.step.name)):
            round_bar(found[1])
        _texts(queue)
        actions = {"public": partial(_set_private, False)}
        offer("leave-desk", actions, buttons(actions))


def _set_private(is_private: bool) -> None:
    current_tab().is_private = is_private


def _texts(queue: Listed) -> None:
    """A row of the `queue` never moves or goes, or a second tap would approve the next one unread."""
    current = {
        text: (member, "room.desk.nickname" if text is member.nickname else "room.fool.sentence")
        for member, text in ROOM.texts()
    }
    waiting = [text for text in current if text.status == "waiting"]
    queue |= {text: current[text] for text in waiting}
    rows = [_row(text, *about, text in current) for text, about in queue.items()]
    earlier = [_row(text, *about, True) for text, about in current.items() if text not in queue]

    # It names its texts, so one that arrives just before the press is not among them.
    serials = " ".join(str(text.serial) for text in waiting)
    options = {"data_pick": f"approved {serials}", "data_once": "", "disabled": None if waiting else ""}
    show(
        "texts",
        tag("div.row.room-buttons", tag("button", t("room.desk.all"), **options)),
        tag("ul.texts", rows) if rows else note(t("room.desk.empty")),
        [tag("h3", t("room.desk.earlier")), tag("ul.texts", earlier)] if earlier else None,
        on_pick=_judge,
    )


def _row(text: Text, member: Member, kind: str, is_current: bool) -> Markup:
    status = text.status if is_current else "withdrawn"
    about = (
        tag("small", t("room.student", number=member.number), " · ", t(kind)),
        tag("small", t(f"room.status.{status}")),
    )
    verdicts = (
        tag(
            "button",
            t(f"room.desk.{verdict}"),
            data_pick=f"{verdict} {text.serial}",
            disabled="" if status in (verdict, "withdrawn") else None,
        )
        for verdict in ("approved", "refused")
    )
    content = tag("p", tag("bdi", text.words), about), tag("div.row.room-buttons", verdicts)
    return tag(f"li.{status}", content, data_key=text.serial)


def _judge(pick: str) -> None:
    status, *serials = pick.split()
    texts = [text for _, text in ROOM.texts() if str(text.serial) in serials]
    ROOM.judge(texts, "approved" if status == "approved" else "refused")
