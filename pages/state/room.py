"""The live room: who is in it, what the lecturer shows, and the answers. There is one, and it is in memory.

Every activity is a `Round`: it is asked by being on the lecturer's screen, collects answers, and is revealed.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec

from logit_core import InputError
from pages.state.models import TrainedModel
from pages.state.setting import Answer, Value
from pages.state.visitor import current_tab, find_tab, is_presenter

Arguments = ParamSpec("Arguments")

MOST_MEMBERS = 500
LONGEST_NICKNAME, LONGEST_SENTENCE = 20, 200
MOST_ANSWERS, IN_SECONDS = 10, 10  # of one student

_RELOAD_SECONDS = 3
_serials = count(1)


@dataclass(eq=False)
class Text:
    """What a student typed. A change makes a new one, so an approval covers just these words."""

    words: str
    serial: int = field(default_factory=lambda: next(_serials))
    status: str = "waiting"  # or "approved", or "refused"

    @classmethod
    def typed(cls, typed: str | None, limit: int, earlier: "Text | None") -> "Text":
        words = " ".join((typed or "").encode(errors="replace").decode().split())
        if not words:
            raise InputError("empty_answer")
        if len(words) > limit:
            raise InputError("long_answer", found=len(words), limit=limit)
        return earlier if earlier and earlier.words == words else cls(words)

    @property
    def is_approved(self) -> bool:
        return self.status == "approved"


@dataclass(frozen=True)
class Sentence:
    text: Text
    label: int


@dataclass(frozen=True)
class Marks:
    right: int
    out_of: int
    tries: int


@dataclass(eq=False)
class Member:
    """A student's browser. Unlike a visitor, it is not forgotten while the phone sleeps."""

    number: int
    nickname: Text | None = None
    drafts: dict[str, Any] = field(default_factory=dict)
    exercises: dict[str, Marks] = field(default_factory=dict)
    answered_at: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_ANSWERS))


@dataclass(frozen=True)
class Draft(Answer[Value]):
    """What a student has entered, whether or not it was sent."""

    member: Member

    def get(self) -> Value:
        return self.member.drafts.get(self.name, self.default)

    def set(self, value: Value) -> None:
        self.member.drafts[self.name] = value


@dataclass(eq=False)
class Round:
    name: str
    question: Any = None  # whatever the answers depend on, such as the exam table
    by_member: dict[Member, Any] = field(default_factory=dict)
    is_revealed: bool = False
    cleared: "Round | None" = None  # the one before, so that clearing can be undone

    @property
    def answers(self) -> dict[Member, Any]:
        """A copy, since more may arrive while they are drawn."""
        return dict(self.by_member)


@dataclass(frozen=True)
class View:
    """The lecturer's screen."""

    place: int = 0  # among the lesson's slides
    settings: dict[str, Any] = field(default_factory=dict)
    answers: dict[str, Any] = field(default_factory=dict)  # the lecturer's own, to exercises
    shows_own_file: bool = False
    is_activity: bool = False


@dataclass(frozen=True)
class SharedModel:
    name: str
    trained: TrainedModel


def require_presenter() -> None:
    if not is_presenter():
        raise InputError("not_presenter")


def _presenters(
    act: Callable[Concatenate["Room", Arguments], None],
) -> Callable[Concatenate["Room", Arguments], None]:
    """Only the presenter may do it, and then every screen is drawn again."""

    @wraps(act)
    def checked(room: "Room", /, *arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        require_presenter()
        with room.lock:
            act(room, *arguments, **options)
            room.changes += 1

    return checked


@dataclass(eq=False)
class Room:
    is_open: bool = False
    view: View = field(default_factory=View)
    leader: str = ""  # the token of the tab that it comes from
    shared: SharedModel | None = None
    members: dict[str, Member] = field(default_factory=dict)  # by seat
    rounds: dict[str, Round] = field(default_factory=dict)
    changes: int = 0  # counts the presenter's actions, which every screen watches
    arrivals: int = 0  # counts the students', which only the presenter's screens watch
    lock: threading.Lock = field(default_factory=threading.Lock)

    def round(self, name: str) -> Round:
        return self.rounds.setdefault(name, Round(name))

    @property
    def is_led(self) -> bool:
        """Not once that tab has closed, or gone to the desk."""
        tab = find_tab(self.leader)
        return bool(
            tab and tab.last_led and (tab.sockets or time.monotonic() - tab.seen_at < _RELOAD_SECONDS)
        )

    @property
    def is_asking(self) -> bool:
        return self.is_open and self.view.is_activity

    def texts(self) -> list[tuple[Member, Text]]:
        """All that needs approval, oldest first."""
        found = [(member, member.nickname) for member in list(self.members.values()) if member.nickname]
        for each in list(self.rounds.values()):
            found += [(member, it.text) for member, it in each.answers.items() if isinstance(it, Sentence)]
        return sorted(found, key=lambda pair: pair[1].serial)

    # What a student does

    def join(self) -> Member:
        seat = current_tab().seat
        with self.lock:
            if seat not in self.members:
                if len(self.members) >= MOST_MEMBERS:
                    raise InputError("room_crowded", limit=MOST_MEMBERS)
                self.members[seat] = Member(len(self.members) + 1)
                self.arrivals += 1
            return self.members[seat]

    def answer(self, asked: Round, member: Member, value: object, question: object = None) -> None:
        """The first answer fixes the `question`."""
        with self.lock:
            if asked.is_revealed or asked is not self.round(asked.name):
                raise InputError("too_late")
            self._admit(member)
            asked.question = asked.question or question
            asked.by_member[member] = value
            self.arrivals += 1

    def rename(self, member: Member, typed: str | None) -> None:
        with self.lock:
            nickname = Text.typed(typed, LONGEST_NICKNAME, member.nickname)
            self._admit(member)
            member.nickname = nickname
            self.arrivals += 1

    def note_exercise(self, name: str, right: int, out_of: int) -> None:
        """Only of those who have joined, and so were told."""
        if self.is_open and (member := self.members.get(current_tab().seat)):
            earlier = member.exercises.get(name)
            member.exercises[name] = Marks(right, out_of, earlier.tries + 1 if earlier else 1)

    def _admit(self, member: Member) -> None:
        if not self.is_open:
            raise InputError("too_late")
        times, now = member.answered_at, time.monotonic()
        if len(times) == MOST_ANSWERS and now - times[0] < IN_SECONDS:
            raise InputError("too_fast")
        times.append(now)

    # What the presenter does

    @_presenters
    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open

    @_presenters
    def show(self, view: View) -> None:
        self.view, self.leader = view, current_tab().token

    @_presenters
    def ask(self, asked: Round, question: object) -> None:
        asked.question = asked.question or question

    @_presenters
    def set_revealed(self, asked: Round, is_revealed: bool) -> None:
        asked.is_revealed = is_revealed

    @_presenters
    def clear(self, asked: Round) -> None:
        kept = asked if asked.by_member else asked.cleared
        asked.cleared = None
        self.rounds[asked.name] = Round(asked.name, cleared=kept)

    @_presenters
    def restore(self, asked: Round) -> None:
        if asked.cleared and not asked.by_member and asked is self.round(asked.name):
            self.rounds[asked.name] = asked.cleared

    @_presenters
    def judge(self, texts: Iterable[Text], status: str) -> None:
        for text in texts:
            text.status = status

    @_presenters
    def share(self, model: SharedModel | None) -> None:
        self.shared = model


ROOM = Room()
