"""What the server does and does not do: cold starts, class mode, privacy and installing."""

import json
import os
import re
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.browser.harness import APP, ROOT, cell, click, download, drop, serving
from tests.browser.proxy import proxying
from tests.browser.test_upload import ENGLISH

ROOM = "127.0.0.2"  # on the loopback range, yet not one of the addresses that mean "this machine only"

# Reports and blocks any attempt by the server to reach out, and reports any temporary file.
WATCHER = """
import sys
def watch(event, arguments):
    outgoing = event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple)
    looking_up = event.startswith(("socket.getaddr", "socket.gethostby"))
    host = arguments[1][0] if outgoing else arguments[0] if looking_up else None
    if host and not str(host).startswith(("127.", "localhost")):
        print("REACHED OUT", host, flush=True)
        raise OSError("blocked by the test")
    if event == "tempfile.mkstemp" or (event == "open" and "nowhere-else" in str(arguments[0])):
        print("TEMPORARY FILE", flush=True)
sys.addaudithook(watch)
print("WATCHING", flush=True)
"""

NO_TRAINING = f"""
import sys
sys.path.append({str(ROOT)!r})
import logit_core
logit_core.assess = None
"""


@pytest.fixture
def room_address():
    try:
        socket.create_server((ROOM, 0)).close()
    except OSError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This system does not route {ROOM}")
    return ROOM


