"""Every use of Streamlit's insides, in Python. requirements.txt pins its minor version for their sake."""

import socket
from importlib.metadata import distribution
from pathlib import Path

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import net_util
from streamlit.web.cli import main as command_line
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

__all__ = ["STATIC", "NoDelay", "command_line", "is_own_page", "never_look_up_addresses"]

STATIC = Path(str(distribution("streamlit").locate_file("streamlit/static")))


def never_look_up_addresses() -> None:
    """Streamlit asks an outside service for this machine's address when a foreign page tries to connect."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def is_own_page(headers: Headers) -> bool:
    """The check of Origin and Host that Streamlit applies to its own socket, with the same settings."""
    return _is_origin_allowed(headers.get("origin"), headers.get("host"))


class NoDelay:
    """Streamlit leaves Nagle's algorithm on, so a small message can wait 40 ms behind the one before it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # ASGI offers no way to the socket, but uvicorn's `send` belongs to the object that has it.
        transport = getattr(getattr(send, "__self__", None), "transport", None)
        if scope["type"] == "websocket" and transport:
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        await self.app(scope, receive, send)
