"""A simulated player who knows only what the X display shows, and so checks the clients' geometry."""

import time

import cv2
import numpy as np
from PIL import ImageGrab

RED, GREEN, BLUE, MAGENTA, CYAN = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255), (0, 255, 255)
MARKER, MONITOR = (255, 196, 40), np.array([1600, 1000])


class Player:
    def __init__(self, eye, display):
        self.eye, self._display = eye, display

    def picture(self):
        return ImageGrab.grab(xdisplay=self._display)

    def patches(self, colour, picture=None):
        """The centre of each patch of a colour, in the display's pixels, the largest first."""
        mask = cv2.inRange(np.asarray(picture or self.picture()), np.subtract(colour, 6), np.add(colour, 6))
        moments = map(cv2.moments, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        found = sorted((each for each in moments if each["m00"] > 20), key=lambda each: -each["m00"])
        return [np.array([each["m10"], each["m01"]]) / each["m00"] for each in found]

    def look(self, colour):
        """At the largest patch of a colour, once there is one."""
        place = until(lambda: self.patches(colour))[0]
        self.eye.at = place / MONITOR
        return place

    def choose(self, place, done):
        """Look at a place, and follow a marker that starts there, until `done`."""
        at = place

        def step():
            nonlocal at
            markers = self.patches(MARKER)
            nearest = min(markers, key=lambda each: np.hypot(*(each - at)), default=place)
            at = nearest if np.hypot(*(nearest - at)) < 70 or not markers else at
            self.eye.at = at / MONITOR
            return done()

        return until(step)


def until(condition, seconds=30):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.005)
    return result
