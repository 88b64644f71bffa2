"""Slow work runs in one queue, a job at a time, so that memory peaks do not add up. No page waits for it."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, Literal, TypeVar

from logit_core import InputError
from logit_core.text.training import Progress

Result = TypeVar("Result")

# "now" is for quick work, which should not wait behind someone's training.
Turn = Literal["now", "queued", "while_wanted"]

STAGES = ("reading", "tokenising", "counting", "choosing", "testing", "fitting")
_PATIENCE = 3.0  # seconds; a job that nobody has asked about for this long loses its turn
_PASSING = ("room_full", "out_of_memory", "unexpected")  # failures that are no fault of the input


def _give_way() -> None:
    """Pages come first. Only Linux has a priority for each thread, which the threads it starts inherit."""
    if sys.platform == "linux":
        os.nice(19)


_worker = ThreadPoolExecutor(1, "jobs", _give_way)
_unfinished: list["Job[Any]"] = []


def as_shown(error: Exception) -> InputError:
    """Any error as one that can be shown. It has no traceback, which would keep the data alive."""
    if isinstance(error, InputError):
        return InputError(error.code, **error.details)
    if isinstance(error, MemoryError):
        return InputError("out_of_memory")
    logging.getLogger("logit_explorer").error("Unexpected error", exc_info=error)
    return InputError("unexpected", error=f"{type(error).__name__}: {error}"[:200])


class Job(Generic[Result]):
    def __init__(self, work: Callable[[Progress], Result], turn: Turn) -> None:
        self.stage: str | None = None
        self.result: Result | None = None
        self.error: InputError | None = None
        self._turn, self._wanted_at, self._ended_at = turn, time.monotonic(), 0.0
        self._work: Callable[[Progress], Result] | None = work
        _unfinished.append(self)
        if turn == "now":
            self._run()
        else:
            _worker.submit(self._run)

    @property
    def is_done(self) -> bool:
        return self._ended_at > 0

    @property
    def ahead(self) -> int:
        return [*_unfinished, self].index(self)

    @property
    def deserves_another_try(self) -> bool:
        """It lost its turn; or it had a passing failure, long enough ago for that to have been shown."""
        if self.is_done and self.error and self.error.code in _PASSING:
            return time.monotonic() - self._ended_at > _PATIENCE
        return self.is_done and self.stage is None

    def keep_turn(self) -> None:
        self._wanted_at = time.monotonic()

    def cancel(self) -> bool:
        """Unless it has begun, it never will, and what it holds is let go at once. False if too late."""
        self._work = None
        return self.stage is None

    def _run(self) -> None:
        work, self._work = self._work, None
        is_forgotten = self._turn == "while_wanted" and time.monotonic() - self._wanted_at > _PATIENCE
        if work and not is_forgotten:
            self.stage = STAGES[0]
            try:
                self.result = work(lambda stage: setattr(self, "stage", stage))
            except Exception as error:
                self.error = as_shown(error)
        self._ended_at = time.monotonic()
        _unfinished.remove(self)


class Pending(Exception):
    """Raised in place of a result that is not ready. The page shows the job's progress there."""

    def __init__(self, job: Job[Any]) -> None:
        self.job = job


class JobCache(Generic[Result]):
    """The latest results of some slow work, each made once however many ask for it."""

    def __init__(self, most_kept: int) -> None:
        self._most_kept, self._lock = most_kept, threading.Lock()
        self._jobs: dict[Hashable, Job[Result]] = {}

    @property
    def results(self) -> list[Result]:
        return [job.result for job in list(self._jobs.values()) if job.result is not None]

    def get(self, key: Hashable, work: Callable[[Progress], Result], turn: Turn = "while_wanted") -> Result:
        job = self.start(key, work, turn)
        if job.error:
            raise as_shown(job.error)
        if job.result is None:
            raise Pending(job)
        return job.result

    def start(self, key: Hashable, work: Callable[[Progress], Result], turn: Turn) -> Job[Result]:
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or job.deserves_another_try:
                job = Job(work, turn)
            finished = [other for other, its_job in self._jobs.items() if its_job.is_done]
            for oldest in finished[: -self._most_kept]:
                del self._jobs[oldest]
            self._jobs[key] = job
            return job


def is_idle() -> bool:
    return not _unfinished


def cancel_waiting() -> None:
    _worker.shutdown(wait=False, cancel_futures=True)
