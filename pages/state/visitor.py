"""A visitor is a browser, known by its cookie. Its work is here, in memory, and shared by its tabs."""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from logit_core.drawing.words import speaking
from pages.state.history import History
from pages.state.slot import Slot
from pages.state.tried import Tried
from pages.state.turns import PRESENTER, Asker, current_asker

if TYPE_CHECKING:
    from pages.state.uploads import OwnTable, SecondFile, Upload

COOKIE = "logit_visitor"
SEAT_COOKIE = "logit_seat"  # outlasts a closed browser, and so leads to no upload
LANGUAGE_SETTING = "lang"

Json = dict[str, Any]


@dataclass(eq=False)
class Visitor:
    asker: Asker = PRESENTER  # whose turn its jobs take
    reviews: Slot[Upload] = field(default_factory=Slot)
    table: Slot[OwnTable] = field(default_factory=Slot)
    test: Slot[SecondFile] = field(default_factory=Slot)
    unlabelled: Slot[str] = field(default_factory=Slot)  # the result is the text column's name
    history: History = field(default_factory=History)
    tried: defaultdict[str, Tried] = field(default_factory=lambda: defaultdict(Tried))  # by the upload's name
    answers: dict[str, Any] = field(default_factory=dict)  # reached through the typed `Answer`

    @property
    def slots(self) -> dict[str, Slot[Any]]:
        return {
            "reviews": self.reviews,
            "table": self.table,
            "test": self.test,
            "unlabelled": self.unlabelled,
        }


@dataclass
class Screen:
    """What the last run of the page's script left behind for the socket."""

    parts: list[tuple[Callable[[], None], list[str]]] = field(default_factory=list)  # with their components
    downloads: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    is_waiting: bool = False  # for a job
    is_eager: bool = False  # news is near, so the browser asks often
    watched: Callable[[], object] | None = None  # what others can change
    seen: object = None  # its value when the parts were drawn
    is_stale: bool = False  # the script has to run again


@dataclass(eq=False)
class Tab:
    """One view of a visitor's work. Its settings are its address, so two tabs can show two links."""

    token: str  # known only to that tab
    cookie: str
    visitor: Visitor
    locale: str
    seat: str  # its student, in the room
    page: str = ""  # empty until the first is drawn
    is_turning: bool = False  # the browser has yet to follow to that page
    left_at: dict[str, int] = field(default_factory=dict)  # by page: which of its slides a talk showed last
    settings: dict[str, Any] = field(default_factory=dict)  # reached through the typed `Setting`
    damaged: list[str] = field(default_factory=list)  # the parts of its link that could not be read
    held_span: float | None = None  # the x axis holds still during a drag
    last_led: object = None  # what a presenter's tab last offered the room to follow
    is_private: bool = False  # the presenter has said that this screen is not projected
    notice: str = ""  # why the last action was refused
    screen: Screen = field(default_factory=Screen)
    handlers: dict[str, Callable[[Any], None]] = field(default_factory=dict)  # by component or widget
    drawing: int = 0  # counts drawings, so that the browser can tell the newer of two
    heard: int = 0  # the number of the last event, so that none is applied twice
    has_run: bool = False  # its page has been drawn once, so its events can be handled
    sockets: int = 0
    seen_at: float = field(default_factory=time.monotonic)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def language(self) -> str:
        chosen = self.settings.get(LANGUAGE_SETTING, "auto")
        if chosen == "auto":
            return "zh" if self.locale.lower().startswith("zh") else "en"
        return chosen

    @contextmanager
    def active(self) -> Iterator[None]:
        """Makes this the current tab. One thread at a time, so that a picture never mixes two states."""
        with self._lock, speaking(self.language):
            before, self.seen_at = _current.set(self), time.monotonic()
            asker_before = current_asker.set(self.visitor.asker)
            try:
                yield
            finally:
                current_asker.reset(asker_before)
                _current.reset(before)


_current: ContextVar[Tab] = ContextVar("tab")
_tabs: dict[str, Tab] = {}
_opening = threading.Lock()


def current_tab() -> Tab:
    return _current.get()


def current_visitor() -> Visitor:
    return current_tab().visitor


def is_presenter() -> bool:
    return current_visitor().asker is PRESENTER


def find_tab(token: str) -> Tab | None:
    return _tabs.get(token)


def open_tab(token: str, cookie: str, locale: str, is_presenter: bool = True, seat: str = "") -> Tab:
    with _opening:
        siblings = [tab for tab in all_tabs() if tab.cookie == cookie]
        visitor = siblings[0].visitor if siblings else Visitor(Asker())
        if is_presenter:
            visitor.asker = PRESENTER
        _tabs[token] = Tab(token, cookie, visitor, locale, seat or cookie)
        return _tabs[token]


def all_tabs() -> list[Tab]:
    return list(_tabs.values())


def all_visitors() -> set[Visitor]:
    return {tab.visitor for tab in all_tabs()}


def expire_visitors(seconds: float) -> bool:
    """Forget tabs that have been gone so long. A visitor goes with their last. Did any files go too?"""
    before = all_visitors()
    for tab in all_tabs():
        if not tab.sockets and time.monotonic() - tab.seen_at > seconds:
            del _tabs[tab.token]
    return any(slot.latest for visitor in before - all_visitors() for slot in visitor.slots.values())
