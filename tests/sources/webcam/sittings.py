"""Real faces from sittings.npz: calibrate in one sitting, and track in another.

The pictures are stills, which are played a second apart. Both screens' sizes are assumed.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from gazeplug.sources.webcam.face import Face
from gazeplug.sources.webcam.gaze_model import GazeModel
from gazeplug.sources.webcam.poses import PoseCheck
from gazeplug.sources.webcam.source import SITTING_ERROR

EXTENTS = np.array([(0.69, 0.39), (1.19, 0.67)])
# For a person and a case: each sitting that is calibrated in, with the one that is then tracked.
CASES = {
    (0, "same sitting"): [(0, 0), (2, 2)],
    (0, "another sitting"): list(permutations(range(3), 2)),
    (1, "same sitting"): [(0, 0), (1, 1)],
    (1, "another sitting"): [(0, 1), (1, 0)],
    (1, "ordinary, then turning"): [(0, 3), (1, 3)],
    (1, "ordinary, then near and still"): [(0, 2), (1, 2)],
    (1, "near and still, then turning"): [(2, 3)],
}
_LEARNT = 120
_CENTRAL = 8


class Trial(NamedTuple):
    """A row for each picture. Errors and stated accuracies are in degrees on each axis."""

    targets: np.ndarray
    errors: np.ndarray
    stated: np.ndarray
    lost: np.ndarray


@cache
def load(path):
    """The faces and targets of each (person, sitting)."""
    with np.load(path) as file:
        data = dict(file)
    recorded = {}
    for row, key in enumerate(zip(data["person"].tolist(), data["sitting"].tolist(), strict=True)):
        face = Face(*(data[field][row] for field in Face._fields))
        recorded.setdefault(key, []).append((face, data["target"][row]))
    return recorded


@cache
def calibrate(path, person, sitting):
    """A model of the sitting's first pictures, and its accuracy on the rest.

    A sitting with no rest leaves out every fourth picture instead.
    """
    pictures = load(path)[person, sitting]
    if len(pictures) > _LEARNT:
        learnt, rest = pictures[:_LEARNT], pictures[_LEARNT:]
    else:
        learnt = [picture for n, picture in enumerate(pictures) if n % 4]
        rest = pictures[::4]
    # The dot rests for longer than any lag that is tried.
    dot = [(n + delay, *target) for n, (_, target) in enumerate(learnt) for delay in (-0.4, 0.1)]
    seen = [(n, face) for n, (face, _) in enumerate(learnt)]
    model = GazeModel.fit("default", seen, np.array(dot), EXTENTS[person])
    return model, abs(_errors(model, rest)).mean(0)


def trial(path, person, calibrated, tracked):
    model, accuracy = calibrate(path, person, calibrated)
    pictures = load(path)[person, tracked]
    if tracked == calibrated:
        pictures = pictures[_LEARNT:]
    else:
        accuracy = np.hypot(accuracy, SITTING_ERROR)
    poses = PoseCheck()
    stated, lost = [], []
    for time, (face, _) in enumerate(pictures):
        poses.update(time, model.pose_errors(face))
        stated.append(np.hypot(accuracy, poses.error))
        lost.append(bool(poses.trouble))
    targets = np.array([target for _, target in pictures])
    return Trial(targets, _errors(model, pictures), np.array(stated), np.array(lost))


def score(path, person, pairs):
    """Means over both axes and all pictures, lost or not."""
    trials = [trial(path, person, *pair) for pair in pairs]
    errors = np.concatenate([each.errors for each in trials])
    return {
        "error°": abs(errors).mean(),
        "recentred°": abs(np.concatenate([_recentred(each) for each in trials])).mean(),
        "measured°": np.mean([calibrate(path, person, calibrated)[1] for calibrated, _ in pairs]),
        "stated°": np.concatenate([each.stated for each in trials]).mean(),
        "lost %": 100 * np.concatenate([each.lost for each in trials]).mean(),
        "median % of width": 100 * np.median(np.hypot(*errors.T)) / np.degrees(EXTENTS[person, 0]),
    }


def _errors(model, pictures):
    return np.degrees([(model.predict(face) - target) * model.extent for face, target in pictures])


def _recentred(trial):
    """The errors less their median at the most central targets, which stand in for the recentring dot."""
    central = np.hypot(*(trial.targets - 0.5).T).argsort()[:_CENTRAL]
    return trial.errors - np.median(trial.errors[central], 0)
