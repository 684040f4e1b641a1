"""Keeps what was read from a recording, so that another rule file can be tried at once.

What is kept derives from gaze, and is as personal as the recording. So it lies beside it and nowhere
else, only its owner can read it, and it is deleted once the recording is gone.
"""

import contextlib
import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from gazeplug.core.errors import FileError
from gazeplug.importance.features import Features
from gazeplug.study.fixations.choices import ARRAYS, Choices
from gazeplug.study.fixations.objects import FixationOptions, ObjectFixations, read_fixations

FOLDER = ".gazeplug-cache"

_FEATURES = ("starts", "ids", "kind", "foreground")
_SPEED_UP = 25
# NumPy and zipfile have no one error for a damaged archive.
_DAMAGE = (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error)


def read_choices(path: Path, options: FixationOptions, cached: bool = True) -> Choices:
    """A recording's choices. A cache that is stale, damaged or cannot be written only costs time."""
    if not cached:
        return Choices.of(read_fixations(path, options))
    key = _key(path)  # taken first, in case the recording is still growing
    with contextlib.suppress(*_DAMAGE):
        return _load(_place(path, options), key)
    choices = Choices.of(read_fixations(path, options))
    _save(path, options, key, choices)
    return choices


def remember(path: Path, options: FixationOptions, fixations: ObjectFixations) -> None:
    """Keep fixations that were read for another purpose."""
    _save(path, options, _key(path), Choices.of(fixations))


def bytes_to_read(path: Path, options: FixationOptions, cached: bool) -> float:
    """About how much work `read_choices` has, in bytes of recording."""
    size = 0
    with contextlib.suppress(*_DAMAGE):
        size = path.stat().st_size
        with _place(path, options).open("rb") as file:
            if cached and json.loads(np.load(file)["header"].tobytes())["key"] == _key(path):
                return size / _SPEED_UP
    return size


def prune(folder: Path) -> None:
    """Delete what was kept for recordings that are no longer in `folder`."""
    with contextlib.suppress(OSError):
        for kept in [] if (folder / FOLDER).is_symlink() else (folder / FOLDER).glob("*.????????.npz"):
            if not (folder / kept.name.rsplit(".", 2)[0]).exists():
                kept.unlink()


def _place(path: Path, options: FixationOptions) -> Path:
    return path.parent / FOLDER / f"{path.name}.{hashlib.sha256(repr(options).encode()).hexdigest()[:8]}.npz"


def _key(path: Path) -> str:
    """Changes with the recording, even if its date is put back, and with the code that reads it."""
    try:
        state = path.stat()
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}. Check that it is there.") from error
    return f"{state.st_size} {state.st_mtime_ns} {state.st_ctime_ns} {_code()}"


@cache
def _code() -> str:
    digest, package = hashlib.sha256(), Path(__file__).parents[2]
    for layer in ("study", "core", "estimate", "eye", "importance", "recording"):
        for file in sorted((package / layer).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _load(place: Path, key: str) -> Choices:
    with place.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        header = json.loads(stored["header"].tobytes())
        if header["key"] != key:
            raise KeyError(key)
        features = Features(
            **{name: stored[name] for name in _FEATURES},
            kinds=tuple(map(frozenset, header["kinds"])),
            columns={name: stored[f"column{place}"] for place, name in enumerate(header["columns"])},
        )
        arrays = (stored[name] for name in ARRAYS)
        return Choices(header["participant"], tuple(header["phases"]), features, *arrays)


def _save(path: Path, options: FixationOptions, key: str, choices: Choices) -> None:
    place, features = _place(path, options), choices.features
    header = {
        "key": key,
        "participant": choices.participant,
        "phases": choices.phases,
        "kinds": [sorted(tags) for tags in features.kinds],
        "columns": list(features.columns),
    }
    arrays = {name: getattr(choices, name) for name in ARRAYS}
    arrays |= {name: getattr(features, name) for name in _FEATURES}
    arrays |= {f"column{number}": column for number, column in enumerate(features.columns.values())}
    with contextlib.suppress(OSError):
        if not place.parent.is_dir():
            place.parent.mkdir(0o700, exist_ok=True)
            (place.parent / ".gitignore").write_text("*\n")
        handle, draft = tempfile.mkstemp(".npz", f"{path.name}.", place.parent)
        try:
            with open(handle, "wb") as file:
                np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
            os.replace(draft, place)
        finally:
            Path(draft).unlink(missing_ok=True)
