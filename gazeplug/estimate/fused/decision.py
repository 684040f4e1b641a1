"""The decision rule: which object to name, and how strong the evidence for its dwell is."""

import math

from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.posterior import Posterior

_LONGEST_HOLD = 0.6  # seconds after which the odds in favour of the named object grow no more
_ROAMING = 0.01  # the variance of an eye's motion over an object that it stays on, over the object's size²


class Decision:
    """
    Attributes:
        object: the id that is named.
        evidence: from 0 to 1, its probability over the visit, discounted for what makes a dwell unsafe.
    """

    def __init__(self, parameters: Parameters) -> None:
        self._p = parameters
        self.object: int | None = None
        self.evidence = self._lasted = self._against = self._for = self._all = self._x = self._y = 0.0

    def step(
        self, seconds: float, chances: dict[int, float], boxes: dict[int, list[float]], found: Posterior
    ) -> None:
        """Take in `seconds` more of gaze. `chances` and `boxes` are those of `Targets`."""
        p, named = self._p, self.object
        total = sum(chances.values())
        best: int | None = None
        top = held = max(1 - total, 0) * p.naming_odds
        for id, chance in chances.items():
            if chance > top:
                best, top = id, chance
        if named:
            held = chances.get(named, 0.0) * (1 + p.hold_rate * min(self._lasted, _LONGEST_HOLD))
        # CUSUM (Page 1954): a clear lead takes over at once, and a slight one only if it lasts.
        lead = math.log((top + 1e-9) / (held + 1e-9))
        self._against = 0.0 if best == named else max(self._against + seconds * lead, 0)
        if self._against > p.switch_threshold or (named and named not in chances):
            self.object = best if seconds else None
            self.evidence = self._lasted = self._against = self._for = self._all = 0.0
        if self.object and seconds:
            chance = chances[self.object]
            self._weigh(
                seconds, chance, min(total - chance + found.salient, 1 - chance), boxes[self.object], found
            )

    def _weigh(
        self, seconds: float, chance: float, rivals: float, box: list[float], found: Posterior
    ) -> None:
        p, (left, top, right, bottom), (spread_x, spread_y) = self._p, box, found.spread
        kept = math.exp(-seconds / p.evidence_time)
        # The prior alone must not carry a dwell: the corrected reading has to be at the object, and to stay
        # there rather than sweep across it, as a reader's does.
        gap = max(left, -right, 0) ** 2 + max(top, -bottom, 0) ** 2
        x, y = (left + right) / 2, (top + bottom) / 2
        moved_x, moved_y = (x - self._x, y - self._y) if self._lasted else (0.0, 0.0)
        older = min(self._lasted / (self._lasted + seconds), kept)
        self._x, self._y, self._lasted = x - older * moved_x, y - older * moved_y, self._lasted + seconds
        sweep = moved_x**2 / (spread_x**2 + _ROAMING * (right - left) ** 2)
        sweep += moved_y**2 / (spread_y**2 + _ROAMING * (bottom - top) ** 2)
        steady = math.exp(-gap / p.dwell_gap**2 - sweep / p.dwell_sweep**2)
        self._for = kept * self._for + seconds * chance * steady
        self._all = kept * self._all + seconds * (1 + (p.rival_cost - 1) * rivals)
        self.evidence = self._for / self._all
