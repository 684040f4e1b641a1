"""What calibration keeps: a JSON file for each name and kind of tracker."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

from gazeplug.core.errors import FileError, InputError, number, pair
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.core.storage import config_folder, write_text
from gazeplug.sources.base import Source

_VERSION = 1
_MOST_BYTES = 4_000_000

chosen: WeakKeyDictionary[Source, str] = WeakKeyDictionary()
"""The profile that each source was last asked for, under which it is saved when it is calibrated."""


@dataclass(frozen=True)
class Profile:
    """One player's calibration of one tracker.

    Attributes:
        accuracy: the mean absolute error on each axis at the nine points, in degrees.
        monitor: the size and distance by which those degrees were reckoned.
        latency: the source's, in seconds; a webcam's is measured.
        model: a webcam's regression weights; see `GazeModel`.
    """

    accuracy: Point
    monitor: Monitor
    latency: float = 0.0
    model: dict[str, Any] | None = None

    def save(self, path: Path) -> None:
        write_text(path, json.dumps({"version": _VERSION, **asdict(self)}))

    @classmethod
    def load(cls, tracker: str, name: str) -> Self | None:
        """The profile of that name for the source whose name is `tracker`, if one has been saved."""
        path = profile_path(tracker, name)
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(_MOST_BYTES))
            if number("version", stored["version"], 1) > _VERSION:
                raise FileError(f"{path} is from a later gazeplug. Upgrade, or calibrate again.")
            return cls(
                pair("accuracy", stored["accuracy"], 0.001, 45),
                Monitor(**stored["monitor"]),
                number("latency", stored["latency"], 0, 1),
                None if stored["model"] is None else dict(stored["model"]),
            )
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise FileError(f"{path} cannot be read ({error}). Delete it, and calibrate again.") from error


def profile_path(tracker: str, name: str) -> Path:
    """Names differ only as every file system lets them: letter case does not count."""
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w .-]{0,49}", name):
        raise InputError(
            f"The profile's name is {name!r}; use up to 50 letters, digits, spaces, dots and hyphens."
        )
    kind = re.sub(r"\W+", "_", tracker)
    return config_folder() / "profiles" / f"{kind}-{name}.json".lower()


def restore(source: Source, name: str) -> Profile | None:
    """Give `source` the accuracy that was saved under `name`, and return that profile, if there is one."""
    chosen[source] = name
    if profile := Profile.load(source.name, name):
        source.accuracy, source.calibrated_for = profile.accuracy, profile.monitor
    return profile
