"""What calibration learns: from a face to a point on the monitor, allowing for the head's pose.

Angles count from the line between the eyes and the camera. The camera is in the monitor's plane, so a head
that only moves sideways needs no correction; its turn, its roll and its distance do.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import SourceError
from gazeplug.core.grid import Floats
from gazeplug.sources.webcam.face import EYE_SIZE, Face
from gazeplug.sources.webcam.paper import PaperNetworks
from gazeplug.sources.webcam.regressor import EdgeRegressor

REGRESSORS: dict[str, type[EdgeRegressor] | type[PaperNetworks]] = {
    "default": EdgeRegressor,
    "paper": PaperNetworks,
}

_CAMERA = (0.5, 0.0)
# When the head turns and the eyes stay on a point, the irises move between the eyes' corners as if gaze had
# turned back by the corners' distance from the eyeball's centre over the iris's. Calibration refines this.
_TURN_GAIN = 0.6
# How freely the regressor may use the iris's offset and the pose, beside the eye's picture.
_IRIS_WEIGHT, _POSE_WEIGHT = 0.3, 0.3
# Degrees of error for each unit of pose beyond what calibration saw, set by hand.
_POSE_ERROR = np.array([*np.degrees([0.3, 0.3, 0.1]), 15.0])
_FEWEST_PICTURES, _FEWEST_NINTHS, _LEAST_EXPLAINED = 60, 7, 0.4
_NEAREST_GLANCE = 0.15  # in fractions of the monitor
_LAGS = np.arange(0, 0.31, 0.01)


@dataclass(frozen=True)
class GazeModel:
    """A regressor for each eye. It holds weights and a few means, and no picture.

    Attributes:
        extent: the monitor's width and height over the eye's distance from it.
        pose: the mean `Face.pose` in calibration, and `spread` its standard deviation.
        lag: seconds by which the eyes in the camera's pictures trailed the target.
    """

    method: str
    extent: Floats
    pose: Floats
    spread: Floats
    lag: float
    eyes: tuple[EdgeRegressor | PaperNetworks, ...] = ()

    @classmethod
    def fit(cls, method: str, seen: Sequence[tuple[float, Face]], path: Floats, extent: Floats) -> Self:
        """Learn from faces with their times, and the target's `path`, or raise the reason why not.

        `path` is (n, 3): time, then fractions of the monitor, which are NaN while the player need not look.
        """
        times = np.array([time for time, _ in seen])
        targets = np.array([_along(path, times - lag) for lag in _LAGS])
        usable = np.isfinite(targets).all((0, 2))
        faces, targets = [seen[each][1] for each in usable.nonzero()[0]], targets[:, usable]
        _require_enough(targets[0], path)
        poses, irises = np.array([face.pose for face in faces]), np.array([face.irises for face in faces])
        cues = np.column_stack([irises.mean(1), poses[:, :2], np.ones(len(poses))])
        kept = _on_the_dot(cues, targets[_best_lag(cues, targets)])
        best = _best_lag(cues[kept], targets[:, kept])
        poses, irises, crops = poses[kept], irises[kept], np.array([face.eyes for face in faces])[kept]
        blank = cls(method, extent, poses.mean(0), poses.std(0), float(_LAGS[best]))
        by_head, scale = blank._head(poses)
        by_eyes = _reals(_complex((targets[best, kept] - _CAMERA) * extent) / scale - by_head)
        eyes = tuple(
            REGRESSORS[method].fit(crops[:, eye], blank._cues(irises[:, eye], poses), by_eyes)
            for eye in (0, 1)
        )
        return cls(method, extent, blank.pose, blank.spread, blank.lag, eyes)

    def predict(self, face: Face) -> Floats:
        """Where the face looks, in fractions of the monitor: the mean of both eyes."""
        poses = face.pose[None]
        by_eyes = [
            regressor.predict(face.eyes[eye, None], self._cues(face.irises[eye, None], poses))
            for eye, regressor in enumerate(self.eyes)
        ]
        by_head, scale = self._head(poses)
        return _reals((_complex(np.mean(by_eyes, 0)) + by_head) * scale)[0] / self.extent + _CAMERA

    def pose_error(self, face: Face) -> float:
        """Degrees of error to expect, on top of the measured accuracy, from a pose unlike calibration's."""
        return float(np.linalg.norm(self.pose_errors(face)))

    def pose_errors(self, face: Face) -> Floats:
        """`pose_error` for each part of the pose: negative below the calibrated range, and zero within it."""
        change = face.pose - self.pose
        return (change - change.clip(-2 * self.spread, 2 * self.spread)) * _POSE_ERROR

    def to_json(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).tolist() for name in ("extent", "pose", "spread")}
        eyes = [eye.weights.round(5).tolist() for eye in self.eyes]
        return {"method": self.method, "lag": self.lag, **arrays, "eyes": eyes}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        try:
            regressor = REGRESSORS[stored["method"]]
            left, right = (regressor(np.array(weights, float)) for weights in stored["eyes"])
            extent = np.array(stored["extent"], float).reshape(2)
            pose, spread = np.array([stored["pose"], stored["spread"]], float).reshape(2, 4)
            model = cls(stored["method"], extent, pose, spread, float(stored["lag"]), (left, right))
            blank = Face(np.zeros(2), pose, np.zeros((2, *EYE_SIZE[::-1]), np.uint8), np.zeros((2, 2)), 0)
            with np.errstate(all="ignore"):
                if math.isfinite(model.predict(blank).sum() + model.pose_error(blank)):
                    return model
        except (KeyError, TypeError, ValueError, IndexError, OverflowError):
            pass
        raise SourceError("The webcam's saved calibration is damaged. Calibrate again: gazeplug calibrate.")

    def _head(self, poses: Floats) -> tuple[Any, Any]:
        """The head's part of gaze, and the turn and scale from head to monitor, as complex numbers."""
        if self.method == "paper":  # which has a chin rest
            return 0, 1
        yaw, pitch, roll, size = (poses - self.pose).T
        # The camera faces the player, so the picture's x and its sense of roll are the monitor's reversed.
        return _TURN_GAIN * (-yaw + 1j * pitch), np.exp(-size - 1j * roll)

    def _cues(self, irises: Floats, poses: Floats) -> Floats:
        return np.hstack([irises * _IRIS_WEIGHT, (poses - self.pose)[:, :2] * _POSE_WEIGHT])


