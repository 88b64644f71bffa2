"""Slow work, and the latest of its results. No page waits for it; turns.py says when it runs."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar
from weakref import WeakSet

from logit_core import InputError
from logit_core.text.training import Progress, no_progress
from pages.state import turns
from pages.state.memory import size_of

Result = TypeVar("Result")
Work = Callable[[Progress], Result]

# "now" runs in the caller's thread. It is for quick work, and for work inside another job.
Turn = Literal["now", "queued", "while_wanted"]

STAGES = ("reading", "tokenising", "counting", "choosing", "testing", "fitting")
_PATIENCE = 5.0  # seconds; a job that nobody has asked about for this long loses its turn
_PASSING = ("room_full", "out_of_memory", "unexpected")  # failures that are no fault of the input

_unfinished: set["Job[Any]"] = set()
_caches: WeakSet["JobCache[Any]"] = WeakSet()
_listing = threading.Lock()


def as_shown(error: Exception) -> InputError:
    """Any error as one that can be shown. It has no traceback, which would keep the data alive."""
    if isinstance(error, InputError):
        return InputError(error.code, **error.details)
    if isinstance(error, MemoryError):
        return InputError("out_of_memory")
    if not turns.is_closed.is_set():
        logging.getLogger("logit_explorer").error("Unexpected error", exc_info=error)
    return InputError("unexpected", error=f"{type(error).__name__}: {error}"[:200])


class Job(Generic[Result]):
    def __init__(self, work: Work[Result], turn: Turn) -> None:
        self.stage: str | None = None
        self.result: Result | None = None
        self.error: InputError | None = None
        self.asker, self.wanted_at = turns.current_asker.get(), time.monotonic()
        self._work: Work[Result] | None = work
        self._turn, self._ended_at, self._running = turn, 0.0, threading.Lock()
        _unfinished.add(self)
        if turn != "now":
            turns.join(self)

    @property
    def is_done(self) -> bool:
        return self._ended_at > 0

    @property
    def deserves_another_try(self) -> bool:
        """It lost its turn; or it had a passing failure, long enough ago for that to have been shown."""
        if self.is_done and self.error and self.error.code in _PASSING:
            return time.monotonic() - self._ended_at > _PATIENCE
        return self.is_done and self.stage is None

    def keep_turn(self) -> None:
        self.wanted_at = time.monotonic()
        if not self.is_done:
            turns.hand_to(self, turns.current_asker.get())

    def cancel(self) -> bool:
        """Unless it has begun, it never will, and what it holds is let go at once. False if too late."""
        self._work = None
        return self.stage is None

    def run(self, progress: Progress = no_progress) -> None:
        """Returns when it is done, in this thread or in another that began first."""

        def begin(stage: str) -> None:
            self.stage = stage
            progress(stage)

        turns.leave(self)
        with self._running:
            work, self._work = self._work, None
            is_forgotten = self._turn == "while_wanted" and time.monotonic() - self.wanted_at > _PATIENCE
            if work and not is_forgotten:
                self.stage = STAGES[0]
                try:
                    self.result = work(begin)
                except Exception as error:
                    self.error = as_shown(error)
            self._ended_at = self._ended_at or time.monotonic()
            _unfinished.discard(self)


class Pending(Exception):
    """Raised in place of a result that is not ready. The page shows the job's progress there."""

    def __init__(self, job: Job[Any]) -> None:
        self.job = job


class JobCache(Generic[Result]):
    """The latest results of some slow work, each made once however many ask for it. Any may be dropped."""

    def __init__(self, most_kept: int) -> None:
        self._most_kept, self._lock = most_kept, threading.Lock()
        self._jobs: dict[Hashable, _CachedJob[Result]] = {}
        with _listing:
            _caches.add(self)

    def has(self, key: Hashable) -> bool:
        job = self._jobs.get(key)
        return job is not None and job.result is not None

    def get(
        self,
        key: Hashable,
        work: Work[Result],
        turn: Turn = "while_wanted",
        progress: Progress = no_progress,
        is_spare: bool = False,
    ) -> Result:
        """A result that is only ever asked for as a spare one is the first to go when memory is short."""
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or job.deserves_another_try:
                job = _CachedJob(work, turn)
            finished = [other for other, its_job in self._jobs.items() if its_job.is_done]
            for oldest in finished[: -self._most_kept]:
                del self._jobs[oldest]
            self._jobs[key] = job
        job.is_spare &= is_spare
        job.keep_turn()
        if turn == "now":
            job.run(progress)
        if job.error:
            raise as_shown(job.error)
        if job.result is None:
            raise Pending(job)
        return job.result

    def finished(self) -> dict[Hashable, "_CachedJob[Result]"]:
        with self._lock:
            return {key: job for key, job in self._jobs.items() if job.result is not None}

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)


class _CachedJob(Job[Result]):
    is_spare = True

    @cached_property
    def size(self) -> int:
        return getattr(self.result, "size", None) or size_of(self.result)


def drop_results_above(limit: int) -> None:
    """Of all caches, until they take no more bytes than this. Whoever asks again has it made again."""
    with _listing:
        caches = list(_caches)
    held = [(job, cache, key) for cache in caches for key, job in cache.finished().items()]
    total = sum(job.size for job, _, _ in held)
    for job, cache, key in sorted(held, key=lambda entry: (not entry[0].is_spare, entry[0].wanted_at)):
        if total <= limit:
            return
        cache.drop(key)
        total -= job.size


def is_idle() -> bool:
    return not _unfinished
