"""An upload box's files. Nothing replaces the last good one until it has worked."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, TypeVar
from uuid import uuid4

from logit_core import InputError, Table
from logit_core.tables.columns import Guess
from logit_core.tables.labels import LabelValues
from logit_core.text.training import Progress
from pages.state.jobs import Job

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class File:
    name: str
    data: bytes
    id: str = field(default_factory=lambda: uuid4().hex)
    members: tuple[str, ...] = ()  # the names of several files that were dropped together

    @property
    def parts(self) -> tuple[str, ...]:
        return self.members or (self.name,)

    @property
    def size(self) -> int:
        return len(self.data)

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.data).digest()


@dataclass(frozen=True)
class Layout:
    encoding: str | None = None
    sheet: str | None = None
    header: bool | None = None


@dataclass(frozen=True)
class Choices:
    """What the visitor has said about a file. None means: work it out."""

    layout: Layout = field(default_factory=Layout)
    text: str | None = None
    label: str | None = None
    positive: tuple[str, ...] | None = None
    negative: tuple[str, ...] | None = None
    classes: str = "auto"
    balanced: bool | None = None
    sampled: bool = True


@dataclass(frozen=True, eq=False)
class Attempt(Generic[Result]):
    """One try at a file, as far as it has got."""

    file: File
    choices: Choices
    table: Table | None = None
    read_as: Layout | None = None  # the layout that gave `table`
    guess: Guess | None = None  # of its text and label columns
    usable: LabelValues | None = None  # the labels of the rows that have a text
    result: Result | None = None
    error: InputError | None = None

    @property
    def is_open(self) -> bool:
        """Is there anything to choose? Without a table, there may still be the encoding."""
        is_undecoded = self.error is not None and self.error.code in ("which_encoding", "wrong_encoding")
        return self.table is not None or is_undecoded


class Slot(Generic[Result]):
    def __init__(self) -> None:
        self._jobs: dict[Job[Attempt[Result]], Attempt[Result]] = {}  # each with what it was asked to try

    @property
    def attempts(self) -> list[Attempt[Result]]:
        return [job.result or replace(asked, error=job.error) for job, asked in list(self._jobs.items())]

    @property
    def latest(self) -> Attempt[Result] | None:
        return self._last(lambda attempt: True)

    @property
    def good(self) -> Attempt[Result] | None:
        return self._last(lambda attempt: attempt.result is not None)

    @property
    def result(self) -> Result | None:
        return good.result if (good := self.good) else None

    @property
    def job(self) -> Job[Attempt[Result]] | None:
        """The first that is not finished."""
        return next((job for job in list(self._jobs) if not job.is_done), None)

    @property
    def open_files(self) -> list[Attempt[Result]]:
        """The latest word on the last open file, and on the file in use if that is another."""
        wanted = self._last(lambda attempt: attempt.is_open), self.good
        newest = {attempt.file: attempt for attempt in self.attempts}
        return [newest[file] for file in dict.fromkeys(each.file for each in wanted if each and each.is_open)]

    @property
    def held(self) -> set[object]:
        """Each has its `size` in bytes, but for those that take next to none."""
        return {thing for each in self.attempts for thing in (each.file, each.table, each.result)}

    def start(self, asked: Attempt[Result], work: Callable[[Progress], Attempt[Result]]) -> None:
        for job, earlier in list(self._jobs.items()):
            if earlier.file is asked.file and job.cancel():
                self._jobs.pop(job, None)
        self._jobs[Job(work, "queued")] = asked

    def discard(self, file: File | None = None) -> None:
        """One file, or all."""
        for job, asked in list(self._jobs.items()):
            if file in (asked.file, None):
                job.cancel()
                self._jobs.pop(job, None)

    def tidy(self) -> None:
        """Let go of the attempts that later ones have replaced."""
        finished = [job for job in list(self._jobs)[:-1] if job.is_done]
        needed = [self.good, *self.open_files]
        for job in finished:
            if job.result not in needed:
                self._jobs.pop(job, None)

    def _last(self, matches: Callable[[Attempt[Result]], bool]) -> Attempt[Result] | None:
        return next(filter(matches, reversed(self.attempts)), None)
