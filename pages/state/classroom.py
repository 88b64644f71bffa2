"""Sharing one computer: class mode, its presenter, its link and its limits."""

import os
import secrets
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

import streamlit as st

from logit_core import InputError
from logit_core.files import MAX_BYTES, MEGABYTE
from pages.state import jobs
from pages.state.network import SWITCH, room_addresses
from pages.state.subprocesses import run_in_subprocess
from pages.state.visitor import all_tabs, all_visitors

Result = TypeVar("Result")

CLASS_UPLOAD_BYTES = 20 * MEGABYTE
CLASS_MEMORY_BYTES = 1250 * MEGABYTE  # for all files and models together
CLASS_FILES_BYTES = 900 * MEGABYTE
PRESENTER_COOKIE = "logit_presenter"
_PLAIN_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # the secret may have to be typed into a phone
SECRET = "-".join("".join(secrets.choice(_PLAIN_LETTERS) for _ in range(4)) for _ in range(4))
_QUICK_BYTES = 3 * MEGABYTE


def is_class_mode() -> bool:
    """By its switch, or because the server listens beyond this machine."""
    return os.environ.get(SWITCH) == "1" or not _is_this_machine(st.get_option("server.address"))


def is_secret(given: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), SECRET.encode())


def upload_limit() -> int:
    return CLASS_UPLOAD_BYTES if is_class_mode() else MAX_BYTES


def room_link(page_url: str) -> str:
    """The first page, as the room can reach it. Only the browser knows a proxy's scheme, name and prefix."""
    base, link = st.get_option("server.baseUrlPath").strip("/"), urlsplit(page_url)
    if base and link.path.endswith(f"/{base}"):
        page_url += "/"
    link = urlsplit(urljoin(page_url, "."))
    if _is_this_machine(link.hostname) and _listens_everywhere() and len(addresses := room_addresses()) == 1:
        link = link._replace(netloc=f"{next(iter(addresses))}:{st.get_option('server.port')}")
    return link.geturl()


def own_link() -> str:
    """The first page, for a browser on this machine."""
    host = "127.0.0.1" if _listens_everywhere() else st.get_option("server.address")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    path = f"{st.get_option('server.baseUrlPath').strip('/')}/".lstrip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{path}"


def reaches_the_room(link: str) -> bool:
    return not _is_this_machine(urlsplit(link).hostname)


def check_room(size: int) -> None:
    """In class mode, refuse more files if they would leave too little for the models."""
    if is_class_mode():
        files = _files_size() + size
        if files > CLASS_FILES_BYTES:
            raise InputError("room_full")
        jobs.drop_results_above(CLASS_MEMORY_BYTES - files)


def make_room(size: int) -> None:
    """In class mode, drop results that can be made again."""
    if is_class_mode():
        jobs.drop_results_above(CLASS_MEMORY_BYTES - _files_size() - size)


def _files_size() -> int:
    """Of all that cannot be made again. Identical uploads have one table and one source."""
    held = {thing for visitor in all_visitors() for slot in visitor.slots.values() for thing in slot.held}
    return sum(getattr(thing, "size", 0) for thing in {getattr(thing, "source", thing) for thing in held})


def _is_this_machine(host: str | None) -> bool:
    return host in ("127.0.0.1", "localhost", "::1")


def _listens_everywhere() -> bool:
    return st.get_option("server.address") in (None, "", "0.0.0.0", "::")


def run_without_blocking_others(work: Callable[[], Result], size: int) -> Result:
    """Large work moves to another process while others are here. Starting one costs about a second."""
    present = {tab.visitor for tab in all_tabs() if tab.sockets}
    if size > _QUICK_BYTES and len(present) > 1:
        return run_in_subprocess(work)
    return work()
