"""Debian's Firefox, which Playwright cannot drive, over WebDriver BiDi."""

import json
import re
import subprocess
from contextlib import contextmanager, suppress

import psutil
from websockets.sync.client import connect

from tests.harness.toolchains import FIREFOX, require

PATIENCE_S = 180  # On a starved machine it takes over a minute to start.
PREFERENCES = {
    "network.dns.disabled": True,  # It reaches only the test's own address.
    "network.proxy.type": 0,
    # Fewer processes and frames cost less.
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.processCount": 1,
    "fission.autostart": False,
    "layout.frame_rate": 10,
    "ui.prefersReducedMotion": 1,
}
# `find` looks in the table and in its board.
_WAIT = """async () => {
    const find = (selector) => {
        const root = document.querySelector("dicehall-table")?.shadowRoot;
        const board = root?.querySelector("dicehall-board")?.shadowRoot;
        return root?.querySelector(selector) ?? board?.querySelector(selector);
    };
    const centre = (element) => {
        const box = element?.getBoundingClientRect();
        return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
    };
    for (;;) {
        const found = %s;
        if (found) return JSON.stringify(found);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""


class Tab:
    def __init__(self, socket):
        self.errors = []
        self._socket, self._calls = socket, 0
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        # In the first tab, the address bar keeps the focus.
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._calls += 1
        self._socket.send(json.dumps({"id": self._calls, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_S)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait_for(self, expression):
        """Its first truthy value. It may use `find(selector)` and `centre(element)`."""
        script = {"functionDeclaration": _WAIT % expression, "awaitPromise": True}
        reply = self.call("script.callFunction", target={"context": self.context}, **script)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press_mouse(self, *path):
        """A click at one point, or a drag through several."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in path)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", first, down, *rest, up)

    def press_enter(self):
        self._perform("key", *({"type": kind, "value": "\ue006"} for kind in ("keyDown", "keyUp")))

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.context, actions=[source])


@contextmanager
def open_firefox(profile):
    require(FIREFOX)
    lines = (f"user_pref({json.dumps([*each])[1:-1]});\n" for each in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            addresses = (re.search(r"BiDi listening on (\S+)", line) for line in firefox.stderr)
            address = next(filter(None, addresses))[1]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            for process in [*psutil.Process(firefox.pid).children(recursive=True), firefox]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
