"""Self-calibration: the tracker's offset and gain on each axis, learned from where looks fall in the scene.

The belief is a table over all combinations of a few dozen offsets and a few gains for x and for y. Unlike
a Gaussian it can hold two explanations at once, as it must when objects look alike or the head shifts.
Positions are degrees from the frame's centre.
"""

import math

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.hypotheses import AS_CLAIMED, BETTER, GAINS, OFFSETS, Axis, summing_to_one
from gazeplug.estimate.fused.matrices import Map, product
from gazeplug.estimate.fused.prior import Prior

_SHIFTS = 0.008  # head shifts a second
_TEMPER = 0.45  # looks are not independent and the prior is not exact, so each counts for less than one
_OFF_SCREEN = 0.05  # a look's likelihood where nothing explains it
_HINT = 6.0
_RECENT = 0.1  # a look's share in the memory of how cluttered the scenes were
# Kinds of player, by their shares of looks that fall as the prior says, a few degrees from that, or anywhere.
_PLAYERS = np.array(
    [
        (0.94, 0.04, 0.02),
        (0.7, 0.15, 0.15),
        (0.4, 0.1, 0.5),
        (0.3, 0.6, 0.1),
        (0.02, 0.8, 0.18),
        (0.02, 0.08, 0.9),
    ]
)
_FIRST_PLAYERS = np.log([0.4, 0.2, 0.05, 0.1, 0.15, 0.1])
_PLAYER_KEPT = 0.99  # from one look to the next
FULL_TRUST = 0.7
"""A prior that explains this share of the looks is heeded fully."""
# A tracker that is far off looks like a player whom the scene does not explain, from whom little is learned.
# So while trust is low, a rival belief takes the prior at its word. It takes over once it has foretold the
# looks so much better that no player who merely looks ahead of things would have let it.
_RIVAL_SHARES, _RIVAL_TEMPER = np.array([0.98, 0.01, 0.01], np.float32), 0.8
_HANDICAP, _CONVINCING = 0.5, 7.0  # nats a look, and in all


