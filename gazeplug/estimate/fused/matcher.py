"""Which marker the eye follows, by a bank of Kalman filters (multiple-model estimation; Magill 1965).

A real eye hardly moves for 0.3 s after a dot starts, and then jumps onto it. It overshoots each turn in the
same way. So a hypothesis is a marker, a lag, and the times of those catch-up saccades. Its filter follows the
readings, with the tracker's offset free. The rivals are an eye that stays with its object, one that makes
saccades to anywhere, and one that pursues something else. Positions are degrees from the frame's centre.
"""

import bisect
import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.filter_bank import FilterBank
from gazeplug.estimate.fused.follower import LAGS, Follower, Sighting
from gazeplug.estimate.fused.markers import SPEED, TURNS, Paths
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.noise import Noise

# Seconds until the eye is on the path, with their prior chances: after the start, and after a turn.
# The first are those of real eyes (Zhu et al. 2025), with room for a hand on a mouse.
_ONSETS = {0.0: 0.05, 0.2: 0.2, 0.27: 0.3, 0.34: 0.25, 0.43: 0.13, 0.55: 0.07}
_OVERSHOOTS = {0.05: 0.5, 0.2: 0.5}
_REACTIONS = [(onset, overshoot, overshoot) for onset in _ONSETS for overshoot in _OVERSHOOTS]
_REACTION_CHANCES = np.outer([*_ONSETS.values()], [*_OVERSHOOTS.values()]).ravel()
_DELAYS = np.array([*_REACTIONS, (math.inf,) * 3]).T[:, None]  # the last stays with the object
_SCANNING, _PURSUING = -2, -1  # the places in the bank of the two rivals that have no marker
_SHORTEST_STEP = 0.025  # seconds; closer readings are far from independent, and are skipped
_RECENT = 6  # readings
_SPIKE = 3.5  # standard deviations from the last reading, beyond which one waits for the next to confirm it


class Reading(NamedTuple):
    time: float
    x: float
    y: float


class Match(NamedTuple):
    """The likelihood of the readings so far under each explanation, on a common scale.

    Attributes:
        followed: for each marker.
        stayed, left: that the eye stayed with one of the objects, and that it went elsewhere.
    """

    followed: Floats
    stayed: float
    left: float


