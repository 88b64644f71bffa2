"""What the room's screens share."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from logit_core.drawing.markup import tag
from pages.state.room import Member
from pages.ui.components import show
from pages.ui.words import t

Actions = Mapping[str, Callable[[], None]]  # by the key of the button's words, under [room.buttons]


def public_name(member: Member) -> str:
    nickname = member.nickname
    return nickname.words if nickname and nickname.is_approved else t("room.student", number=member.number)


def buttons(actions: Actions, primary: str | None = None) -> Markup:
    return tag(
        "div.row.room-buttons",
        (
            tag("button.primary" if name == primary else "button", t(f"room.buttons.{name}"), data_pick=name)
            for name in actions
        ),
    )


def offer(key: str, actions: Actions, *content: object) -> None:
    """HTML with buttons. A press that comes after its button has gone does nothing."""

    def press(name: str) -> None:
        if name in actions:
            actions[name]()

    show(key, content, on_pick=press)