def _complex(points: Floats) -> Any:
    return points[:, 0] + 1j * points[:, 1]


def _reals(points: Any) -> Floats:
    return np.column_stack([points.real, points.imag])


def _along(path: Floats, times: Floats) -> Floats:
    return np.column_stack([np.interp(times, path[:, 0], path[:, axis], np.nan, np.nan) for axis in (1, 2)])


def _require_enough(targets: Floats, path: Floats) -> None:
    if not len(targets):
        raise SourceError("Nobody was in view while the dot moved. Face the camera, in good light.")
    whole = np.transpose([np.nanmin(path[:, 1:], 0), np.nanmax(path[:, 1:], 0)])
    ninths = np.count_nonzero(np.histogramdd(targets, 3, whole.tolist())[0])
    if len(targets) < _FEWEST_PICTURES or ninths < _FEWEST_NINTHS:
        raise SourceError(
            f"Too few points: your eyes were seen in {len(targets)} pictures and {ninths} of the screen's 9 "
            f"parts, and {_FEWEST_PICTURES} and {_FEWEST_NINTHS} are needed. Stay in view, in good light."
        )


def _best_lag(cues: Floats, targets: Floats) -> int:
    """The lag at which irises and head best explain the target's x, the axis on which they show most."""
    across = targets[..., 0].T
    explained = (cues @ np.linalg.lstsq(cues, across)[0]).var(0) / across.var(0)
    if not explained.max() >= _LEAST_EXPLAINED:
        raise SourceError("Your eyes did not seem to follow the dot. Add light, and avoid glare on glasses.")
    return int(explained.argmax())


def _on_the_dot(cues: Floats, targets: Floats) -> NDArray[np.bool_]:
    """Which pictures are not glances away. The regressors could learn those by heart; a plane cannot."""
    kept = np.ones(len(cues), bool)
    for _ in range(4):
        miss = np.hypot(*(cues @ np.linalg.lstsq(cues[kept], targets[kept])[0] - targets).T)
        kept = miss < max(3 * np.median(miss), _NEAREST_GLANCE)
    return kept
