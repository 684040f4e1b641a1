"""Whether the player is looking at the frame, and deliberate blinks."""

import copy
import math
from typing import NamedTuple

from gazeplug.core.focus import Presence
from gazeplug.core.samples import Point
from gazeplug.estimate.base import Estimate
from gazeplug.eye.online.changepoint import Eye
from gazeplug.pipeline.intake import Intake
from gazeplug.pipeline.looks import reach, within
from gazeplug.pipeline.visits import Visit

DELIBERATE = (0.35, 1.5)
"""Seconds that a deliberate blink lasts. Natural ones are shorter; after longer, the player was gone."""
_BEFORE, _AFTER = 0.2, 0.12  # seconds of steady gaze on each side of one
_TURNED = 0.15  # seconds outside the frame until the player is away


class Blink(NamedTuple):
    """Eyes that `closed` after a steady look at `place`. `visit` is a copy of the one that had the focus."""

    closed: float
    place: Point
    visit: Visit | None
    opened: float = math.inf


class PresenceDetector:
    """Follows `presence`. A blink is deliberate only between two steady looks at one place.

    Attributes:
        pending: a closing of the eyes that may yet turn out to be one. Until then the player is present.
    """

    def __init__(self) -> None:
        self.presence: Presence = "absent"
        self.pending: Blink | None = None
        self._closed, self._outside_since = -math.inf, math.inf

    @property
    def reopened(self) -> bool:
        """Whether the eyes have just opened after as long as a deliberate blink."""
        return self.pending is not None and self.pending.opened < math.inf

    def lose(self) -> None:
        """The eye has been unseen for longer than a natural blink."""
        if self.pending is None:
            self.presence, self._outside_since = "absent", math.inf

    def see(self, time: float, estimate: Estimate, size: tuple[int, int]) -> None:
        """Take in a frame in which the eye was seen. A point within its uncertainty of the frame is in it."""
        (x, y), (sigma_x, sigma_y) = estimate.point, estimate.uncertainty
        if -sigma_x <= x <= size[0] + sigma_x and -sigma_y <= y <= size[1] + sigma_y:
            self.presence, self._outside_since = "looking", math.inf
        else:
            self._outside_since = min(self._outside_since, time)
            if self.presence != "looking" or time - self._outside_since >= _TURNED:
                self.presence = "away"

    def follow(self, time: float, intake: Intake, visit: Visit | None) -> Blink | None:
        """Take in the eye's losses and returns. Gives a deliberate blink once it is complete."""
        blink, eye = self.pending, intake.eye
        if blink and blink.opened == math.inf and intake.found > blink.closed:
            deliberate = DELIBERATE[0] <= intake.found - blink.closed <= DELIBERATE[1]
            self.pending = blink = (
                blink._replace(opened=intake.found) if deliberate and intake.closed >= blink.closed else None
            )
        if intake.closed != self._closed:
            self._closed = closed = intake.closed
            looking = self._outside_since == math.inf and self.presence == "looking"
            if (
                blink is None
                and looking
                and intake.found < closed
                and (place := _steady(eye, closed - _BEFORE, closed))
            ):
                self.pending = Blink(closed, place, copy.copy(visit))
        if blink is None:
            return None
        if intake.seen - blink.opened >= _AFTER:
            self.pending, place = None, _steady(eye, blink.opened, intake.seen)
            return blink if place and within(place, blink.place, reach(eye.noise.wander)) else None
        if time > (blink.opened + 3 * _AFTER if self.reopened else blink.closed + DELIBERATE[1] + _AFTER):
            self.pending = None
        return None


def _steady(eye: Eye, start: float, end: float) -> Point | None:
    """Where the gaze was from `start` to `end`, if it was seen all the while and stayed there."""
    path = eye.since(start - 1e-6)
    if len(path) < 2 or path[0][0] - path[-1][0] < 0.5 * (end - start):
        return None
    _, x, y = (sum(each) / len(path) for each in zip(*path, strict=True))
    radii = reach((2 * eye.noise.jitter[0], 2 * eye.noise.jitter[1]))
    return (x, y) if all(within(each[1:], (x, y), radii) for each in path) else None
