"""A real server and a real browser. The benchmarks use them too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).parents[2]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
APP = (*STREAMLIT, str(ROOT / "app.py"))
ROOM_NAME = "classroom.test"  # this machine, under a name that browsers do not treat as secure


def find_chromium():
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    quiet.append(f"--host-resolver-rules=MAP {ROOM_NAME} 127.0.0.1")
    return playwright.chromium.launch(executable_path=find_chromium(), args=quiet)


@contextmanager
def serving(*command, host="127.0.0.1", environment=None, port=0, base=""):
    """Runs from an empty folder, so that nothing depends on where it was started."""
    with socket.create_server((host, port)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("wb") as log:
        options = ["--server.port", str(port), "--server.headless", "true"]
        process = subprocess.Popen(
            [*command, *options], cwd=folder, stdout=log, stderr=log, env=os.environ | (environment or {})
        )
        server = SimpleNamespace(url=f"http://{host}:{port}{base}", host=host, port=port, pid=process.pid)
        server.log = lambda: Path(log.name).read_text(encoding="utf-8", errors="replace")
        try:
            deadline = time.monotonic() + 90
            while not _is_healthy(host, port, base):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.log()}")
                time.sleep(0.1)
            yield server
        finally:
            process.kill()
            process.wait()


def _is_healthy(host, port, base):
    connection = HTTPConnection(host, port, timeout=2)
    try:
        connection.request("GET", f"{base}/_stcore/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


SETTLED = """async () => {
  const { isSettled } = await import(new URL("connection.js", window.logitScript));
  const isCalm = () => isSettled() && document.querySelector('[data-test-script-state="notRunning"]') &&
    !document.querySelector(".chart:not(.drawn), progress");
  for (let calm = 0, end = Date.now() + 90000; calm < 6; calm = isCalm() ? calm + 1 : 0) {
    if (Date.now() > end) throw new Error("The page did not settle");
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}"""


def settle(page):
    """Until every event is answered, every job is done and every chart is drawn."""
    page.wait_for_selector(".board", state="attached")
    page.evaluate(SETTLED)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell(page, row, column):
    return page.locator(".sheet tbody tr").nth(row).locator("input").nth(column)


def table_rows(page):
    """Without the empty one at the end."""
    values = page.locator(".sheet input").evaluate_all("inputs => inputs.map((input) => input.value)")
    return list(zip(values[:-2:2], values[1:-2:2], strict=True))


def student(page, title):
    return page.locator(f'button.mark[title^="{title}"]')


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def drop(page, name, content, box="reviews"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f".st-key-drop-{box} input[type=file]").set_input_files(file)


def download(page, name):
    with page.expect_download() as started:
        click(page, name)
    return started.value.path().read_bytes()
