"""What our own components talk to: the socket, uploads and downloads. Each answers to a tab's token."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from logit_core.tables.export import shown_csv
from logit_core.tables.formats.archives import together
from pages.server.streamlit_patches import is_own_page
from pages.state.classroom import upload_limit
from pages.state.slot import File
from pages.state.turns import PRESENTER
from pages.state.visitor import Json, Screen, Tab, find_tab
from pages.ui import connection

LONGEST_MESSAGE = 1_000_000
_UNKNOWN_TAB = 409
_presenters_threads, _students_threads = ThreadPoolExecutor(28, "socket"), ThreadPoolExecutor(28, "socket")


async def instant(socket: WebSocket) -> None:
    if not is_own_page(socket.headers):
        return await socket.close(1008)
    await socket.accept()
    tab = None
    try:
        async for text in socket.iter_text():
            if len(text) > LONGEST_MESSAGE:
                return await socket.close(1009)
            message = json.loads(text)
            if tab is None and (tab := _ready_tab(message["tab"])):
                tab.sockets += 1
            await socket.send_json(await _answer(tab, message) if tab else {})
    except (WebSocketDisconnect, ValueError, LookupError, TypeError):
        return None  # it has gone, or it is not our script
    finally:
        if tab:
            tab.sockets, tab.seen_at = tab.sockets - 1, time.monotonic()
        if tab and not tab.sockets:
            # What was on screen may hold models that another tab has replaced. A return draws it again.
            tab.screen = Screen(is_stale=True)


async def _answer(tab: Tab, message: Json) -> Json:
    """A student's message may wait for their page's turn. Sixty must not take the presenter's threads."""
    threads = _presenters_threads if tab.visitor.asker is PRESENTER else _students_threads
    return await asyncio.get_running_loop().run_in_executor(threads, connection.answer, tab, message)


async def upload(request: Request) -> Response:
    """The body is the file itself, which stays in memory."""
    tab, chunks, size = _ready_tab(request.headers.get("x-tab", "")), [], 0
    if tab is None:
        return Response(status_code=_UNKNOWN_TAB)
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            chunks.append(chunk)
            if (size := size + len(chunk)) > upload_limit():
                return Response(status_code=413)
        try:
            file = _as_one_file(json.loads(unquote(request.headers.get("x-files", ""))), b"".join(chunks))
        except (ValueError, TypeError):
            return Response(status_code=400)
        await run_in_threadpool(connection.deliver, tab, request.path_params["key"], file)
    return Response(status_code=204)


async def download(request: Request) -> Response:
    tab = _ready_tab(request.headers.get("x-tab", ""))
    make = tab.screen.downloads.get(request.path_params["key"]) if tab else None
    if make is None:
        return Response(status_code=_UNKNOWN_TAB)
    headers = {"Cache-Control": "no-store"}
    return Response(await run_in_threadpool(make), headers=headers, media_type="application/octet-stream")


async def table_as_csv(request: Request) -> Response:
    """The body is a table's cells as the page shows them. The rules for a safe CSV are all in the core."""
    if _ready_tab(request.headers.get("x-tab", "")) is None:
        return Response(status_code=_UNKNOWN_TAB)
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > LONGEST_MESSAGE:
            return Response(status_code=413)
    try:
        return Response(await run_in_threadpool(shown_csv, json.loads(body)), media_type="text/csv")
    except (ValueError, TypeError):
        return Response(status_code=400)


def _as_one_file(parts: list[tuple[str, int]], body: bytes) -> File:
    """`parts` are the names and sizes of the files in the body. Several become an archive."""
    stream = BytesIO(body)
    files = {str(name)[:200]: stream.read(size) for name, size in parts}
    return File(", ".join(files)[:200], body if len(files) == 1 else together(files), members=tuple(files))


def _ready_tab(token: str) -> Tab | None:
    tab = find_tab(token)
    return tab if tab and tab.has_run else None
