"""A tracker's offset as a hidden Markov chain on a grid: it starts near 0, wanders, and now and then jumps.

Maps have shape (..., y, x) over the offsets. The tracker's scatter and the pace of its wander are not
known, so the chain is run for a few of each, and they are weighed by how well they explain the evidence.
"""

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats

Maps = NDArray[np.float32]

STEP = 2.0
"""Seconds over which the offset is taken to hold still."""
WANDERS = (0.01, 0.06, 0.2)
"""Paces, in degrees per root of a second."""
_JUMP = 0.002  # the chance in one step that the player shifts in the chair
_MISSTATED = 0.02  # the chance that the tracker was never as good as it says
_WIDE = 3.0  # degrees that either of those adds
_GRID = (-2, -1)


def diffusion(offsets: Floats, variance: float) -> Maps:
    """The matrix that blurs along `offsets`. Unlike a sampled Gaussian, it is right below a cell's width."""
    neighbours = np.eye(len(offsets), k=1) + np.eye(len(offsets), k=-1)
    laplacian = (neighbours - np.diag(neighbours.sum(0))) / (offsets[1] - offsets[0]) ** 2
    rates, modes = np.linalg.eigh(laplacian)
    return np.maximum(modes * np.exp(rates * variance / 2) @ modes.T, 1e-12).astype(np.float32)


def smooth(evidence: Maps, offsets: Floats, stated: Floats) -> tuple[Maps, Floats]:
    """The forward-backward algorithm.

    Args:
        evidence: log odds of each offset against chance, as (steps, scatters, y, x).
        stated: the standard deviation of the first offset on each axis.

    Returns:
        The posterior as (steps, y, x), and each scatter's and pace's log odds as (scatters, paces).
    """
    anywhere = _bell(offsets, stated + _WIDE)
    wander, jump = np.stack([diffusion(offsets, pace**2 * STEP) for pace in WANDERS]), _JUMP * anywhere
    peak = evidence.max(_GRID, keepdims=True)
    likelihood = np.exp(np.maximum(evidence - peak, -25))[:, :, None]
    belief = np.empty((*evidence.shape[:2], *wander.shape), np.float32)

    fit = np.zeros(belief.shape[1:3]) + peak.sum(0)[..., 0]
    expected = (1 - _MISSTATED) * _bell(offsets, stated) + _MISSTATED * anywhere
    for step, seen in enumerate(likelihood):
        belief[step] = expected * seen
        total = belief[step].sum(_GRID, keepdims=True)
        belief[step] /= total
        fit += np.log(total[..., 0, 0])
        expected = wander @ belief[step] @ wander * (1 - _JUMP) + jump

    later = np.ones_like(belief[0])
    for step in range(len(belief) - 1, 0, -1):
        later *= likelihood[step]
        later /= later.sum(_GRID, keepdims=True)
        later = wander @ later @ wander * (1 - _JUMP) + (later * jump).sum(_GRID, keepdims=True)
        belief[step - 1] *= later
    belief /= belief.sum(_GRID, keepdims=True)
    return np.einsum("tspyx,sp->tyx", belief, shares(fit).astype(np.float32)), fit


def shares(log_odds: Floats) -> Floats:
    """Log odds as probabilities that sum to 1."""
    odds = np.exp(log_odds - log_odds.max())
    return odds / odds.sum()


def _bell(offsets: Floats, sigma: Floats) -> Maps:
    x, y = (shares(-0.5 * (offsets / each) ** 2) for each in sigma)
    return np.outer(y, x).astype(np.float32)
