"""The decision rule: which object to name, and how strong the evidence for its dwell is."""

import math

from gazeplug.estimate.fused.parameters import Parameters

_LONGEST_HOLD = 0.6  # seconds after which the odds in favour of the named object grow no more


class Decision:
    """
    Attributes:
        object: the id that is named.
        evidence: its probability over the visit so far, with each other target's counted at its cost.
    """

    def __init__(self, parameters: Parameters) -> None:
        self._p = parameters
        self.object: int | None = None
        self.evidence = self._lasted = self._against = self._for = self._all = 0.0

    def step(self, seconds: float, chances: dict[int, float], gaps: dict[int, float], salient: float) -> None:
        """Take in `seconds` more of gaze. `salient` is the chance of something salient that has no id."""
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
            self._name(best if seconds else None)
        if self.object and seconds:
            chance, kept = chances[self.object], math.exp(-seconds / p.evidence_time)
            rivals = min(total - chance + salient, 1 - chance)
            self._lasted += seconds
            # The prior alone must not carry a dwell: the corrected reading has to be at the object too.
            reached = math.exp(-((gaps[self.object] / p.dwell_gap) ** 2))
            self._for = kept * self._for + seconds * chance * reached
            self._all = kept * self._all + seconds * (1 + (p.rival_cost - 1) * rivals)
            self.evidence = self._for / self._all

    def _name(self, id: int | None) -> None:
        self.object = id
        self.evidence = self._lasted = self._against = self._for = self._all = 0.0
