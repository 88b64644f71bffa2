"""The bridge to the scripts in assets/. They draw and report events; all maths stays in Python."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec
from zlib import crc32

import streamlit as st
from markupsafe import Markup

from logit_core.drawing.charts.base import Panel
from logit_core.drawing.markup import NOTHING, error_note, join, tag
from pages.state import turns
from pages.state.jobs import STAGES, Job, Pending, as_shown
from pages.state.visitor import Json, current_tab
from pages.ui import playing
from pages.ui.words import error_text, t

Arguments = ParamSpec("Arguments")
Handler = Callable[[Json], None]

_NEARLY_SERVED = 3  # jobs ahead

# Sent with every update, so it only points at the real script. The path is relative, for proxies' sake.
_LOADER = """export default async (component) =>
  (await import(window.logitScript ??= new URL("assets/mount.js", location.href).href)).default(component)"""


@dataclass
class _Drawing:
    is_for_socket: bool
    components: list[Json] = field(default_factory=list)


_drawing: ContextVar[_Drawing | None] = ContextVar("drawing", default=None)  # set while a part is drawn


def register() -> Any:
    return st.components.v2.component("logit", js=_LOADER, isolate_styles=False)


_component = register()


def mount(kind: str, key: str, data: Json, on_event: Handler | None = None, **callbacks: Any) -> None:
    tab, drawing = current_tab(), _drawing.get()
    data = {"kind": kind, "key": key, "tab": tab.token, "drawing": tab.drawing, "heard": tab.heard, **data}
    if on_event:
        tab.handlers[key] = on_event
    if drawing:
        drawing.components.append(data)
    if not (drawing and drawing.is_for_socket):
        _component(key=key, data=data, **callbacks)


def board(
    key: str,
    panels: Sequence[Panel] = (),
    *,
    above: Markup = NOTHING,
    below: Markup = NOTHING,
    player: Json | None = None,
    on_event: Handler | None = None,
) -> None:
    """Charts between two pieces of HTML. It takes the height that the rest of the page leaves."""
    content = {"name": key, "above": above, "below": below, "panels": [vars(panel) for panel in panels]}
    if player:
        player, on_event = playing.in_step(player), playing.noting_frames(on_event)
    mount("board", f"board-{key}", content | {"player": player}, on_event)


def recording(inputs: object, captions: list[Markup], frame_ms: int) -> Json:
    """For a board's player: a caption for each frame. Other `inputs` make it start again."""
    words = {word: t(f"player.{word}") for word in ("play", "pause", "back", "step", "scrub")}
    return {"run": crc32(repr(inputs).encode()), "captions": captions, "frameMs": frame_ms, "words": words}


def show(key: str, *content: object, on_pick: Callable[[str], None] | None = None) -> None:
    """HTML alone. A click on an element with `data-pick` calls `on_pick` with that value."""
    board(key, above=join(content), on_event=(lambda event: on_pick(event["value"])) if on_pick else None)


def side_by_side() -> AbstractContextManager[Any]:
    drawing = _drawing.get()
    return nullcontext() if drawing and drawing.is_for_socket else st.container(horizontal=True, gap="large")


def instant(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """For a part of a page that is made of our own components.

    The socket draws it again after every event. That spares the browser Streamlit's rendering of the whole
    page, which takes several times as long.
    """

    @wraps(draw)
    def part(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        def draw_safely() -> None:
            with guarded(draw.__name__):
                draw(*arguments, **options)

        if _drawing.get():  # inside another part, which will draw it again
            draw_safely()
        else:
            keys = [component["key"] for component in _collect(draw_safely, is_for_socket=False)]
            current_tab().screen.parts.append((draw_safely, keys))

    return part


def watch(read: Callable[[], object]) -> None:
    """For a page that is all instant parts. They are drawn again whenever `read` gives something new."""
    screen = current_tab().screen
    screen.watched, screen.seen = read, read()


def redraw_parts() -> list[Json]:
    """The new data of each instant component. Only a run of the script can add one or take one away."""
    screen, redrawn = current_tab().screen, []
    for draw, keys in screen.parts:
        components = _collect(draw, is_for_socket=True)
        redrawn += components
        if [component["key"] for component in components] != keys:
            screen.is_stale = True
    return redrawn


def _collect(draw: Callable[[], None], is_for_socket: bool) -> list[Json]:
    before = _drawing.set(drawing := _Drawing(is_for_socket))
    try:
        draw()
    finally:
        _drawing.reset(before)
    return drawing.components


@contextmanager
def guarded(name: str) -> Iterator[None]:
    """In place of whatever the block could not draw, show the job that it waits for, or its error."""
    try:
        yield
    except Pending as pending:
        progress(name, pending.job)
    except Exception as error:
        shown = as_shown(error)
        show(f"error-{name}", error_note(shown, error_text(shown)))


@instant
def progress(name: str, job: Job[Any]) -> None:
    """When the job ends this vanishes, which makes the script run again."""
    current_tab().screen.is_waiting = True
    if job.is_done:
        current_tab().screen.is_stale = True
        return
    job.keep_turn()
    ahead = 0 if job.stage else 1 + turns.ahead_of(job)  # with one that is running
    current_tab().screen.is_eager |= ahead <= _NEARLY_SERVED
    if job.stage:
        words, done = t(f"progress.{job.stage}"), STAGES.index(job.stage) + 1
    else:
        words, done = t("progress.queued", ahead=ahead), 0
    bar = tag("progress", value=done, max=len(STAGES) + 1)
    show(f"progress-{name}", tag("label.progress", words, bar, role="status"))
