"""What was learned of a player's tracker, as a dict that `json` can write."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gazeplug.core.errors import InputError, number, pair
from gazeplug.estimate.fused.calibration import CalibrationFilter
from gazeplug.eye.online.noise import Noise

VERSION = 1
_LIMITS = {
    "offset": (-180, 180),
    "offset_sd": (0, 180),
    "gain": (-1, 1),
    "gain_sd": (0, 1),
    "jitter": (0, 20),
}


def save_state(calibration: CalibrationFilter, noise: Noise) -> dict[str, Any]:
    """Pairs are for x and y, in degrees."""
    jitter = np.sqrt(noise.jitter).clip(*_LIMITS["jitter"])
    state = dict(zip(_LIMITS, [*calibration.grid.moments(calibration.table), jitter], strict=True))
    pairs = {name: [round(value, 4) for value in values.tolist()] for name, values in state.items()}
    return {"version": VERSION, **pairs, "autocorrelation": round(noise.autocorrelation, 4)}


def load_state(state: object, calibration: CalibrationFilter, noise: Noise, same_player: float) -> None:
    """Nothing changes unless all of `state` is valid."""
    if not isinstance(state, Mapping) or "version" not in state:
        raise InputError(f"state is {state!r:.80}; it must be a dict from hook.save_state().")
    if repr(state["version"]) != repr(VERSION):
        raise InputError(f"state has version {state['version']!r}; this gazeplug reads version {VERSION}.")
    offset, offset_sd, gain, gain_sd, jitter = (
        np.array(pair(f"state[{name!r}]", state.get(name), *limits))[:, None]
        for name, limits in _LIMITS.items()
    )
    autocorrelation = number("state['autocorrelation']", state.get("autocorrelation"), -1, 1)
    at = calibration.grid
    # Nobody sits down in quite the same place twice, and this may be somebody else.
    saved = at.normal(offset, np.hypot(offset_sd, 0.3), gain, np.hypot(gain_sd, 0.02))
    calibration.restart(same_player * saved + (1 - same_player) * at.prior)
    noise.assume((jitter.item(0) ** 2, jitter.item(1) ** 2), autocorrelation)
