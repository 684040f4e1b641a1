"""A simulated player types on gaze_keyboard.py through a simulated tracker, and its wrong keys are counted.

python examples/gaze_typist.py [--watch] [--seeds 20] [--tracker lab] [--method fused] [--text "HELLO"]

The player never corrects for the tracker. It glances at other keys while searching, follows its key's dot as
real eyes do, reads its text after each word, and once looks away. The window is taken to be on a 24-inch
1080p monitor at 60 cm.
"""

import argparse
from collections import Counter

import numpy as np
import pygame
from gaze_keyboard import SIZE, TEXT_BOX, App, closed, open_window

import gazeplug as gp
from demo_game.players import Eye, Person, Sight

SENTENCE = "PACK MY BOX WITH FIVE DOZEN JUGS OF COFFEE."
RATE, PX_PER_DEGREE = 60, 38
GLANCE = (0.35, 0.45)  # seconds, with the time that the eye takes to react
PATIENCE, TRIES = 3.0, 5  # seconds on a key that does not act, and how often it comes back


class WatchedApp(App):
    def __init__(self, hook):
        super().__init__(hook)
        self.pressed = []

    def press(self, label):
        self.pressed.append(label)
        super().press(label)


class Typist:
    """Each method yields, for some frames, the place that the player wants to see."""

    def __init__(self, app, eye, seed):
        self.app = app
        self.eye = eye
        self.random = np.random.default_rng([seed, 1])
        self.on = None  # the key that the eye rests on
        self.markers = ()
        self.count = Counter()

    def type(self, text):
        yield from self.look(TEXT_BOX.center, 0.5)
        yield from self.press("Write")
        for index, letter in enumerate(text):
            if index == len(text) // 2:
                yield from self.look((-400, 300), 1.5)
                self.count["pauses"] += self.app.page == "paused"
            if self.app.page == "paused":
                yield from self.press("Resume")
            yield from self.press("Space" if letter == " " else letter)
            if letter == " ":
                yield from self.look((60 + 28 * min(index, 32), TEXT_BOX.centery), 1.0)

    def press(self, label):
        app, buttons = self.app, self.app.pages[self.app.page]
        button = next((each for each in buttons if each.label == label), None)
        before = len(app.pressed)
        for _ in range(TRIES if button else 0):
            if self.on is not button:  # a double letter is typed by staying on it
                for other in self.random.permutation(buttons)[: self.random.integers(3)]:
                    yield from self.look(other.rect.center, self.random.uniform(*GLANCE))
            self.on = button
            for _ in range(round(PATIENCE * RATE)):
                if len(app.pressed) > before:
                    self.count["right"] += app.pressed[before] == label
                    return
                dots = [marker.point for marker in self.markers if marker.target is button]
                yield sight(button.rect.center, dots[0] if dots else button.rect.center)
            self.count["retries"] += 1
            yield from self.look(TEXT_BOX.center, 0.4)
        self.count["given up"] += 1

    def look(self, place, seconds):
        self.on = None
        wanted = sight(place, place)
        yield from [wanted] * round(seconds * RATE)
        while self.eye.target != wanted.id:  # nobody is done with a place before the eye has gone there
            yield wanted


def sight(home, place):
    """A key and its dot are one thing to the eye, so it follows the dot as it would the key."""
    return Sight(hash(home), *place)


def play(seed, text=SENTENCE, tracker="lab", method="fused", show=None):
    """Type `text`, calling `show(app, focus)` in each frame. Returns what was typed, and some counts."""
    pygame.font.init()
    eye = Eye(Person.draw(seed), SIZE, PX_PER_DEGREE)
    true_gaze = gp.PushSource(accuracy=0.01)
    source = gp.degrade(true_gaze, tracker, seed=seed)
    screen = gp.Screen(px_per_degree=PX_PER_DEGREE)
    with source, gp.GazeHook(source, screen=screen, method=method, markers=True) as hook:
        app = WatchedApp(hook)
        typist = Typist(app, eye, seed)
        for frame, wanted in enumerate(typist.type(text)):
            for sample in eye.look(frame / RATE, [wanted], wanted.id):
                true_gaze.push(sample.x, sample.y, sample.time)
            focus = app.update(frame / RATE)
            typist.markers = focus.markers
            if show:
                show(app, focus)
    typist.count.update(wrong=len(app.pressed) - typist.count["right"], seconds=round(frame / RATE))
    return app.text, typist.count


def show(app, focus):
    window = pygame.display.get_surface()
    app.draw(window, focus)
    if focus.raw:
        pygame.draw.circle(window, "orange", focus.raw, 6)  # the tracker's own point
    pygame.display.flip()
    clock.tick(RATE)
    if closed():
        raise SystemExit


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--watch", action="store_true", help="show it in a window, in real time")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--tracker", choices=["lab", "webcam"], default="lab")
    parser.add_argument("--method", choices=["fused", "snap", "raw"], default="fused")
    parser.add_argument("--text", type=str.upper, default=SENTENCE)
    options, clock, total = parser.parse_args(), pygame.Clock(), Counter()
    if options.watch:
        open_window()
    for seed in range(options.seeds):
        typed, count = play(
            seed, options.text, options.tracker, options.method, show if options.watch else None
        )
        total.update(count)
        print(f"seed {seed}: {typed!r}, {count['wrong']} wrong keys, {count['seconds']} s", flush=True)
    print(", ".join(f"{name}: {value}" for name, value in sorted(total.items())))
