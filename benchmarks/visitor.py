"""A visitor without a browser: it speaks the app's two protocols, so sixty fit on two cores."""

import asyncio
import json
import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

_PATIENCE = 120  # seconds


class Visitor:
    def __init__(self, url: str, socket: ClientConnection) -> None:
        self.url, self.socket = url, socket
        self.page = self.page_hash = self.token = self.query = self.last_html = ""
        self.widgets: dict[str, tuple[str, str]] = {}  # kind → its id, and its fragment's
        self.instant: ClientConnection | None = None
        self.errors = self.events = 0

    @classmethod
    async def arrive(cls, url: str, page: str, query: str = "", cookie: str = "") -> "Visitor":
        address, headers = url.replace("http", "ws") + "/_stcore/stream", {"Cookie": cookie}
        socket = await connect(
            address, additional_headers=headers, max_size=None, ping_interval=None, proxy=None
        )
        visitor = cls(url, socket)
        visitor.query = query
        await visitor.open(page)
        return visitor

    async def open(self, page: str) -> float:
        """Like each action, returns the seconds until the server's last message."""
        started = time.perf_counter()
        self.page, self.page_hash = page, ""
        await self._rerun()
        if self.token:
            await self._follow(await self._ask())
        return time.perf_counter() - started

    async def set(self, kind: str, **value: Any) -> float:
        """Change the last Streamlit widget of that kind."""
        started = time.perf_counter()
        widget, fragment = self.widgets[kind]
        await self._rerun(WidgetState(id=widget, **value), fragment)
        return time.perf_counter() - started

    async def send(self, key: str, **event: object) -> float:
        """An event of one of our own components."""
        started = time.perf_counter()
        self.events += 1
        await self._follow(await self._ask({"key": key, "number": self.events, **event}))
        return time.perf_counter() - started

    async def poll(self) -> None:
        """What an idle page does once a second."""
        await self._follow(await self._ask())

    async def upload(self, data: bytes) -> None:
        await asyncio.to_thread(self._put, data)
        await self._follow(await self._ask())

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in (self.socket, self.instant) if socket))

    async def _ask(self, event: dict[str, object] | None = None) -> dict[str, Any]:
        address = self.url.replace("http", "ws") + "/instant"
        self.instant = self.instant or await connect(address, max_size=None, proxy=None)
        await self.instant.send(json.dumps({"tab": self.token, "event": event}))
        reply = json.loads(await self.instant.recv())
        self.errors += bool(reply["notice"])
        return reply

    async def _follow(self, status: dict[str, Any]) -> None:
        """As assets/connection.js does: run the script when it is stale, and poll while a job runs."""
        while status["isStale"] or status["isWaiting"]:
            await (self._rerun() if status["isStale"] else asyncio.sleep(0.15 if status["isEager"] else 1))
            status = await self._ask()

    def _put(self, data: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            headers = {"X-Tab": self.token, "X-Files": json.dumps([["reviews.csv", len(data)]])}
            http.put(f"{self.url}/files/drop-reviews", data, headers=headers).raise_for_status()

    async def _rerun(self, change: WidgetState | None = None, fragment: str = "") -> None:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.page_script_hash = self.page, self.page_hash
        request.rerun_script.query_string, request.rerun_script.fragment_id = self.query, fragment
        request.rerun_script.widget_states.widgets.extend([change] if change else [])
        self.last_html = ""
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(_PATIENCE):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
                kind = message.WhichOneof("type")
                if kind == "navigation":
                    self.page_hash = message.navigation.page_script_hash
                elif kind == "delta":
                    self._note(message.delta.new_element, message.delta.fragment_id)
                elif (
                    kind == "script_finished" and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
                ):
                    return

    def _note(self, element: Any, fragment: str) -> None:
        kind = element.WhichOneof("type")
        if kind == "bidi_component":
            self.last_html += element.bidi_component.json
            self.token = json.loads(element.bidi_component.json)["tab"]
            self.errors += "note error" in element.bidi_component.json
        elif kind == "exception":
            self.errors += 1
        elif kind:
            self.widgets[kind] = getattr(getattr(element, kind), "id", ""), fragment
