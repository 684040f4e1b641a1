"""A round of markers: each leaves its object in its own direction, and the gaze is matched to their paths."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.paths import STEP, log_odds

SECONDS, REACH = 0.8, 3.0
"""A marker goes this many degrees out, round an ellipse, and is back after that long."""
_WIDTH = 1.2  # half of the ellipse's, in degrees. Neighbours turn opposite ways, which tells them apart.
_MARGIN = 0.4  # degrees that a marker keeps from the frame's edge
# How a following eye may look through a tracker: seconds behind, and the share of the motion in x and y.
_LAGS = np.array([0.08, 0.16, 0.24, 0.12, 0.22])
_GAINS = np.array([[0.85] * 5, [0.8] * 3 + [0.45] * 2])[:, None, :, None]
_FIT = 0.22  # of a perfect follower's log odds; a glance that happens to go with a marker has less
_DIRECTIONS = np.exp(2j * np.pi * np.arange(12) / 12)


class Match(NamedTuple):
    """For each marker: the log odds that it was followed, whether they suffice, and its origin as read."""

    log_odds: Floats
    fits: np.ndarray
    readings: Floats


class Round:
    """Positions are degrees from the frame's centre, as (2, markers).

    Args:
        origins: where the markers start, likeliest first.
        half: half of the frame's size.
        number: how many rounds this look has had.
    """

    def __init__(self, time: float, origins: Floats, half: Point, number: int = 0) -> None:
        self.began, self.origins = time, origins
        self._limits = np.maximum(np.array(half)[:, None] - _MARGIN, 0)
        self._directions = _directions(origins[0] + 1j * origins[1], *self._limits.flat)
        self._spins = (-1.0) ** (np.angle(self._directions).argsort().argsort() + number)
        self._times: list[float] = []
        self._shown: list[Floats] = []

    def show(self, time: float, moved: Floats) -> Floats:
        """Where the markers are now, if their objects have `moved` by so much."""
        angle = 2 * math.pi * min((time - self.began) / SECONDS, 1)
        away = self._directions * (
            REACH * (1 - math.cos(angle)) / 2 + 1j * _WIDTH * math.sin(angle) * self._spins
        )
        origins = self.origins + moved
        limits = np.maximum(self._limits, abs(origins))
        self._times.append(time)
        self._shown.append(
            np.minimum(np.maximum(origins + np.array([away.real, away.imag]), -limits), limits)
        )
        return self._shown[-1]

    def match(self, times: Floats, gaze: Floats, jitter: Point, p: Parameters) -> Match:
        """`gaze` is (2, n) readings of where the eye was at `times`, each with the variance `jitter`."""
        bins = np.unique((times - self.began) // STEP, return_inverse=True)[1]
        members = bins[:, None] == np.arange(bins.max() + 1)
        mean, share = members / members.sum(0), 1 / members.sum(0)
        shown = np.stack(self._shown, 2) - self.origins[..., None]
        trailed = times - _LAGS[:, None]
        paths = _GAINS * np.array(
            [[np.interp(trailed, self._times, each) for each in axis] for axis in shown]
        )
        noise = np.outer(jitter, share[1:] + share[:-1])[:, None, None]
        # A mean would spread a saccade over two steps, which then look like pursuit.
        steps = np.diff([np.median(gaze[:, each], 1) for each in members.T], axis=0).T
        each = log_odds(steps[:, None, None], np.diff(paths @ mean), noise, p).sum(2)
        likeliest = paths[:, np.arange(len(each)), each.argmax(1)]
        odds, perfect = np.logaddexp.reduce(each, 1) - math.log(len(_LAGS)), np.diff(likeliest @ mean)
        best = log_odds(perfect, perfect, noise[:, 0], p).sum(1)
        return Match(odds, odds > np.maximum(_FIT * best, 1), np.median(gaze[:, None] - likeliest, 2))


def _directions(origins: np.ndarray, limit_x: float, limit_y: float) -> np.ndarray:
    """Each in turn takes the direction that stays on screen and is farthest from those already taken."""
    chosen: list[complex] = []
    for origin in origins.tolist():
        ends = origin + REACH * _DIRECTIONS
        beyond = np.maximum(abs(ends.real) - limit_x, 0) + np.maximum(abs(ends.imag) - limit_y, 0)
        apart = abs(_DIRECTIONS[:, None] - np.array(chosen)).min(1, initial=2)
        # Of equals, a level one is best, since trackers are noisier up and down; then one that leads away.
        away = np.tanh(((origin - origins.mean()) * _DIRECTIONS.conj()).real)
        chosen.append(
            _DIRECTIONS[(apart - 0.6 * beyond + 0.1 * abs(_DIRECTIONS.real) + 0.01 * away).argmax()]
        )
    return np.array(chosen)
