"""How much memory things take, and giving back what is no longer used."""

import ctypes
import platform
import sys
from collections.abc import Iterable
from dataclasses import is_dataclass

import numpy as np
import pandas as pd
import pyarrow as pa


def size_of(thing: object, apart_from: Iterable[object] = ()) -> int:
    """In bytes, with all that it holds. What is held twice counts once."""
    seen, left, total = set(map(id, apart_from)), [thing], 0
    while left:
        thing = left.pop()
        if id(thing) not in seen:
            seen.add(id(thing))
            if isinstance(thing, str):  # nearly all are, and the other tests are slow
                total += sys.getsizeof(thing)
            else:
                total += _own_size(thing)
                left += _parts(thing)
    return total


def give_back() -> None:
    """Arrow's allocator, and Linux's, keep freed memory for themselves until they are asked."""
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _own_size(thing: object) -> int:
    if isinstance(thing, np.ndarray):
        return 0 if isinstance(thing.base, np.ndarray) else thing.nbytes
    if isinstance(thing, pa.Array | pd.Series):
        return int(thing.nbytes)
    return sys.getsizeof(thing)


def _parts(thing: object) -> Iterable[object]:
    if isinstance(thing, np.ndarray):
        return [thing.base] if isinstance(thing.base, np.ndarray) else []
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    if isinstance(thing, list | tuple | set | frozenset):
        return thing
    if type(thing).__module__.startswith("logit_core") or is_dataclass(thing):
        return list(vars(thing).values())
    return []
