"""Get a file's bytes, within the size limit, and write them safely."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from logit_core.errors import InputError

MEGABYTE = 1024 * 1024
MAX_BYTES = 400 * MEGABYTE

Source = str | os.PathLike[str] | bytes | BinaryIO


def read_bytes(source: Source, max_bytes: int = MAX_BYTES) -> bytes:
    if isinstance(source, str | os.PathLike):
        with reporting_access(source), Path(source).open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size, max_bytes)
            return read_bytes(file, max_bytes)
    data = source if isinstance(source, bytes) else source.read(max_bytes + 1)
    check_size(len(data), max_bytes)
    return data


def write_safely(path: str | os.PathLike[str], parts: Iterable[bytes]) -> None:
    """Under another name first, so that a full disk leaves an existing file as it was."""
    with reporting_access(path):
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
            _write(Path(path), parts)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{uuid4().hex}.tmp")
        try:
            _write(draft, parts)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _write(path: Path, parts: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(parts)


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise InputError("too_big", megabytes=max_bytes // MEGABYTE)


@contextmanager
def reporting_access(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("file_access", path=os.fspath(path), reason=error.strerror) from error
