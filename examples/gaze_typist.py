"""A simulated player types on gaze_keyboard.py through a simulated tracker, and its wrong keys are counted.

python examples/gaze_typist.py [--watch] [--seeds 20] [--tracker lab] [--method fused] [--text "HELLO"]

The player never corrects for the tracker. It glances at other keys while searching, reads its text after
each word, and once looks away. The window is taken to be on a 24-inch 1080p monitor at 60 cm.
"""

import argparse
from collections import Counter

import numpy as np
import pygame
from gaze_keyboard import TEXT_BOX, App, closed, open_window

import gazeplug as gp

SENTENCE = "PACK MY BOX WITH FIVE DOZEN JUGS OF COFFEE."
RATE, PX_PER_DEGREE = 60, 38
AIM = 0.3 * PX_PER_DEGREE  # the standard deviation of where a saccade lands
REACTION = (0.15, 0.3)  # seconds from seeing a key act to leaving it
PATIENCE, TRIES = 3.0, 5  # seconds on a key that does not act, and how often it comes back


class WatchedApp(App):
    def __init__(self, hook):
        super().__init__(hook)
        self.pressed = []

    def press(self, label):
        self.pressed.append(label)
        super().press(label)


class Typist:
    """Each method yields the eye's position for some frames."""

    def __init__(self, app, seed):
        self.app, self.random = app, np.random.default_rng([seed, 1])
        self.eye, self.on, self.count = np.array(TEXT_BOX.center, float), None, Counter()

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
                for other in self.random.choice(buttons, self.random.integers(3)):
                    yield from self.look(other.rect.center, self.random.uniform(0.15, 0.25))
                yield from self.look(button.rect.center, 0)
            self.on = button
            for _ in range(round(PATIENCE * RATE)):
                if len(app.pressed) > before:
                    yield from self.hold(self.random.uniform(*REACTION))
                    self.count["right"] += app.pressed[before] == label
                    return
                yield self.eye
            self.count["retries"] += 1
            yield from self.look(TEXT_BOX.center, 0.4)
        self.count["given up"] += 1

    def look(self, place, seconds):
        start, self.eye, self.on = self.eye, self.random.normal(place, AIM), None
        yield from np.linspace(start, self.eye, 4)[1:]  # a saccade of 50 ms
        yield from self.hold(seconds)

    def hold(self, seconds):
        yield from [self.eye] * round(seconds * RATE)


def play(seed, text=SENTENCE, tracker="lab", method="fused", show=None):
    """Type `text`, calling `show(app, focus)` in each frame. Returns what was typed, and some counts."""
    pygame.font.init()
    eye = gp.PushSource(accuracy=0.01)
    source, screen = gp.degrade(eye, tracker, seed=seed), gp.Screen(px_per_degree=PX_PER_DEGREE)
    with source, gp.GazeHook(source, screen=screen, method=method) as hook:
        app = WatchedApp(hook)
        typist = Typist(app, seed)
        for frame, (x, y) in enumerate(typist.type(text)):
            eye.push(x, y, frame / RATE)
            focus = app.update(frame / RATE)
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
