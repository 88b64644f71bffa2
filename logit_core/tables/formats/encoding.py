"""Bytes to UTF-8."""

import codecs
from dataclasses import dataclass

import chardet
import numpy as np
import pyarrow as pa

from logit_core.errors import InputError

DAMAGED = "\ufffd"  # stands for bytes that the encoding cannot read
ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1252", "cp1250", "cp1251", "cp1254", "cp932", "cp949")
_ALSO_SAVED = "ascii utf-8-sig utf-16-le utf-16-be utf-32 euc-jp koi8-r cp874 cp1253 cp1255 cp1256 cp1257"
_LEAST_CONFIDENCE = 0.005
_SAMPLE = 50_000
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Text:
    utf8: bytes
    encoding: str
    is_damaged: bool


def decode(data: bytes, encoding: str | None, parts: list[bytes] | None = None) -> Text:
    """A few bad bytes are marked, and more are a question. `parts` are files that `data` is made of."""
    chosen = encoding or _detect(data)
    try:
        if not parts and _is_already_utf8(data, codecs.lookup(chosen).name):
            return Text(data.removeprefix(codecs.BOM_UTF8), chosen, False)
        text = "\0".join(part.decode(chosen, "replace").removeprefix("\ufeff") for part in parts or [data])
    except (LookupError, UnicodeError) as error:
        raise InputError("wrong_encoding", encoding=chosen) from error
    if DAMAGED in text:
        lines = text.replace("\0", "\n").splitlines()
        damaged = [line for line in lines if DAMAGED in line]
        are_few = len(damaged) <= max(1, len(lines) / 20) and len(damaged) < len(lines)
        # Unless someone has named it, the rest has to show that this is the encoding.
        is_shown = encoding or len(text) - len(text.encode("ascii", "ignore")) > 10 * text.count(DAMAGED)
        if not (are_few and is_shown) or text.count(DAMAGED) > max(3, len(text) / 100):
            if encoding:
                raise InputError("wrong_encoding", encoding=encoding)
            raise InputError("which_encoding", preview=damaged[0][:40])
    return Text(text.encode(errors="replace"), chosen, DAMAGED in text)


def preview(data: bytes, encoding: str) -> str:
    """A few characters that show whether the encoding is the right one."""
    text = _telling_part(data).decode(encoding, "replace")
    start = next((place for place, character in enumerate(text) if not character.isascii()), 0)
    return " ".join(text[max(0, start - 4) : start + 20].split())


def _detect(data: bytes) -> str:
    """A guess with next to no confidence counts for nothing. The bytes then have to be UTF-8 to be read."""
    known = (*ENCODINGS, *_ALSO_SAVED.split())
    guess = chardet.detect(_telling_part(data), include_encodings=known)
    if guess["encoding"] is None:
        raise InputError("not_a_table")
    return guess["encoding"] if guess["confidence"] >= _LEAST_CONFIDENCE else "utf-8"


def _telling_part(data: bytes) -> bytes:
    """From just before the first byte that is not plain ASCII. UTF-16 has zeros from the start."""
    chunk = next((at for at in range(0, len(data), _CHUNK) if not data[at : at + _CHUNK].isascii()), 0)
    first = chunk + int((np.frombuffer(data[chunk : chunk + _CHUNK] or b" ", np.uint8) > 127).argmax())
    start = 0 if b"\0" in data[:_SAMPLE] or len(data) < _SAMPLE else max(0, first - 20)
    return data[start : start + _SAMPLE]


def _is_already_utf8(data: bytes, encoding: str) -> bool:
    if encoding not in ("utf-8", "utf-8-sig"):
        return encoding == "ascii" and data.isascii()
    try:
        buffers = [None, pa.py_buffer(np.array([0, len(data)])), pa.py_buffer(data)]  # no copy
        pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True
