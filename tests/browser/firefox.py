"""Debian's Firefox, over WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

# Nothing leaves this machine: whatever is not for 127.0.0.1 has no name server and no connection.
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "intl.accept_languages": "en"}


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        """In a new tab. An old page that rewrites its address would pass for the new one having loaded."""
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.setViewport", context=self.tab, viewport={"width": 1280, "height": 720})
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, function):
        expression = f"Promise.resolve(({function})()).then((value) => JSON.stringify(value ?? null))"
        reply = self.call(
            "script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, selector, text=""):
        """Returns the centre of the first visible element that matches."""
        find = f"""() => [...document.querySelectorAll({json.dumps(selector)})]
          .filter((each) => each.checkVisibility() && each.textContent.includes({json.dumps(text)}))
          .map((each) => each.getBoundingClientRect())
          .map((box) => [box.x + box.width / 2, box.y + box.height / 2])[0]"""
        deadline = time.monotonic() + 90
        while (centre := self.evaluate(find)) is None:
            assert time.monotonic() < deadline, f"No {selector} with {text!r}"
            time.sleep(0.1)
        return centre

    def click(self, selector, text=""):
        x, y = self.wait_for(selector, text)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press])

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def drop(self, path):
        locator = {"type": "css", "value": "input[type=file]"}
        box = self.call("browsingContext.locateNodes", context=self.tab, locator=locator)["nodes"][0]
        self.call("input.setFiles", context=self.tab, element=box, files=[str(path)])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])


@contextmanager
def launch(path, profile):
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    log = profile / "log"
    command = [path, "--headless", "--profile", str(profile), "--remote-debugging-port", "0"]
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            deadline = time.monotonic() + 60
            while not (address := re.search(r"ws://127\.0\.0\.1:\d+\b(?=\s)", log.read_text("utf-8"))):
                assert time.monotonic() < deadline, log.read_text("utf-8")
                time.sleep(0.1)
            with connect(f"{address[0]}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
