"""How well importance predicts fixations (Bernhard et al. 2010, section 6 and appendix A.1)."""

import math
from dataclasses import dataclass, field

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.study.fixations.choices import Choices

BINS = 10
# Importances whose deviation is smaller differ only by rounding.
_EQUAL = 1e-6


@dataclass(frozen=True, eq=False)
class Score:
    """Sums over fixations, which add up across recordings.

    Attributes:
        moments: of the fixations' NIFs: their number, and the sums of duration times 1, NIF and NIF².
        seconds: Eq. 17, 16 and 15 as (3, BINS): fixated objects, all objects, and pixels.
        binned: the number of fixations in `seconds`.
    """

    moments: Floats = field(default_factory=lambda: np.zeros(4))
    seconds: Floats = field(default_factory=lambda: np.zeros((3, BINS)))
    binned: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.moments + other.moments, self.seconds + other.seconds, self.binned + other.binned)

    @property
    def fixations(self) -> int:
        return int(self.moments[0])

    @property
    def nif(self) -> float:
        """Eq. 12."""
        return float(self.moments[2] / self.moments[1]) if self.fixations else math.nan

    @property
    def spread(self) -> float:
        """Eq. 13, as a standard deviation."""
        count, total, _, squares = self.moments.tolist()
        return (
            math.sqrt(count / (count - 1) * max(squares / total - self.nif**2, 0)) if count > 1 else math.nan
        )

    @property
    def histograms(self) -> Floats:
        """Eq. 19."""
        return self.seconds / self.seconds.sum(1, keepdims=True)


def score(choices: Choices, importance: Floats) -> dict[str, Score]:
    """Each phase's score. `importance` is Eq. 8 for each row, and 0 for those that do not count.

    Eq. 9 is undefined where the deviation is 0. A frame with one object offers no choice, and is left
    out. A frame whose objects are all equal scores 0, as chance does: the map had a choice and made none.
    """
    choices, features = choices.where(importance[choices.row] > 0), choices.features
    rows, count = (importance > 0).nonzero()[0], len(features.starts) - 1
    frames, values = features.frames()[rows], importance[rows]
    visible = np.bincount(frames, minlength=count)
    mean = np.bincount(frames, values, count) / visible.clip(1)  # Eq. 10
    deviation = np.sqrt(
        np.bincount(frames, (values - mean[frames]) ** 2, count) / (visible - 1).clip(1)
    )  # Eq. 11
    deviation[deviation < _EQUAL] = np.inf
    standard = (importance[choices.row] - mean[choices.frame]) / deviation[choices.frame]

    cells = frames * BINS + _bins(values)
    objects, pixels = (
        np.bincount(cells, weights, count * BINS).reshape(count, BINS)[choices.frame]
        for weights in (None, features.columns["pixelCoverage"][rows])
    )
    shares = np.array([np.eye(BINS)[_bins(importance[choices.row])], objects, pixels])
    shares /= shares.sum(2, keepdims=True)

    scores = {}
    for phase in np.unique(choices.phase).tolist():
        seconds = choices.seconds * (choices.phase == phase)
        contested = seconds * (visible[choices.frame] > 1)
        duration, total = (np.bincount(choices.fixation, each) for each in (contested, contested * standard))
        nif, duration = total[duration > 0] / duration[duration > 0], duration[duration > 0]  # Eq. 9
        moments = np.array([len(nif), duration.sum(), duration @ nif, duration @ nif**2])
        binned = np.count_nonzero(np.bincount(choices.fixation, seconds))
        scores[choices.phases[phase]] = Score(moments, seconds @ shares, int(binned))
    return scores


def kl_distance(random: Floats, fixated: Floats, fixations: int) -> float:
    """Eq. 14. A bin that is empty in both adds nothing.

    One that no fixation fell in would make the distance infinite. It counts as half a fixation, or as
    what chance would have put there if that is less.
    """
    used = random > 0
    random, fixated = random[used], fixated[used]
    fixated = np.where(fixated > 0, fixated, np.minimum(0.5 / fixations, random))
    fixated /= fixated.sum()
    return float((random - fixated) @ np.log(random / fixated)) / 2


def _bins(values: Floats) -> np.ndarray:
    """Eq. 18: bins are a hair wider than 1/N, so that 1 falls in the last."""
    return (values * (BINS / (1 + 1e-9))).astype(np.intp)
