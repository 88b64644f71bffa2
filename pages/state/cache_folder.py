"""What is made from the built-in reviews is kept on disk, for the next start. Nothing of a visitor's is.

The files are pickles, which only this user can write, as with Python's own compiled files.
"""

import hashlib
import logging
import os
import pickle
import shutil
import sys
import threading
import zlib
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

import logit_core
from logit_core.files import write_safely
from logit_core.text.training import Progress
from pages.state.jobs import JobCache, Result, Work

_LIBRARIES = ("numpy", "scipy", "pandas", "pyarrow", "rjieba", "icu4py")
_EDITION = "models-"


class StoredResults(JobCache[Result]):
    """A cache whose `stored` keys outlast the server. Visitors can ask for too many to keep them all."""

    def __init__(self, name: str, most_kept: int, stored: Sequence[Hashable]) -> None:
        super().__init__(most_kept)
        self.stored, self._name, self._loading = stored, name, threading.Lock()

    def is_on_disk(self, key: Hashable) -> bool:
        return os.path.isfile(_file(f"{self._name} {key}"))  # noqa: PTH113  (unlike Path's, it never raises)

    def has(self, key: Hashable) -> bool:
        if not super().has(key) and key in self.stored:
            with self._loading:
                if not super().has(key) and (found := load(f"{self._name} {key}")):
                    self.drop(key)
                    super().get(key, lambda _: found, "now")
        return super().has(key)

    def get(self, key: Hashable, work: Work[Result], *others: Any, **options: Any) -> Result:
        def make_and_store(progress: Progress) -> Result:
            store(f"{self._name} {key}", result := work(progress))
            return result

        is_wanted_on_disk = not self.has(key) and key in self.stored
        return super().get(key, make_and_store if is_wanted_on_disk else work, *others, **options)


def load(name: str) -> Any:
    """None if it is missing or damaged."""
    with suppress(OSError):
        data = np.fromfile(_file(name), np.uint8).data  # three times as fast as read_bytes
        if data[4:] and data[:4] == _checksum(data[4:]):
            return pickle.loads(data[4:])
        _file(name).unlink()
    return None


def store(name: str, thing: object) -> None:
    """Without a folder to write to, the next start is only slower."""
    data = pickle.dumps(thing, protocol=5)
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_safely(_file(name), [_checksum(data), data])
    except (OSError, logit_core.InputError) as error:
        logging.getLogger("logit_explorer").warning("Not kept for the next start: %s", error)


def remove_other_editions() -> None:
    for folder in _folder().parent.glob(_EDITION + "[0-9a-f]" * 16):
        if folder != _folder():
            shutil.rmtree(folder, ignore_errors=True)


@cache
def _folder() -> Path:
    """Named after all that shapes its files. The data's own hashes are in the code."""
    edition = hashlib.sha256(repr((sys.version, *map(version, _LIBRARIES))).encode())
    for code in (Path(logit_core.__file__).parent, Path(__file__).parent):
        for file in sorted(code.rglob("*.py")):
            edition.update(file.read_bytes())
    home = os.environ.get("LOGIT_EXPLORER_CACHE") or user_cache_path("logit-explorer", appauthor=False)
    return Path(home) / (_EDITION + edition.hexdigest()[:16])


def _file(name: str) -> Path:
    return _folder() / hashlib.sha256(name.encode()).hexdigest()[:16]


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)
