"""The live room: the presenter's side, or a student's."""

from pages.room.lectern import lectern
from pages.room.phone import phone
from pages.state.room import ROOM
from pages.state.visitor import current_tab, is_presenter
from pages.ui.components import watch

if is_presenter():
    watch(lambda: (ROOM.changes, ROOM.arrivals, ROOM.is_led))
    current_tab().screen.is_eager = True
    lectern()
else:
    watch(lambda: ROOM.changes)
    phone()