class Matcher:
    """Times are seconds from the markers' start, less the latency that the tracker states."""

    def __init__(self, paths: Paths, noise: Noise, follower: Follower, p: Parameters) -> None:
        self._paths = paths
        self._p = p
        self._lags = follower.lags
        self._jitter = np.array(noise.jitter)[:, None] + p.following_jitter**2
        self._drift = p.following_wander * np.array(noise.wander)[:, None] + p.following_drift**2
        self._shape = paths.origins.shape[1], len(LAGS), _DELAYS.shape[2]
        count = math.prod(self._shape) + 2
        self._jump_rates = np.full(count, p.jump_rate)
        self._jump_rates[_SCANNING] = p.scanning_rate
        jump_sizes = np.full(count, p.jump_size)
        jump_sizes[_SCANNING] = p.scanning_size
        self._bank = FilterBank(self._jitter, follower.gain, p.gain_spread, jump_sizes)
        self._readings: list[Reading] = []
        self._predictions: list[Floats] = []
        self._doubted: Reading | None = None
        self._moved_at = [-math.inf]
        self._moved = [np.zeros_like(paths.origins)]

    def move(self, time: float, moved: Floats) -> None:
        """Note how far the markers' objects have moved by `time`, as (2, markers)."""
        self._moved_at.append(time)
        self._moved.append(moved)

    def read(self, time: float, x: float, y: float) -> None:
        """Take in a reading. One that leaps away counts only if the next does not leap back."""
        reading = Reading(time, x, y)
        if not self._readings:
            self._bank.start(x, y)
            self._readings.append(reading)
            self._predictions.append(self._predict(time))
            return
        last = self._readings[-1]
        doubted = self._doubted
        if time - (doubted or last).time < _SHORTEST_STEP:
            return
        if doubted and self._deviations(reading, doubted) < self._deviations(reading, last):
            self._update(doubted)
        if self._deviations(reading, self._readings[-1]) > _SPIKE:
            self._doubted = reading
        else:
            self._doubted = None
            self._update(reading)

    def match(self) -> Match:
        likelihood = self._likelihood()
        by_reaction = self._lags @ likelihood[:_SCANNING].reshape(self._shape)
        followed = by_reaction[:, :-1] @ _REACTION_CHANCES
        return Match(followed, float(by_reaction[:, -1].mean()), float(likelihood[_SCANNING:].mean()))

    def sighting(self, marker: int, scatter: Floats) -> Sighting:
        """What was learned if `marker` was followed. `scatter` is the variance of where the eye rested."""
        likelihood = self._likelihood()[:_SCANNING].reshape(self._shape)[marker, :, :-1]
        joint = likelihood * self._lags[:, None] * _REACTION_CHANCES
        lag, reaction = np.unravel_index(joint.argmax(), joint.shape)
        likeliest = np.ravel_multi_index((marker, lag, reaction), self._shape)
        gain = self._bank.gain[:, likeliest]
        origin = self._paths.origins[:, marker]
        away = np.array([each[:, likeliest] for each in self._predictions]) - origin

        # Each reading, less the eye's motion, shows what the tracker gives at the origin.
        table = np.array(self._readings)
        times = table[:, 0] - LAGS[lag]
        at_origin = table[:, 1:] - gain * away
        resting = np.median(at_origin[times <= max(times[0], 0)], 0)
        following = np.median(at_origin[times >= min(times[-1], _REACTIONS[reaction][0])], 0)
        share = self._p.sighting_error**2 / (self._p.sighting_error**2 + scatter)
        reading = share * resting + (1 - share) * following
        return Sighting(
            _pair(reading), _pair(origin), _pair(share * scatter), joint.sum(1) / joint.sum(), gain
        )

    def _likelihood(self) -> Floats:
        """Tempered, since real errors are less independent than the filters take them to be."""
        logs = self._bank.log_likelihood
        return np.exp(np.maximum(self._p.following_weight * (logs - logs.max()), -50))

    def _deviations(self, a: Reading, b: Reading) -> float:
        """The distance between two readings, in standard deviations of a following eye's step."""
        pursuit = (SPEED * (a.time - b.time)) ** 2
        variance_x, variance_y = (2 * each + pursuit for each in self._jitter.flat)
        return math.sqrt((a.x - b.x) ** 2 / variance_x + (a.y - b.y) ** 2 / variance_y)

    def _predict(self, time: float) -> Floats:
        """The gaze under each hypothesis, as (2, hypotheses)."""
        seen = time - LAGS
        since_turn = (seen - TURNS[:, None])[..., None]
        elapsed = (since_turn * (since_turn > _DELAYS)).reshape(len(TURNS), -1)
        frames = [self._moved[bisect.bisect(self._moved_at, each) - 1] for each in seen.tolist()]
        moved = np.stack(frames, 2).repeat(self._shape[2], 2)
        return np.append(self._paths.after(elapsed, moved).reshape(2, -1), np.zeros((2, 2)), 1)

    def _velocity(self) -> Floats:
        """That of the last few readings."""
        first, last = self._readings[-_RECENT:][0], self._readings[-1]
        return np.array([last.x - first.x, last.y - first.y]) / max(last.time - first.time, _SHORTEST_STEP)

    def _update(self, reading: Reading) -> None:
        p = self._p
        seconds = reading.time - self._readings[-1].time
        predicted = self._predict(reading.time)
        step = predicted - self._predictions[-1]
        step[:, _PURSUING] = self._velocity() * seconds
        self._readings.append(reading)
        self._predictions.append(predicted)
        # An eye that moves misses its target by a share of each step.
        length = np.hypot(*step)
        slip = p.pursuit_slip**2 * length + (p.saccade_slip * length) ** 2
        slip[_PURSUING] = p.other_pursuit**2 * seconds
        self._bank.predict(step, self._drift * seconds + slip)
        self._bank.update(reading.x, reading.y, -np.expm1(-self._jump_rates * seconds))


def _pair(values: Floats) -> Point:
    return values.item(0), values.item(1)