def test_a_deep_link_works_on_a_cold_server_that_listens_here_only(visit):
    with serving(*APP) as cold:
        page = visit("clouds?lang=zh&term=a must", at=cold)
        expect(page.locator(".board-term")).to_contain_text("a must")
        expect(page.get_by_role("link", name="考试")).to_be_visible()
        sockets = psutil.Process(cold.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_stopping_during_the_first_training_is_quiet(tmp_path):
    with serving(*APP, environment={"LOGIT_EXPLORER_CACHE": str(tmp_path)}) as first:
        assert any(time.sleep(0.1) or any(tmp_path.glob("*/*")) for _ in range(600))
        process = psutil.Process(first.pid)
        process.terminate()
        process.wait(60)
        assert "Training the built-in models" in first.log() and "Traceback" not in first.log()


@pytest.mark.parametrize("is_class_mode", [False, True])
def test_nothing_leaves_the_machine_or_touches_the_disk(visit, tmp_path, request, is_class_mode):
    (tmp_path / "sitecustomize.py").write_text(WATCHER, encoding="utf-8")
    (scratch := tmp_path / "nowhere-else").mkdir()
    host = request.getfixturevalue("room_address") if is_class_mode else "127.0.0.1"
    environment = {"PYTHONPATH": str(tmp_path), "TMPDIR": str(scratch)}
    with serving(*APP, "--server.address", host, host=host, environment=environment) as watched:
        page = visit("upload", at=watched)
        before = len(watched.log())
        drop(page, "large.csv", (ENGLISH + ENGLISH.split("\n", 1)[1] * 400).encode())
        expect(page.locator(".board-result")).to_contain_text("Used 32,080")
        with pytest.raises(InvalidStatus):
            connect(f"ws://{host}:{watched.port}/_stcore/stream", origin="http://another.invalid", proxy=None)
        assert "WATCHING" in watched.log() and "REACHED OUT" not in watched.log()
        assert "TEMPORARY FILE" not in watched.log()[before:]


def test_class_mode_invites_the_room_and_bounds_uploads(visit, room_address):
    with serving(*APP, "--server.address", room_address, host=room_address) as room:
        page = visit("upload", at=room)
        drop(page, "huge.csv", b"x" * 21 * 2**20)
        expect(page.locator(".banners")).to_contain_text("larger than 20 MB")
        expect(page.locator(".board-result")).to_have_count(0)
        page.get_by_role("button", name="Join the class").click()
        expect(page.locator(".invitation")).to_contain_text(room.url)
        expect(page.locator(".invitation svg")).to_be_visible()


def test_behind_a_proxy_the_switch_turns_class_mode_on_and_the_secret_stays_off_the_screen(visit):
    with (
        serving(*APP, environment={"LOGIT_EXPLORER_CLASSROOM": "1"}) as room,
        proxying(room, "/hub/app") as at,
    ):
        (secret,) = set(re.findall(r"presenter=(\S+)", room.log()))
        for given in (secret, "guess"):
            page = visit(f"line?presenter={given}&present=1", at=at)
            expect(page).to_have_url(f"{at.url}/line?present=1&part=1")
            page.get_by_role("button", name="Join the class").click()
            expect(page.locator(".invitation .formula")).to_have_text(f"{at.url}/room")
            expect(page.get_by_text("You are the presenter")).to_have_count(int(given == secret))
            assert secret not in page.content() + page.evaluate("document.cookie")


def test_a_second_start_trains_nothing_and_no_upload_is_stored(visit, tmp_path):
    folder = Path(os.environ["LOGIT_EXPLORER_CACHE"])
    with serving(*APP) as first:
        shown = visit("clouds?term=great", at=first).locator(".board-term").inner_text()
    (tmp_path / "sitecustomize.py").write_text(NO_TRAINING, encoding="utf-8")
    with serving(*APP, environment={"PYTHONPATH": str(tmp_path)}) as second:
        page = visit("clouds?term=great", at=second)
        assert "weight" in shown.lower() and page.locator(".board-term").inner_text() == shown
    with serving(*APP) as third:
        page = visit("upload", at=third)
        drop(page, "food.csv", ENGLISH.replace("the", "zyzzyva").encode())
        expect(page.locator(".board-result")).to_be_visible()
    assert not any(b"zyzzyva" in file.read_bytes() for file in folder.glob("*/*"))


@pytest.mark.parametrize("strips_prefix", [True, False])
def test_everything_works_under_a_path_prefix(visit, server, strips_prefix):
    prefix = "/user/me/app"
    with (
        proxying(server, prefix)
        if strips_prefix
        else serving(*APP, "--server.baseUrlPath", prefix, base=prefix) as at
    ):
        page = visit("upload", at=at)
        drop(page, "food.csv", ENGLISH.encode())
        click(page, "See the clouds ›")
        expect(page).to_have_url(re.compile(f"{prefix}/clouds.*model=upload"))
        page.reload()
        expect(page.locator(".board-footnote")).to_contain_text("food.csv")
        page.get_by_role("button", name="Download").click()
        assert download(page, "Clouds as PNG").startswith(b"\x89PNG")
        page.keyboard.press("Escape")
        click(page, "Exam", "link")
        cell(page, 13, 1).fill("1")
        expect(page.locator(".board-exam")).to_contain_text("2.71 → 2.43 h")
        expect(page.locator(".chart.drawn")).to_be_visible()
        assert not strips_prefix or at.strays == []


def test_embedding_stays_in_the_address(visit):
    page = visit("?embed=true&embed_options=dark_theme")
    page.get_by_role("slider").fill("2")
    expect(page).to_have_url(re.compile(r"\?probe=2&embed=true&embed_options=dark_theme$"))


def test_the_routes_serve_only_our_own_tabs(server):
    url = f"ws://{server.host}:{server.port}/instant"
    with pytest.raises(InvalidStatus):
        connect(url, origin="http://another.invalid", proxy=None)
    with connect(url, proxy=None) as line:
        line.send(json.dumps({"tab": "guess", "event": {"key": "slider-probe", "number": 1, "value": 2}}))
        assert json.loads(line.recv(timeout=10)) == {}
        line.send(" " * 1_000_001)
        with pytest.raises(ConnectionClosed, match="1009"):
            line.recv(timeout=10)
    for method in ("GET", "PUT"):
        http = HTTPConnection(server.host, server.port)
        http.request(method, "/files/download-model", headers={"X-Tab": "guess"})
        assert http.getresponse().status == 409
        http.close()


CENSUS = """
import gc, threading, time
def is_upload(thing):
    kind = f"{type(thing).__module__}.{type(thing).__name__}"
    if kind in ("logit_core.text.corpus.Corpus", "logit_core.tables.reviews.Reviews"):
        return len(getattr(thing, "texts", ())) == 80
    return kind == "pages.state.slot.File"
def count():
    while True:
        time.sleep(0.5)
        print("UPLOADS", sum(map(is_upload, gc.get_objects())), flush=True)
threading.Thread(target=count, daemon=True).start()
"""


def test_an_upload_is_freed_after_its_owner_leaves(visit, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CENSUS, encoding="utf-8")
    with serving(
        *APP, "--server.disconnectedSessionTTL", "5", environment={"PYTHONPATH": str(tmp_path)}
    ) as running:

        def comes_to(count):
            return any(time.sleep(0.5) or running.log().endswith(f"UPLOADS {count}\n") for _ in range(60))

        page = visit("upload", at=running)
        drop(page, "food.csv", ENGLISH.encode())
        expect(page.locator(".board-result")).to_be_visible()
        click(page, "See the clouds ›")
        expect(page.locator(".board-footnote")).to_contain_text("food.csv")
        assert comes_to(3)
        page.close()
        assert comes_to(0)


def test_the_installed_wheel_runs_from_any_folder(visit, tmp_path):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)

    with tempfile.TemporaryDirectory(dir=ROOT) as stray:  # such as a virtual environment under any name
        (Path(stray) / "file").touch()
        run("build", "--no-isolation", "--outdir", tmp_path, ROOT)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as source:
        assert not any(Path(stray).name in name for name in source.getnames())
    (wheel,) = tmp_path.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name}
    assert tops == {"logit_core", "logit_explorer"}
    run("pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel)
    (command,) = (tmp_path / "site" / "bin").glob("logit-explorer*")
    environment = {
        "PYTHONPATH": str(tmp_path / "site"),
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    with serving(str(command), environment=environment) as installed:
        expect(visit("?lang=zh", at=installed).locator(".board-exam")).to_contain_text("2.71 小时")
        expect(visit("clouds", at=installed).locator('[data-pick="worst"]')).to_be_visible()
        expect(visit("features", at=installed).locator(".chart.drawn")).to_be_visible()
        assert "Traceback" not in installed.log()
