"""Sixty visitors who ask for the same thing at the same moment have it made once."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def once(make: Callable[Arguments, Result], most_kept: int = 64) -> Callable[Arguments, Result]:
    """Like `lru_cache`, which would let them all begin before the first had finished."""
    cached: Any = lru_cache(most_kept)(make)
    locks: WeakValueDictionary[object, threading.Semaphore] = WeakValueDictionary()

    @wraps(make)
    def shared(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with locks.setdefault(arguments, threading.Semaphore()):
            return cached(*arguments, **options)

    return shared
