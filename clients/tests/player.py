"""A simulated player who knows only what the X display shows, and so checks the clients' geometry."""

import time
from collections import Counter

import cv2
import numpy as np
from PIL import ImageGrab

from gazeplug.pipeline.asking import COLOURS

RED, GREEN, BLUE, MAGENTA, CYAN = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255), (0, 255, 255)
MARKER, MONITOR = (255, 196, 40), np.array([1600, 1000])


class Player:
    def __init__(self, eye, display):
        self.eye, self._display = eye, display

    def picture(self):
        return ImageGrab.grab(xdisplay=self._display)

    def patches(self, colour, picture=None):
        """The centre of each patch of a colour, in the display's pixels, the largest first."""
        mask = _mask(picture or self.picture(), colour)
        moments = map(cv2.moments, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        found = sorted((each for each in moments if each["m00"] > 20), key=lambda each: -each["m00"])
        return [np.array([each["m10"], each["m01"]]) / each["m00"] for each in found]

    def look(self, colour):
        """At the largest patch of a colour, once there is one."""
        place = until(lambda: self.patches(colour))[0]
        self.eye.at = place / MONITOR
        return place

    def dot(self, colour, picture):
        """The centre of the marker's dot of a colour, if one is out. Its line and outline are thinner."""
        thick = cv2.morphologyEx(_mask(picture, colour), cv2.MORPH_OPEN, np.ones((4, 4)))
        rows, columns = thick.nonzero()
        return np.median([columns, rows], 1) if 20 < len(rows) < 900 else None

    def outline_round(self, place, picture):
        """The colour of the marker whose outline lies round a place."""
        x, y = np.rint(place).astype(int)
        pixels, met = np.asarray(picture).astype(int), Counter()
        for ray in (pixels[y, x:], pixels[y, x::-1], pixels[y:, x], pixels[y::-1, x]):
            _, colours = (abs(ray[:, None] - COLOURS).max(2) < 7).nonzero()
            met.update(set(colours[:8].tolist()))
        return next((COLOURS[at] for at, sides in met.most_common(1) if sides >= 3), None)

    def choose(self, place, done):
        """Look at a place, and follow the dot that has the colour of the outline round it, until `done`."""
        colour = None

        def step():
            nonlocal colour
            picture = self.picture()
            colour = colour or self.outline_round(place, picture)
            dot = self.dot(colour, picture) if colour else None
            colour = colour if dot is not None else None
            self.eye.at = (place if dot is None else dot) / MONITOR
            return done()

        return until(step)


def _mask(picture, colour):
    return cv2.inRange(np.asarray(picture), np.subtract(colour, 6), np.add(colour, 6))


def until(condition, seconds=30):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.005)
    return result
