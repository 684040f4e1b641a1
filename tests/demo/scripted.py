"""A script that stands in for the window, and works the demo frame by frame."""

import json
import math
from concurrent.futures import Future
from itertools import chain

import numpy as np
import pytest

import gazeplug as gp
from demo_game.cli import main
from demo_game.engine import Canvas, Input, Session
from demo_game.engine.backends import Headless
from demo_game.shell import play
from demo_game.shell.dialog import Dialog
from gazeplug import overlay

SIZE = (256, 144)


class Tracker(gp.Source):
    """A perfect tracker, which sees wherever `point` is."""

    name, realtime = "gazepoint", False

    def __init__(self):
        super().__init__(accuracy=0.5)
        self.point, self.status = (128, 40), gp.Status("tracking")

    def poll(self, now, layout):
        if self.status.state == "tracking":
            self.emit(now, *np.add(self.point, 0.3 * math.sin(1000 * now)))


class Player(Headless):
    """A window whose input comes from a generator. `words` and `buttons` are what the last frame showed."""

    def __init__(self, script):
        super().__init__(SIZE)
        self.words, self.buttons, self.session, self.tracker = [], {}, None, Tracker()
        self.pointer, self.closed, self.script = (0, 0), False, script(self)

    def recentre(self):
        """Look at the dot with which play starts."""
        self.tracker.point = (128, 72)
        yield from self.until("Recentred")
        self.tracker.point = (128, 40)

    def poll(self):
        keys = next(self.script, "end")
        if keys == "end":
            self.closing = True
        self.words, self.buttons = [], {}
        self.time += 0.1
        return self.time, Input(pressed={keys} - {None}, pointer=self.pointer)

    def close(self):
        self.closed = True
        super().close()

    def shows(self, words):
        return words in " ".join(self.words)

    def wait(self, seconds):
        yield from [None] * round(10 * seconds)

    def until(self, words, seconds=5):
        for _ in self.wait(seconds):
            yield
            if self.shows(words):
                return
        raise AssertionError(f"{words!r} is not among {self.words}")

    def place(self, name):
        middle = self.buttons[name].middle * SIZE[1] / 720
        return middle.real, middle.imag

    def click(self, name):
        self.pointer = self.place(name)
        yield "mouse_left"

    def dwell(self, name):
        """Look at a button until the screen changes."""
        self.tracker.point, before = self.place(name), self.buttons
        for _ in self.wait(4):
            yield
            if self.buttons != before:
                self.tracker.point = (128, 40)
                return
        raise AssertionError(f"{name} was not pressed")


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs `gazeplug-demo` with a script at the controls, and returns the score."""
    players, found = [], Future()
    found.set_result(["gazepoint"])

    def spy(owner, name, note):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: (note(players[-1], *a), original(*a, **k))[1])

    spy(Canvas, "text", lambda player, *arguments: player.words.append(arguments[3]))
    spy(Dialog, "_draw", lambda player, _, button: player.buttons.update({button.name: button}))
    spy(Session, "step", lambda player, session, *_: setattr(player, "session", session))
    monkeypatch.setattr(overlay, "draw", lambda _, kind, *rest: players[-1].words.append(f"<{kind}>"))
    monkeypatch.setattr(gp, "find_sources", lambda: found)
    monkeypatch.setattr(gp, "open_source", lambda name: players[-1].tracker)
    monkeypatch.setattr(play.Sound, "__enter__", lambda self: self)

    def run(script, arguments="ships --source gazepoint", intro="--no-intro"):
        if "--source gazepoint" in arguments:
            script = lambda player, rest=script: chain(player.recentre(), rest(player))  # noqa: E731
        monkeypatch.setattr(play, "Window", lambda *_: players.append(Player(script)) or players[-1])
        with pytest.raises(SystemExit, match="0"):
            main([*arguments.split(), intro, "--json"])
        assert next(players[-1].script, "end") == "end", "it ended early"
        return json.loads(capsys.readouterr().out or "null")

    return run


def stored():
    return sorted(path.name for path in gp.config_folder().rglob("*") if path.is_file())
