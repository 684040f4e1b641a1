"""Whether a simulated player gets through the ships demo by eye alone, with real people's tracker errors.

The player looks at the recentring dot, plays, pauses by shutting their eyes, resumes, loses, reads the
results and presses "Play again". Each game is cut short. docs/validation.md has the figures.
"""

import argparse
import contextlib
import io
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

import gazeplug as gp
from benchmarks.accuracy import real
from demo_game.engine import Input, Session
from demo_game.engine.backends import Headless
from demo_game.options import SIZE, Options
from demo_game.players import Eye, Person, Sight
from demo_game.shell import play
from demo_game.shell.dialog import Dialog
from demo_game.ships import ARCADE
from gazeplug.cli.output import print_table

SCREENS = {"14 inches at 50 cm": gp.Monitor(355.6, 500), "24 inches at 60 cm": gp.Monitor()}
"""Each has 1920 by 1080 pixels, and the demo's window 1280 by 720 of them."""
STUCK, _GIVEN_UP = 4.0, 12.0
Error = Callable[[int, np.ndarray], np.ndarray]


class Outcome(NamedTuple):
    wrong: int
    waits: list[float]


class Player(Headless):
    """Stands in for the window. `error` gives the tracker's for a frame's number and a place, in degrees."""

    def __init__(self, monitor: gp.Monitor, accuracy, error: Error, seed: int, size=(400, 225)) -> None:
        super().__init__(size)
        self.screen = gp.Screen(monitor=monitor)
        self.screen.place((320, 180, *SIZE), (0, 0, 1920, 1080), framebuffer=size)
        self._degree = self.screen.layout(size).px_per_degree[0]
        self.source, self._error = gp.PushSource(accuracy), error
        self._eye, self._random = (
            Eye(Person.draw(seed), size, self._degree, seed),
            np.random.default_rng(seed),
        )
        self.session: Session | None = None
        self.buttons, self.pressed, self.waits = {}, [], []
        self._script = self._play()

    def poll(self) -> tuple[float, Input]:
        time, input = super().poll()
        samples = next(self._script, None)
        self.closing, self.buttons = samples is None, {}
        if samples:
            gaze = np.array(samples[-1][1:])
            error = self._error(self._frames, (gaze - np.divide(self.size, 2)) / self._degree)
            self.source.push(*(gaze + error * self._degree), time)
        return time, input

    def _play(self) -> Iterator[list[gp.Sample]]:
        while self.session is None:
            yield self._at(1, np.divide(self.size, 2))
        pilot = ARCADE.player(self.session.game, self._eye)
        for name in ("resume", "restart"):
            yield from self._during(8, lambda: pilot.look(self.time))
            if name == "resume":
                yield from self._during(3, lambda: [gp.Sample(self.time, math.nan, math.nan)])
            else:
                self.session.game.battle.shield = 0
                yield from self._during(2, lambda: pilot.look(self.time))
            yield from self._read()
            yield from self._press(name)
        yield from self._during(1, lambda: pilot.look(self.time))

    def _read(self) -> Iterator[list[gp.Sample]]:
        """The panel's text, and the label of every button."""
        text = self._random.uniform((0.33, 0.08), (0.67, 0.6), (8, 2)) * self.size
        for id, place in enumerate([*text, *map(self._place, self.buttons)], 2):
            yield from self._during(self._random.uniform(0.25, 0.5), lambda: self._at(id, place))  # noqa: B023

    def _press(self, name: str) -> Iterator[list[gp.Sample]]:
        began, before = self.time, len(self.pressed)
        while len(self.pressed) == before and self.time < began + _GIVEN_UP:
            marker = next((each.point for each in self.session.focus.markers if each.target == name), None)
            yield self._at(100, marker or self._place(name))
        self.waits.append(self.time - began if self.pressed[before:] == [name] else math.inf)

    def _place(self, name: str) -> tuple[float, float]:
        middle = self.buttons[name].middle * self.size[1] / 720 if name in self.buttons else 0j
        return middle.real, middle.imag

    def _at(self, id: int, place) -> list[gp.Sample]:
        return self._eye.look(self.time, [Sight(id, *place, self._degree)], id)

    def _during(self, seconds: float, look: Callable[[], list[gp.Sample]]) -> Iterator[list[gp.Sample]]:
        end = self.time + seconds
        while self.time < end:
            yield look()


def run(player: Player) -> Outcome:
    """Launch the demo as `gazeplug-demo ships --source TRACKER` does."""
    draw, by_gaze, step = Dialog._draw, Dialog._by_gaze, Session.step

    def note_press(*arguments):
        if pressed := by_gaze(*arguments):
            player.pressed.append(pressed)
        return pressed

    with (
        patch.object(play, "Window", lambda *_: player),
        patch.object(play.Sound, "__enter__", lambda self: self),
        patch.object(gp, "open_source", lambda _: player.source),
        patch.object(
            Dialog, "_draw", lambda self, each: (player.buttons.update({each.name: each}), draw(self, each))
        ),
        patch.object(Dialog, "_by_gaze", note_press),
        patch.object(Session, "step", lambda *each: (setattr(player, "session", each[0]), step(*each))[1]),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        play.play(ARCADE, Options(source="tracker"))
    return Outcome(len(player.pressed) - sum(map(math.isfinite, player.waits)), player.waits)


def with_real_error(data: Path, tracker: str, person: int, monitor: gp.Monitor) -> Player:
    affine, rest = real.error_of(data, tracker, person)

    def error(frame: int, place: np.ndarray) -> np.ndarray:
        return place @ affine[:2] + affine[2] + rest[frame % len(rest)]

    return Player(monitor, real.ACCURACY[tracker], error, person)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="The folder that holds errors.npz.")
    data, rows = parser.parse_args().data, []
    for screen, monitor in SCREENS.items():
        for tracker in real.ACCURACY:
            runs = [run(with_real_error(data, tracker, person, monitor)) for person in range(real.PEOPLE)]
            for people, some in (("all 38", runs), ("the 19 not fitted on", runs[1::2])):
                waits = [wait for each in some for wait in each.waits]
                clean, stuck = (
                    sum(not each.wrong for each in some),
                    sum(max(each.waits) > STUCK for each in some),
                )
                rows.append(
                    (screen, tracker, people, clean, stuck, round(np.median(waits), 2), round(max(waits), 2))
                )
    columns = "screen", "tracker", "people", "runs with no wrong press", "runs stuck", "median s", "longest s"
    print_table("The ships demo by eye alone", columns, rows)


if __name__ == "__main__":
    main()
