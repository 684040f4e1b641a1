"""Kalman filters that run side by side on the same readings, each with its own idea of the eye's motion."""

import numpy as np

from gazeplug.core.grid import Floats

_GAINS = 0.35, 1.3  # the least and the greatest that a usable tracker has


class FilterBank:
    """On each axis a filter's state is the reading without its jitter, and the gain: its step over the eye's.

    Arrays are (2, filters). A reading may also jump by a Cauchy step of `jump_sizes`, one for each filter.
    The two cases are merged by their moments after each reading (first-order generalised pseudo-Bayes).
    """

    def __init__(self, jitter: Floats, gain: Floats, gain_spread: float, jump_sizes: Floats) -> None:
        zeros = np.zeros((2, len(jump_sizes)))
        self._jitter = jitter
        self._jump_variances = jump_sizes**2
        self._place = zeros
        self.gain = zeros + gain[:, None]
        self._variance = zeros + jitter
        self._covariance = zeros
        self._gain_variance = zeros + gain_spread**2
        self.log_likelihood = np.zeros(len(jump_sizes))

    def start(self, x: float, y: float) -> None:
        """Take in the first reading, which only sets the offset."""
        self._place = self._place + np.array([[x], [y]])

    def predict(self, step: Floats, process_noise: Floats) -> None:
        """The eye has moved by `step`."""
        covariance = self._covariance + step * self._gain_variance
        self._place = self._place + self.gain * step
        self._variance = self._variance + step * (self._covariance + covariance) + process_noise
        self._covariance = covariance

    def update(self, x: float, y: float, jump_chance: Floats) -> None:
        innovation = np.array([[x], [y]]) - self._place
        squared = innovation * innovation
        total = self._variance + self._jitter

        # The densities of the reading, times 2π.
        deviations = squared / total
        normal = np.exp(-0.5 * (deviations[0] + deviations[1])) / np.sqrt(total[0] * total[1])
        spread = self._jump_variances + total[0] + total[1]
        cauchy = (1 + (squared[0] + squared[1]) / spread) ** -1.5 / spread
        if_steady = (1 - jump_chance) * normal
        density = if_steady + jump_chance * cauchy
        self.log_likelihood += np.log(density)

        # After a jump the place is the reading, and the gain has learned nothing.
        steady = if_steady / density
        kept_if_steady = self._jitter / total  # the prediction's share in the new place
        kept = steady * kept_if_steady
        on_gain = steady * self._covariance / total
        self._place = self._place + (1 - kept) * innovation
        self._variance = (1 - kept) * self._jitter + kept * (kept_if_steady - kept) * squared
        self.gain = np.clip(self.gain + on_gain * innovation, *_GAINS)
        self._gain_variance = self._gain_variance - on_gain * self._covariance
        self._covariance = kept * self._covariance
