"""Whether the player is looking at the frame, and deliberate blinks."""

import math

from gazeplug.core.focus import Presence
from gazeplug.estimate.base import Estimate

DELIBERATE = (0.35, 1.5)
"""Seconds that a deliberate blink lasts. Natural ones are shorter; after longer, the player was gone."""
_SETTLED = 0.2  # seconds of looking at the frame that must come before a blink
_TURNED = 0.15  # seconds outside the frame until the player is away


class Attendance:
    """Follows `presence` from the estimates."""

    def __init__(self) -> None:
        self.lose()

    def lose(self) -> None:
        self.presence: Presence = "absent"
        self._inside_since = self._outside_since = math.inf

    def see(self, time: float, estimate: Estimate, size: tuple[int, int]) -> None:
        """Take in a frame in which the eye was seen. A point within its uncertainty of the frame is in it."""
        (x, y), (sigma_x, sigma_y) = estimate.point, estimate.uncertainty
        if -sigma_x <= x <= size[0] + sigma_x and -sigma_y <= y <= size[1] + sigma_y:
            self.presence, self._outside_since = "looking", math.inf
            self._inside_since = min(self._inside_since, time)
        else:
            self._inside_since, self._outside_since = math.inf, min(self._outside_since, time)
            if self.presence != "looking" or time - self._outside_since >= _TURNED:
                self.presence = "away"

    def settled(self, time: float) -> bool:
        """Whether a closing of the eyes at `time` can be a blink, rather than a tracker that lost them."""
        return time - self._inside_since >= _SETTLED

    @property
    def inside(self) -> bool:
        return self._inside_since < math.inf
