"""Simulated gaze in degrees, with the truth beside it."""

from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from gazeplug import Gaze


class Simulated(NamedTuple):
    gaze: Gaze
    look: np.ndarray  # which look each sample belongs to; -1 in a saccade
    moving: np.ndarray


def simulate(rate, jitter, *, seconds=60.0, pursuit=0.3, speed=(6, 25), seed=0):
    """Looks of 0.25 to 0.9 s, some of which follow a target, with saccades of 4 to 15° between them."""
    random = np.random.default_rng(seed)
    time = np.arange(round(seconds * rate)) / rate
    point, look, moving = np.zeros(len(time), complex), np.full(len(time), -1), np.zeros(len(time), bool)
    now, place, count = 0.0, 0j, 0

    def heading():
        return np.exp(2j * np.pi * random.random())

    while now < seconds:
        follows = random.random() < pursuit
        length = random.uniform(0.5, 0.9) if follows else random.uniform(0.25, 0.6)
        velocity = follows * random.uniform(*speed) * heading()
        part = slice(*time.searchsorted([now, now + length]))
        point[part], look[part], moving[part] = place + velocity * (time[part] - now), count, follows
        now, place, count = now + length, place + velocity * length, count + 1
        jump = random.uniform(4, 15) * heading()
        jump *= -1 if abs(place + jump) > abs(place - jump) + 3 else 1
        length = 0.021 + 0.0022 * abs(jump)
        part = slice(*time.searchsorted([now, now + length]))
        point[part] = place + jump * (1 - np.cos(np.pi * (time[part] - now) / length)) / 2
        now, place = now + length, place + jump
    x, y = random.normal([point.real, point.imag], jitter)
    return Simulated(Gaze(time, x, y), look, moving)


def with_smoothed_noise(truth, deviation, seconds, passes=1):
    """Adds noise of `deviation` degrees that went through `passes` low-pass filters of `seconds` each."""
    gaze, noise = truth.gaze, np.random.default_rng(1).normal(size=(2, len(truth.gaze)))
    for _ in range(passes):
        noise = lfilter([1], [1, -np.exp(-gaze.time[1] / seconds)], noise)
    x, y = (gaze.x, gaze.y) + noise / noise.std() * deviation
    return truth._replace(gaze=Gaze(gaze.time, x, y))


def score(truth, found):
    """Shares of the looks' samples: in a fixation that is mostly their own look, and of the right kind."""
    kept, kind = np.zeros(len(truth.look), bool), np.zeros(len(truth.look), bool)
    for first, stop, follows in zip(found.first, found.stop, found.pursuit, strict=True):
        looks = truth.look[first:stop]
        kept[first:stop] = looks == np.bincount(looks + 1).argmax() - 1
        kind[first:stop] = truth.moving[first:stop] == follows
    still = (truth.look >= 0) & ~truth.moving
    return {
        "kept": kept[truth.look >= 0].mean(),
        "still": kind[still].mean(),
        "moving": kind[truth.moving].mean() if truth.moving.any() else np.nan,
        "count": len(found) / (truth.look.max() + 1),
    }
