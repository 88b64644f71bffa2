"""How to start the app and its two peers, each on 127.0.0.1."""

import asyncio
import time
from contextlib import AbstractContextManager
from typing import Any

import psutil

from tests.browser.harness import APP, ROOT, STREAMLIT, serving

_LOCAL = (
    "--server.address",
    "127.0.0.1",
    "--browser.gatherUsageStats",
    "false",
    "--runner.postScriptGC",
    "false",
    "--server.fileWatcherType",
    "none",
)
_PEERS = ROOT / "benchmarks" / "peers"


def ours(*options: str, cache: str = "", is_class_mode: bool = False) -> AbstractContextManager[Any]:
    """Without a `cache` folder, it uses the user's own."""
    environment = {"LOGIT_EXPLORER_CACHE": cache, "LOGIT_EXPLORER_CLASSROOM": str(int(is_class_mode))}
    return serving(*APP, *options, environment=environment)


async def until_idle(server: Any) -> float:
    """The time at which its background work was over."""
    process = psutil.Process(server.pid)
    for _ in range(300):
        if await asyncio.to_thread(process.cpu_percent, 2) < 5:
            return time.perf_counter() - 2
    raise TimeoutError


def tuned() -> AbstractContextManager[Any]:
    return serving(*STREAMLIT, str(_PEERS / "tuned_app.py"), *_LOCAL, environment={"PYTHONPATH": str(ROOT)})


def floor() -> AbstractContextManager[Any]:
    return serving(*STREAMLIT, str(_PEERS / "floor_app.py"), *_LOCAL)
