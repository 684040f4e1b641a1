"""Whether the player is looking at the frame, and deliberate blinks."""

import copy
import math
from typing import NamedTuple

from gazeplug.core.focus import Presence
from gazeplug.core.samples import Point
from gazeplug.estimate.base import Estimate
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.noise import mean
from gazeplug.pipeline.intake import Intake
from gazeplug.pipeline.looks import reach, within
from gazeplug.pipeline.visits import Visit

SHORTEST_BLINK, LONGEST_BLINK = 0.35, 1.5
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
        self._closed = -math.inf
        self._outside_since = math.inf

    @property
    def reopened(self) -> bool:
        """Whether the eyes have just opened after as long as a deliberate blink."""
        return self.pending is not None and self.pending.opened < math.inf

    def lose(self) -> None:
        """The eye has been unseen for longer than a natural blink."""
        if self.pending is None:
            self.presence = "absent"
            self._outside_since = math.inf

    def see(self, time: float, estimate: Estimate, size: tuple[int, int]) -> None:
        """Take in a frame in which the eye was seen. A point within its uncertainty of the frame is in it."""
        x, y = estimate.point
        sigma_x, sigma_y = estimate.uncertainty
        width, height = size
        if -sigma_x <= x <= width + sigma_x and -sigma_y <= y <= height + sigma_y:
            self.presence = "looking"
            self._outside_since = math.inf
        else:
            self._outside_since = min(self._outside_since, time)
            if self.presence != "looking" or time - self._outside_since >= _TURNED:
                self.presence = "away"

    def follow(self, time: float, intake: Intake, visit: Visit | None) -> Blink | None:
        """Take in the eye's losses and returns. Gives a deliberate blink once it is complete."""
        if self.pending and not self.reopened and intake.found > self.pending.closed:
            self.pending = _opened(self.pending, intake)
        blink = self.pending
        if intake.closed != self._closed:
            self._closed = intake.closed
            self.pending = blink or self._closing(intake, visit)
        if blink is None:
            return None

        if intake.seen - blink.opened >= _AFTER:
            self.pending = None
            place = _steady(intake.eye, blink.opened, intake.seen)
            return blink if place and within(place, blink.place, reach(intake.eye.noise.wander)) else None
        deadline = blink.opened + 3 * _AFTER if self.reopened else blink.closed + LONGEST_BLINK + _AFTER
        if time > deadline:
            self.pending = None
        return None

    def _closing(self, intake: Intake, visit: Visit | None) -> Blink | None:
        """The start of a blink, if the eyes have closed on a steady look within the frame."""
        was_looking = self.presence == "looking" and self._outside_since == math.inf
        if not (was_looking and intake.found < intake.closed):
            return None
        place = _steady(intake.eye, intake.closed - _BEFORE, intake.closed)
        return Blink(intake.closed, place, copy.copy(visit)) if place else None


def _opened(blink: Blink, intake: Intake) -> Blink | None:
    """The blink with its end, unless it was too short or too long, or the tracker fell silent in it."""
    is_deliberate = SHORTEST_BLINK <= intake.found - blink.closed <= LONGEST_BLINK
    return blink._replace(opened=intake.found) if is_deliberate and intake.closed >= blink.closed else None


def _steady(eye: Eye, start: float, end: float) -> Point | None:
    """Where the gaze was from `start` to `end`, if it was seen all the while and stayed there."""
    path = eye.since(start - 1e-6)
    times = [time for time, _, _ in path]
    if len(path) < 2 or max(times) - min(times) < 0.5 * (end - start):
        return None
    _, mean_x, mean_y = mean(path)
    jitter_x, jitter_y = eye.noise.jitter
    radii = reach((2 * jitter_x, 2 * jitter_y))
    stayed = all(within((x, y), (mean_x, mean_y), radii) for _, x, y in path)
    return (mean_x, mean_y) if stayed else None
