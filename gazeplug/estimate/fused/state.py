"""What was learned of a player's tracker, as a dict that `json` can write."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from gazeplug.core.errors import InputError, number, pair
from gazeplug.estimate.fused.calibration import CalibrationFilter
from gazeplug.estimate.fused.follower import Follower
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.noise import Noise

VERSION = 1
_LIMITS = {
    "offset": (-180, 180),
    "offset_sd": (0, 180),
    "gain": (-1, 1),
    "gain_sd": (0, 1),
    "jitter": (0, 20),
}


class Learned(NamedTuple):
    calibration: CalibrationFilter
    noise: Noise
    follower: Follower


def save_state(learned: Learned) -> dict[str, Any]:
    """Pairs are for x and y, in degrees."""
    calibration, noise, follower = learned
    jitter = np.sqrt(noise.jitter).clip(*_LIMITS["jitter"])
    pairs = zip(_LIMITS, [*calibration.grid.moments(calibration.table), jitter], strict=True)
    return {
        "version": VERSION,
        **{name: [round(value, 4) for value in values.tolist()] for name, values in pairs},
        "autocorrelation": round(noise.autocorrelation, 4),
        "latency": round(follower.latency, 3),
        "follows": round(follower.follows, 3),
    }


def load_state(state: object, learned: Learned, age: float, p: Parameters) -> None:
    """Nothing changes unless all of `state` is valid. `latency` and `follows` may be left out."""
    calibration, noise, follower = learned
    if not isinstance(state, Mapping) or "version" not in state:
        raise InputError(f"state is {state!r:.80}; it must be a dict from hook.save_state().")
    if repr(state["version"]) != repr(VERSION):
        raise InputError(f"state has version {state['version']!r}; this gazeplug reads version {VERSION}.")
    offset, offset_sd, gain, gain_sd, jitter = (
        np.array(pair(f"state[{name!r}]", state.get(name), *limits))[:, None]
        for name, limits in _LIMITS.items()
    )
    autocorrelation = number("state['autocorrelation']", state.get("autocorrelation"), -1, 1)
    latency = number("state['latency']", state.get("latency", 0), 0, 1)
    follows = number("state['follows']", state.get("follows", follower.follows), 0, 1)

    # Nobody sits down in quite the same place twice, and in a new sitting this may be somebody else.
    new_sitting = -math.expm1(-age / p.absence_time)
    outdated = new_sitting * (1 - p.same_player)
    saved = calibration.grid.normal(offset, np.hypot(offset_sd, 0.3), gain, np.hypot(gain_sd, 0.02))
    calibration.restart((1 - outdated) * saved + outdated * calibration.grid.prior)
    noise.assume((jitter.item(0) ** 2, jitter.item(1) ** 2), autocorrelation)
    follower.assume(latency, follows)