class Drift:
    """What is believed of one tracker.

    Attributes:
        trust: the share of this player's looks that the scene's prior explains.
    """

    def __init__(self, accuracy: Point) -> None:
        self._x, self._y = x, y = Axis(accuracy[0]), Axis(accuracy[1])
        # A tracker is often better than it claims, so some weight goes to errors far below its accuracy.
        better = min(1 / (accuracy[0] * accuracy[1]), 1)
        belief = better * np.outer(y.prior(BETTER), x.prior(BETTER))
        belief += np.outer(y.prior(AS_CLAIMED), x.prior(AS_CLAIMED))
        belief /= 1 + better
        self._belief = belief.astype(np.float32)
        shifted = np.outer(y.offset_prior(max(y.sigma, 2.5)), x.offset_prior(max(x.sigma, 2.5)))
        self._shifted = shifted.astype(np.float32)
        self._rival: Map | None = None
        self._lead = self._clutter = 0.0
        self._players = _FIRST_PLAYERS
        # A player who looks ahead of things looks like an offset of a degree or two. Such looks can
        # correct a tracker that is further off than that, and would only spoil a better one.
        self._least_heed = min(accuracy[0] * accuracy[1] / 10, 0.6)
        self._summarise()
        self._judge_player()

    def correct(self, reading: Point) -> tuple[Point, Point]:
        """The likeliest true position of a reading, and its variance from doubt about the calibration."""
        (x, y), (offset_x, gain_x, a_x, b_x), (offset_y, gain_y, a_y, b_y) = reading, *self._moments
        true = x - offset_x - gain_x * x, y - offset_y - gain_y * y
        return true, (a_x + b_x * x * x, a_y + b_y * y * y)

    def age(self, seconds: float, wander: Point) -> None:
        """Allow for slow drift, and for the chance that the head has shifted."""
        across, down = (math.sqrt(variance * sum(wander)) for variance in wander)
        rows, columns = self._y.drifting(seconds, down), self._x.drifting(seconds, across).T

        def aged(belief: Map) -> Map:
            drifted = product((rows @ belief.reshape(len(GAINS), OFFSETS, -1)).reshape(-1, OFFSETS), columns)
            return self._after_shift(drifted.reshape(belief.shape), 1 - math.exp(-_SHIFTS * seconds))

        self._belief = aged(self._belief)
        if self.trust >= FULL_TRUST:
            self._rival, self._lead = None, 0.0
        else:
            self._rival = self._after_shift(self._belief, 1.0) if self._rival is None else aged(self._rival)

    def learn(self, reading: Point, variance: Point, prior: Prior, weight: float) -> None:
        """Take in one look at the view that has this prior."""
        maps, layout = prior.explanations(), prior.view.layout
        extent = np.divide(layout.size, layout.px_per_degree).tolist()
        self._clutter += _RECENT * weight * (prior.clutter - self._clutter)
        down = self._y.footprints(reading[1], variance[1], extent[1], maps.shape[1])
        across = self._x.footprints(reading[0], variance[0], extent[0], maps.shape[2]).T
        flat = maps.reshape(len(maps), -1)

        def likelihood(shares: Map) -> Map:
            return product(down, (shares @ flat).reshape(maps.shape[1:]), across) + _OFF_SCREEN

        # Where the look fell, by the belief so far: it was not fitted to this look, so the test is fair.
        explained = flat @ product(down.T, self._belief, across.T).ravel() + _OFF_SCREEN
        if self._rival is not None:
            trusting = likelihood(_RIVAL_SHARES)
            odds = (self._rival * trusting).sum() / (self._shares @ explained)
            self._lead = max(self._lead + weight * (math.log(odds) - _HANDICAP), 0)
            _weigh(self._rival, trusting, _RIVAL_TEMPER * weight)
        if self._rival is not None and self._lead > _CONVINCING:
            self._belief, self._rival, self._lead, self._players = self._rival, None, 0.0, _FIRST_PLAYERS
            self._judge_player()
        else:
            evidence = np.log(_PLAYERS @ explained)
            earlier = _PLAYER_KEPT * self._players + (1 - _PLAYER_KEPT) * _FIRST_PLAYERS
            self._players = earlier + weight * (evidence - evidence.max())
            self._judge_player()
            heed = self._least_heed + (1 - self._least_heed) * min(self.trust / FULL_TRUST, 1) ** 2
            _weigh(self._belief, likelihood(self._shares), _TEMPER * (1 + self._least_heed) * weight * heed)
        self._summarise()

    def hint(self, reading: Point, variance: Point, target: Point) -> None:
        """Take in that the look was probably at `target`. It can favour a hypothesis only so much."""
        across = self._x.nearness(reading[0], variance[0], target[0])
        down = self._y.nearness(reading[1], variance[1], target[1])
        _weigh(self._belief, 1 + _HINT * np.outer(down, across), 1.0)
        self._summarise()

    def _after_shift(self, belief: Map, chance: float) -> Map:
        """A shift of the head changes the offsets and keeps the gains."""
        table = belief.reshape(len(GAINS), OFFSETS, len(GAINS), OFFSETS)
        of_gains = chance * table.sum(1).sum(2)
        shifted = of_gains[:, None, :, None] * self._shifted[:, None, :]
        shifted += (1 - chance) * table
        return shifted.reshape(belief.shape)

    def _summarise(self) -> None:
        across, down = self._belief.sum(0), self._belief.sum(1)
        self._moments = self._x.moments(across, self._clutter), self._y.moments(down, self._clutter)

    def _judge_player(self) -> None:
        chances = summing_to_one(np.exp(self._players - self._players.max()))
        self._shares = (chances @ _PLAYERS).astype(np.float32)
        self.trust = float(self._shares[0])


def _weigh(belief: Map, likelihood: Map, power: float) -> None:
    belief *= likelihood**power
    belief /= belief.sum()
    belief += 1e-14  # keeps every hypothesis within reach, and off slow subnormal numbers
