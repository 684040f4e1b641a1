"""The ships and their flight. Positions are fractions of the frame from its top left."""

import math

import numpy as np

from demo_game.ships.scene import Pose

DISTANCES = (45.0, 80.0, 115.0)
"""The paper's D1, D2 and D3 in metres."""
# The paper's ships were 200, 100 and 40 px long: 5.6°, 2.8° and 1.1°. These fractions of the frame's
# height are the same angles on a 24-inch monitor at 60 cm.
_LENGTHS = (0.197, 0.098, 0.039)
# The paper gives no speeds. In frame widths a second, these are about 6°, 4.5° and 3° a second.
_SPEEDS = (0.12, 0.09, 0.06)
_LANES = (0.16, 0.9)  # the HUD lies above
ENEMIES, ALLIES = 15, 5


class Ship:
    """Crosses the screen in straight lines. Its paths depend on the seed alone, never on the play.

    Attributes:
        rank: an enemy's place in `DISTANCES`; `None` for an ally.
        length: as a fraction of the frame's height.
        dwell: seconds for which it has been looked at in this crossing.
    """

    def __init__(self, id: int, rank: int | None, seed: int) -> None:
        self.id, self.rank = id, rank
        self._random = np.random.default_rng([seed, id])
        self._launch()
        self.fly(self._random.uniform(0.1, 0.8) / abs(self.vx))

    @property
    def enemy(self) -> bool:
        return self.rank is not None

    @property
    def on_screen(self) -> bool:
        return 0 < self.x < 1

    def pose(self, time: float) -> Pose:
        model, bank = "raider" if self.enemy else "shuttle", 0.8 + 0.2 * math.sin(0.9 * time + 2.4 * self.id)
        return Pose(model, self.id, self.x, self.y, self.distance, self.length, self.vx, self.vy, bank)

    def fly(self, dt: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt
        if abs(self.x - 0.5) > 0.5 + self._margin and (self.x > 0.5) == (self.vx > 0):
            self._launch()

    def _launch(self) -> None:
        uniform = self._random.uniform
        distance = uniform(DISTANCES[0], DISTANCES[-1]) if self.rank is None else DISTANCES[self.rank]
        self.distance = distance + uniform(-3, 3)  # so that ships of one rank pass each other
        self.length = float(np.interp(distance, DISTANCES, _LENGTHS))
        self._margin = 0.5 * self.length
        way = 1 if uniform() < 0.5 else -1
        self.x, self.y = 0.5 - way * (0.5 + self._margin), uniform(*_LANES)
        self.vx = way * float(np.interp(distance, DISTANCES, _SPEEDS)) * uniform(0.8, 1.2)
        self.vy = (uniform(*_LANES) - self.y) * abs(self.vx) / (1 + 2 * self._margin)
        self.dwell = 0.0


def make_fleet(seed: int) -> dict[int, Ship]:
    """Five enemies at each distance and five allies, by id."""
    ranks = [*(number % len(DISTANCES) for number in range(ENEMIES)), *[None] * ALLIES]
    return {id: Ship(id, rank, seed) for id, rank in enumerate(ranks, 1)}
