"""A recording plays in the browser. The lecturer's reports its frame, so that the room can follow."""

from collections.abc import Callable

from pages.state.room import ROOM
from pages.state.setting import Answer
from pages.state.visitor import Json, is_presenter

_SHOWN = Answer[tuple[int, int] | None]("frame", None)  # which recording, and which of its frames


def in_step(player: Json) -> Json:
    shown = _SHOWN.get()
    frame = shown[1] if shown and shown[0] == player["run"] else 0
    if is_presenter():
        return player | {"leads": frame} if ROOM.is_open else player
    # A student has the lecturer's answers only in a picture of the lecturer's screen.
    return player | {"follows": frame} if shown else player


def noting_frames(on_other: Callable[[Json], None] | None) -> Callable[[Json], None]:
    def on_event(event: Json) -> None:
        if event.get("type") == "frame":
            _SHOWN.set((int(event["run"]), int(event["frame"])))
        elif on_other:
            on_other(event)

    return on_event
