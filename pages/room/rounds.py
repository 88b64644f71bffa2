"""How many have answered, and the presenter's buttons for a round."""

from collections.abc import Callable
from functools import partial

from logit_core.drawing.markup import tag
from pages.room.parts import buttons, offer
from pages.state.room import ROOM, Round
from pages.ui.words import t

_SHOWN_AS_THEY_COME = ("data", "fool")


def round_bar(asked: Round) -> None:
    actions: dict[str, Callable[[], None]] = {}
    if not ROOM.is_open:
        actions["open"] = partial(ROOM.set_open, True)
    elif asked.is_revealed:
        actions["reopen"] = partial(ROOM.set_revealed, asked, False)
    elif asked.by_member:
        name = "stop" if asked.name in _SHOWN_AS_THEY_COME else "reveal"
        actions[name] = partial(ROOM.set_revealed, asked, True)
    if asked.by_member or asked.question:
        actions["clear"] = partial(ROOM.clear, asked)
    if asked.cleared and not asked.by_member:
        actions["restore"] = partial(ROOM.restore, asked)

    count = tag("b", t("room.answered", count=len(asked.by_member), members=len(ROOM.members)))
    waiting = sum(text.status == "waiting" for _, text in ROOM.texts())
    queue = tag("span", t("room.waiting", count=waiting)) if waiting else None
    offer("round", actions, tag("div.row.round", count, queue, buttons(actions, "reveal")))
