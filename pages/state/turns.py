"""Whose job runs next. The presenter has a lane of their own. Students share two, and take turns."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol


@dataclass(eq=False)
class Asker:
    served_at: float = 0.0
    is_being_served: bool = False


class Task(Protocol):
    asker: Asker

    def run(self) -> None: ...


PRESENTER, BACKGROUND = Asker(), Asker()
current_asker = ContextVar("asker", default=PRESENTER)


def _give_way() -> None:
    """Pages come first. Only Linux has a priority for each thread, which the threads it starts inherit."""
    if sys.platform == "linux":
        os.nice(19)


# Few lanes, so that the jobs' memory peaks do not add up.
_presenters_lane = ThreadPoolExecutor(1, "presenter", _give_way)
_students_lanes = ThreadPoolExecutor(2, "students", _give_way)
_waiting: list[Task] = []
is_closed = threading.Event()
_lock, _one_student = threading.Lock(), threading.RLock()


def join(task: Task) -> None:
    with _lock:
        _waiting.append(task)
    _wake(task.asker)


def leave(task: Task) -> None:
    with _lock:
        if task in _waiting:
            _waiting.remove(task)


def hand_to(task: Task, asker: Asker) -> None:
    """Several may want one job. It waits as the presenter's, or else as the first student's."""
    if task.asker is not asker and (asker is PRESENTER or task.asker is BACKGROUND):
        task.asker = asker
        _wake(asker)


def ahead_of(task: Task) -> int:
    """How many others have their turn before it."""
    with _lock:
        lane = _in_order(task.asker is PRESENTER)
    return len({other.asker for other in lane[: [*lane, task].index(task)]} - {task.asker})


def in_turn() -> AbstractContextManager[object]:
    """For a page's own work of a tenth of a second. Sixty at once would starve the presenter's page."""
    return nullcontext() if current_asker.get() is PRESENTER else _one_student


def close() -> None:
    """The server is stopping. A job that is running may fail, for want of the threads that it uses."""
    is_closed.set()
    with _lock:
        _waiting.clear()


def _wake(asker: Asker) -> None:
    is_presenters = asker is PRESENTER
    (_presenters_lane if is_presenters else _students_lanes).submit(_serve, is_presenters)


def _in_order(is_presenters: bool) -> list[Task]:
    """Whoever was served longest ago comes first."""
    lane = [task for task in _waiting if (task.asker is PRESENTER) == is_presenters]
    return sorted(lane, key=lambda task: task.asker.served_at)


def _serve(is_presenters: bool) -> None:
    while True:
        with _lock:
            task = next((task for task in _in_order(is_presenters) if not task.asker.is_being_served), None)
            if task is None:
                return
            _waiting.remove(task)
            asker = task.asker
            asker.served_at, asker.is_being_served = time.monotonic(), True
        current_asker.set(asker)  # what the job asks for in turn is this asker's too
        task.run()
        asker.is_being_served = False
