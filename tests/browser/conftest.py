import os
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import harness

expect.set_options(timeout=20_000)

# Runs in the server. When the file "gate" asks for it, a job of its own blocks the queue.
GATEKEEPER = """
import pathlib, sys, threading, time
gate = pathlib.Path(__file__).with_name("gate")
def block(progress):
    while gate.read_text() == "shut":
        time.sleep(0.02)
def watch():
    while True:
        time.sleep(0.02)
        if gate.read_text() == "please":
            gate.write_text("shut")
            sys.modules["pages.state.jobs"].Job(block, "queued")
gate.write_text("open")
threading.Thread(target=watch, daemon=True).start()
"""


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    if not harness.find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium on PATH or in $CHROMIUM")
    with harness.launch(playwright) as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "sitecustomize.py").write_text(GATEKEEPER, encoding="utf-8")
    with harness.serving(*harness.APP, environment={"PYTHONPATH": str(folder)}) as running:
        running.gate = folder / "gate"
        yield running


@pytest.fixture
def hold_queue(server):
    """Inside `with hold_queue():`, every job waits its turn."""

    @contextmanager
    def hold():
        server.gate.write_text("please")
        try:
            assert any(time.sleep(0.05) or server.gate.read_text() == "shut" for _ in range(200))
            yield
        finally:
            server.gate.write_text("open")

    return hold


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. Every test also checks for errors and for requests to other hosts."""
    contexts, problems, servers = [], [], []

    def open_page(path="", at=server, size=(1280, 720), **options):
        servers.append((at, len(at.log())))
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        own = (f"http://{at.host}:{at.port}/", f"ws://{at.host}:{at.port}/", "blob:", "data:")
        for event in ("request", "websocket"):
            page.on(event, lambda request: request.url.startswith(own) or problems.append(request.url))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(f"{at.url}/{path}")
        harness.settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
    for running, start in servers:
        if running is server:
            assert "Traceback" not in running.log()[start:]
