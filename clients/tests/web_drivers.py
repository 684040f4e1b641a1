"""`goto` and `evaluate`, as Playwright has them, over each browser's own protocol.

Playwright cannot drive Firefox ESR, and makes a page in Chromium believe that it always has the focus.
"""

import itertools
import json
import time

from clients.tests.player import until

_GONE = "context was destroyed", "navigated or closed", "Cannot find", "no such frame", "destroyed before"
"""What the browsers say when a page is replaced during a call."""


def is_complaint(line):
    """Firefox lacks multi-draw, and three.js says so of any `BatchedMesh`, with or without gaze."""
    return "gazeplug:" in line or (line.startswith("THREE.") and "WEBGL_multi_draw" not in line)


class _Refusal(Exception):
    pass


class _Page:
    def __init__(self, socket):
        self.complaints = []
        self._socket = socket
        self._numbers = itertools.count(1)

    def evaluate(self, script, argument=None):
        """The value of a script, or what it returns if it is a function. That must suit JSON."""
        expression = f"""(async (value) => JSON.stringify(
            await (typeof value === "function" ? value({json.dumps(argument)}) : value) ?? null
        ))((0, eval)({json.dumps(script)}))"""
        try:
            return json.loads(self._run(expression))
        except _Refusal as refusal:
            if not any(words in str(refusal) for words in _GONE):
                raise
            time.sleep(0.5)
            return json.loads(self._run(expression))

    def call(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(90))).get("id") != number:
            self._hear(message["method"], message["params"])
        if "error" in message:
            raise _Refusal(message)
        return message["result"]


class ChromiumPage(_Page):
    """By the DevTools protocol."""

    def __init__(self, socket):
        super().__init__(socket)
        self.call("Runtime.enable")

    def goto(self, url):
        self.evaluate("window.isLeft = true")
        self.call("Page.navigate", url=url)
        until(lambda: self.evaluate("!window.isLeft && document.readyState === 'complete'"))
        self.call("Page.bringToFront")

    def _run(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True)
        assert "exceptionDetails" not in reply, reply["result"]
        return reply["result"].get("value", "null")

    def _hear(self, method, event):
        if method == "Runtime.exceptionThrown":
            self.complaints.append(event["exceptionDetails"]["exception"]["description"])
        elif method == "Runtime.consoleAPICalled" and is_complaint(
            line := str(event["args"][0].get("value"))
        ):
            self.complaints.append(line)


class FirefoxPage(_Page):
    """By WebDriver BiDi."""

    def __init__(self, socket):
        super().__init__(socket)
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._context = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        self.call("browsingContext.activate", context=self._context)

    def _run(self, expression):
        target = {"context": self._context}
        reply = self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"].get("value", "null")

    def _hear(self, method, entry):
        if (entry["type"], entry["level"]) == ("javascript", "error") or is_complaint(entry["text"]):
            self.complaints.append(entry["text"])
