"""The sound effects of both games, synthesised as mono waves within -1 to 1."""

import functools

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 44_100


@functools.cache
def effects() -> dict[str, Wave]:
    return {
        "select": 0.2 * _sweep(0.04, 880, 880),
        "press": 0.4 * _notes(0.06, 7, 14),
        "laser": 0.4 * _sweep(0.18, 1900, 260, brightness=0.5),
        "enemy_shot": 0.35 * _sweep(0.3, 420, 130, brightness=0.8),
        "hit": 0.35 * (_sweep(0.1, 520, 300) + _noise(0.1, 5000)),
        "pop": 0.5 * _sweep(0.12, 500, 1500),
        "explosion": 0.6 * _noise(0.8, 900) + 0.4 * _sweep(0.8, 110, 35),
        "big_explosion": 0.6 * _noise(2.2, 450) + 0.4 * _sweep(2.2, 80, 25),
        "hurt": 0.5 * _noise(0.35, 1500) + 0.5 * _sweep(0.35, 160, 55, brightness=0.7),
        "door": 0.3 * _noise(0.6, 2500)[::-1],
        "notice": 0.35 * _notes(0.05, 12, 19),
        "reward": 0.45 * _notes(0.07, 3, 7, 10, 15),
        "mistake": 0.5 * _notes(0.16, -10, -16),
        "alarm": 0.4 * np.tile(_sweep(0.45, 330, 620, brightness=0.6), 3),
        "won": 0.5 * _notes(0.12, -2, 3, 7, 10, 7, 15),
        "lost": 0.5 * _notes(0.26, -2, -5, -9, -14),
    }


def _sweep(seconds: float, start: float, end: float, brightness: float = 0.2) -> Wave:
    """A tone that glides between two frequencies in Hz. `brightness` is its share of harmonics."""
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, round(seconds * RATE))) / RATE
    return _envelope(np.sin(phase + 2 * brightness * np.sin(phase)))  # FM synthesis (Chowning 1973)


def _notes(seconds: float, *semitones: int) -> Wave:
    """A tune in semitones from A4, a note every `seconds`. Its last note is held."""
    pitches = [440 * 2 ** (semitone / 12) for semitone in semitones]
    lengths = [seconds] * (len(pitches) - 1) + [3 * seconds]
    return np.concatenate([_sweep(*note, note[1], 0.4) for note in zip(lengths, pitches, strict=True)])


def _noise(seconds: float, cutoff: float) -> Wave:
    """White noise, low-passed at about `cutoff` Hz by interpolating between random values."""
    knots = np.random.default_rng(0).uniform(-1, 1, round(2 * cutoff * seconds))
    return _envelope(
        np.interp(np.linspace(0, len(knots) - 1, round(seconds * RATE)), range(len(knots)), knots)
    )


def _envelope(wave: Wave) -> Wave:
    """A 3 ms attack and a decay to zero, so that neither end clicks."""
    return wave * np.minimum(np.arange(len(wave)) / (0.003 * RATE), 1) * np.linspace(1, 0, len(wave)) ** 2
