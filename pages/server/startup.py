"""Start-up and shut-down, and the background work in between."""

import asyncio
import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from pages.server import routes, static_files, streamlit_patches
from pages.state import built_in, jobs, memory, turns
from pages.state.classroom import SECRET, is_class_mode, own_link, reaches_the_room, room_link
from pages.state.visitor import all_visitors, expire_visitors

_BASE = static_files.base_path()
ROUTES = [
    WebSocketRoute(f"{_BASE}/instant", routes.instant),
    Route(f"{_BASE}/files/{{key}}", routes.upload, methods=["PUT"]),
    Route(f"{_BASE}/files/{{key}}", routes.download, methods=["GET"]),
    Route(f"{_BASE}/table.csv", routes.table_as_csv, methods=["POST"]),
]
MIDDLEWARE = [Middleware(static_files.StaticFiles), Middleware(streamlit_patches.NoDelay)]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    streamlit_patches.never_look_up_addresses()
    # While a job runs, a page waits this long for each turn at the interpreter. On Windows, less means 0.
    sys.setswitchinterval(0.001)
    threading.Thread(target=static_files.warm_up, daemon=True).start()
    gc.freeze()  # the libraries live for ever, so later collections need not walk them

    link = own_link()
    if is_class_mode():
        room = room_link(link) + "room"
        if reaches_the_room(room):
            print(f"Class mode. Students open: {room}")
        link += f"?presenter={SECRET}"
        print(f"Class mode. Your own link, which runs the room; keep it private: {link}")
        print(f"To approve students' texts on your phone: {room}?room=desk&presenter={SECRET}", flush=True)
    # Streamlit opens a tab for a plain script, but not for an st.App.
    if not st.get_option("server.headless"):
        threading.Timer(0.5, webbrowser.open, [link]).start()

    tasks = [asyncio.create_task(work) for work in (built_in.fill_the_cache(), _sweep())]
    yield
    for task in tasks:
        task.cancel()
    turns.close()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(1)
        try:
            _tidy_slots()
            _expire()
            await asyncio.to_thread(memory.give_back)
        except Exception as error:  # one bad turn must not end the sweeping
            jobs.as_shown(error)


def _tidy_slots() -> None:
    for visitor in all_visitors():
        for slot in visitor.slots.values():
            slot.tidy()


def _expire() -> None:
    if expire_visitors(st.get_option("server.disconnectedSessionTTL")):
        gc.collect()
