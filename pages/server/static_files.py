"""Serves the page itself, and scripts and styles compressed. Streamlit sends its own as they are."""

import gzip
import re
import secrets
from functools import partial
from importlib.metadata import distribution
from pathlib import Path
from zlib import crc32

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from logit_core.drawing.theme import FONT
from pages.server.streamlit_patches import STATIC
from pages.state.classroom import PRESENTER_COOKIE, SECRET, is_class_mode, is_secret
from pages.state.once import once
from pages.state.paths import ASSETS
from pages.state.visitor import COOKIE, SEAT_COOKIE

# Named here because Windows' own table can call a script plain text, which browsers refuse to run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff": "font/woff"}
_SEAT_SECONDS = 6 * 3600
_PLOTLY = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
_INDEX = (STATIC / "index.html").read_text(encoding="utf-8")

# A fixed list, so that no request can name any other file.
FILES = {f"/assets/{file.name}": file for file in (*ASSETS.glob("*.js"), _PLOTLY, FONT)} | {
    f"/{file.relative_to(STATIC).as_posix()}": file
    for pattern in ("static/js/*.js", "static/css/*.css")
    for file in STATIC.glob(pattern)
}


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@partial(once, most_kept=len(FILES))
def compressed(file: Path) -> tuple[bytes, str]:
    body = gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)
    return body, f'W/"{crc32(body):x}"'


def warm_up() -> None:
    for file in (*STATIC.glob("static/js/index.*.js"), _PLOTLY):
        compressed(file)


class StaticFiles:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.base = app, base_path()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler = self.app
        if scope["type"] == "http" and scope["method"] == "GET" and scope["path"].startswith(self.base):
            path = scope["path"].removeprefix(self.base)
            if path in FILES:
                handler = await run_in_threadpool(_file, FILES[path], Request(scope))
            elif re.fullmatch(r"/[\w-]*", path):
                handler = _page(Request(scope))
        await handler(scope, receive, send)


def _page(request: Request) -> Response:
    """Streamlit's own, with one script before its first, and the cookie that tells browsers apart."""
    if "presenter" in request.query_params:
        return _admit_presenter(request)
    html = _INDEX.replace("<script", '<script src="./assets/before.js"></script><script', 1)
    response = HTMLResponse(html, headers={"Cache-Control": "private, no-cache"})
    if COOKIE not in request.cookies:
        _set_cookie(request, response, COOKIE, secrets.token_urlsafe())
    if is_class_mode():
        seat = request.cookies.get(SEAT_COOKIE) or secrets.token_urlsafe()
        _set_cookie(request, response, SEAT_COOKIE, seat, _SEAT_SECONDS)
    return response


def _admit_presenter(request: Request) -> Response:
    """The secret moves into a cookie, so that it is neither on the projector nor in a copied link."""
    rest = request.url.remove_query_params("presenter")
    page = f"./{rest.path.rpartition('/')[2]}"  # relative, for proxies' sake
    response = RedirectResponse(f"{page}?{rest.query}" if rest.query else page, 303)
    if is_secret(request.query_params["presenter"]):
        _set_cookie(request, response, PRESENTER_COOKIE, SECRET)
    return response


def _set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None = None
) -> None:
    """With no path, it gets the page's folder, which is right behind any proxy."""
    response.set_cookie(name, value, seconds, path=None, httponly=True, secure=request.url.scheme == "https")


def _file(file: Path, request: Request) -> Response:
    body, tag = compressed(file)
    # Streamlit's file names change with their contents; ours do not, so browsers must ask.
    lifetime = "max-age=31536000, immutable" if file.is_relative_to(STATIC) else "no-cache"
    headers = {"ETag": tag, "Cache-Control": lifetime, "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = file.read_bytes()
    return Response(body, headers=headers, media_type=_MEDIA_TYPES[file.suffix])
