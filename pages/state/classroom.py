"""Sharing one computer. Class mode is on whenever the server listens beyond this machine."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from logit_core import InputError
from logit_core.files import MAX_BYTES, MEGABYTE
from pages.state.subprocesses import run_in_subprocess
from pages.state.visitor import all_tabs, all_visitors

Result = TypeVar("Result")

CLASS_UPLOAD_BYTES = 20 * MEGABYTE
CLASS_MEMORY_BYTES = 1500 * MEGABYTE  # for all visitors' files and models together
_QUICK_BYTES = 3 * MEGABYTE


def is_class_mode() -> bool:
    return st.get_option("server.address") not in ("127.0.0.1", "localhost", "::1")


def upload_limit() -> int:
    return CLASS_UPLOAD_BYTES if is_class_mode() else MAX_BYTES


def room_link() -> str | None:
    """None when the server listens on every address, since we cannot tell which one the room reaches."""
    address = st.get_option("server.address")
    if not is_class_mode() or address in (None, "", "0.0.0.0", "::"):
        return None
    return f"http://{address}:{st.get_option('server.port')}"


def check_room(size: int) -> None:
    """In class mode, refuse what would take all visitors together past the limit."""
    if is_class_mode():
        held = sum(slot.size for visitor in all_visitors() for slot in visitor.slots.values())
        if held + size > CLASS_MEMORY_BYTES:
            raise InputError("room_full")


def run_without_blocking_others(work: Callable[[], Result], size: int) -> Result:
    """Large work moves to another process while others are here. Starting one costs about a second."""
    present = {tab.visitor for tab in all_tabs() if tab.sockets}
    if size > _QUICK_BYTES and len(present) > 1:
        return run_in_subprocess(work)
    return work()
