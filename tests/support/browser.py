"""Headless Chromium, driven through the DevTools protocol on a pipe."""

import contextlib
import json
import os
import shutil
import subprocess

import pytest

_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]
# Chromium reads the protocol on descriptor 3, and answers on 4.
_WITH_PIPES = 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
_READY = """new Promise((resolve) => {
    const timer = setInterval(() => document.body.classList.contains("ready") && resolve(true), 20);
    setTimeout(() => resolve(false), 20000);
})"""


@contextlib.contextmanager
def chromium(profile):
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program or os.name != "posix":
        pytest.skip("Testing the handout in a browser needs Chromium on the PATH, on Linux or macOS.")
    flags = [*_FLAGS, f"--user-data-dir={profile}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = ["sh", "-c", _WITH_PIPES, program, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


class Browser:
    def __init__(self, process):
        self._process = process
        self._unread = b""
        self._count = 0
        self._session = {}
        self.events = []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log"):
            self.send(f"{domain}.enable")

    def send(self, method, **parameters):
        self._count += 1
        message = {"id": self._count, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._read()).get("id") != self._count:
            self.events.append(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def _read(self):
        while b"\0" not in self._unread:
            chunk = self._process.stdout.read1()
            assert chunk, "Chromium has ended."
            self._unread += chunk
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    @property
    def errors(self):
        """Exceptions, and what the browser logged, such as a fetch that the page's policy stopped."""
        return [event for event in self.events if event["method"] in ("Runtime.exceptionThrown", "Log.entryAdded")]

    def open(self, path, width, height=800):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.events.clear()
        self.send("Page.navigate", url=path.as_uri())
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.events.append(self._read())
        assert self.evaluate(_READY), self.errors

    def evaluate(self, script):
        reply = self.send("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def on(self, selector, expression):
        """Evaluate an expression in which `it` is the first element that the selector finds."""
        return self.evaluate(f"((it) => {expression})(document.querySelector({json.dumps(selector)}))")

    def reads(self, selector):
        return self.on(selector, "it.innerText")

    def centre(self, selector):
        self.on(selector, "it.scrollIntoView({block: 'center'})")
        box = self.on(selector, "it.getBoundingClientRect().toJSON()")
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def click(self, selector):
        place = self.centre(selector)
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def type_in(self, selector, text):
        self.on(selector, "(it.focus(), it.select())")
        self.send("Input.insertText", text=text)

    def press(self, selector, key, code):
        self.on(selector, "it.focus()")
        for kind in ("rawKeyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def swipe(self, selector, onto):
        """Drag one element onto another with a finger."""
        start = self.centre(selector)
        box = self.on(onto, "it.getBoundingClientRect().toJSON()")
        end = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
