"""Google's face and iris models (MediaPipe, Apache-2.0): where they are, and how they get there."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gazeplug.core.errors import SourceError

ADDRESS = "https://storage.googleapis.com/mediapipe-assets"
BUNDLED = Path(__file__).with_name("face_models")
"""Where a frozen game carries them."""
_BY_HAND = "put the models in a folder and name it in GAZEPLUG_MODELS (see docs/trackers.md)"


class ModelFile(NamedTuple):
    """`places` are under `ADDRESS`, the present one first. Other generations hold other bytes."""

    name: str
    places: tuple[str, ...]
    sha256: str

    def is_in(self, folder: Path) -> bool:
        path = folder / self.name
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


DETECTOR = ModelFile(
    "face_detection_short_range.tflite",
    (
        "tasks/testdata/vision/face_detection_short_range.tflite?generation=1782184645070605",
        "face_detection_short_range.tflite?generation=1677044301978921",
    ),
    "bbff11cebd1eb27a1e004cae0b0e63ec8c551cbf34a4451148b4908b8db3eca8",
)
MESH = ModelFile(
    "face_landmark.tflite",
    (
        "tasks/testdata/vision/face_landmark.tflite?generation=1782184659286057",
        "face_landmark.tflite?generation=1676316347980492",
    ),
    "1055cb9d4a9ca8b8c688902a3a5194311138ba256bcc94e336d8373a5f30c814",
)
IRIS = ModelFile(
    "iris_landmark.tflite",
    (
        "modules/iris_landmark/iris_landmark.tflite?generation=1782183567532581",
        "iris_landmark.tflite?generation=1662065468653224",
    ),
    "d1744d2a09c25f501d39eba4faff47e53ecca8852c5ce19bce8eeac39357521f",
)
FILES = (DETECTOR, MESH, IRIS)


class DownloadError(SourceError):
    """The models could not be downloaded."""


def local_models(named: str | None = None) -> Path | None:
    """The folder on this computer that holds the checked models, if one does.

    A folder that is `named`, here or in `GAZEPLUG_MODELS`, must hold them. Otherwise it is a frozen game's
    own, or the user's cache.
    """
    if named := named or os.environ.get("GAZEPLUG_MODELS"):
        folder = Path(named).expanduser()
        if lacking := _lacking(folder):
            raise SourceError(
                f"The face models {', '.join(file.name for file in lacking)} are missing from {folder}, "
                "or are other versions. docs/trackers.md says where to get them."
            )
        return folder
    return next((folder for folder in (BUNDLED, _cache()) if not _lacking(folder)), None)


def find_models(named: str | None, notice: Callable[[str], None]) -> Path:
    """`local_models`, or else the cache after a download, of which `notice` first tells the player."""
    if folder := local_models(named):
        return folder
    folder = _cache()
    notice(f"Downloading Google's face models (4 MB, Apache-2.0), once, from {ADDRESS} to {folder}.")
    for file in _lacking(folder):
        _download(file, folder)
    return folder


def _cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("gazeplug", appauthor=False) / "models"


def _lacking(folder: Path) -> list[ModelFile]:
    return [file for file in FILES if not file.is_in(folder)]


def _download(file: ModelFile, folder: Path) -> None:
    """Try each place in turn. A file whose hash is wrong is never kept."""
    import pooch

    faults = []
    for place in file.places:
        try:
            pooch.retrieve(f"{ADDRESS}/{place}", file.sha256, file.name, folder)
            return
        except ValueError:
            faults.append("is not the file that was expected, and was thrown away. Try another network")
        except OSError as error:
            faults.append(f"failed ({error.strerror or type(error).__name__}). Check the connection")
    raise DownloadError(f"The download of {file.name} {faults[0]}, or {_BY_HAND}.")
