"""Finds the recordings among files and folders."""

import os
from collections.abc import Iterable
from pathlib import Path

from gazeplug.core.errors import FileError, InputError
from gazeplug.recording.format import is_recording
from gazeplug.recording.reader import Recording


def find_recordings(names: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Files as they are given, and the recordings in and below folders. Each comes once."""
    found: dict[str, Path] = {}
    for path in map(Path, names):
        if not os.path.exists(path):
            raise FileError(f"{path} does not exist. Check its name.")
        for file in _in_folder(path) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    if not found:
        raise InputError("No recording is given. Name files, or a folder of them.")
    return list(found.values())


def refuse_copies(paths: Iterable[Path]) -> None:
    """A copy, also one with other gaze attached, would count twice and make every interval too narrow."""
    plays: dict[tuple[str, float, float], Path] = {}
    for path in paths:
        try:
            with Recording(path) as it:
                play = it.participant, it.epoch, it.start
        except FileError:
            continue  # reading the study names it
        if it.layouts and plays.setdefault(play, path) != path:
            raise FileError(
                f"{plays[play]} and {path} hold the same play, which would count twice. "
                "Name only one of them, or leave one out with --exclude FILE."
            )


def recordings_among(files: list[Path]) -> list[Path]:
    """Also by suffix, so that a damaged recording among sound ones is found too, and then named."""
    sound = set(filter(is_recording, files))
    suffixes = {".gaze", *(file.suffix.lower() for file in sound)} - {""}
    return [file for file in files if file in sound or file.suffix.lower() in suffixes]


def _in_folder(folder: Path) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    if not (recordings := recordings_among(files)):
        raise FileError(f"{folder} holds no recording. Check its name.")
    return sorted(recordings)


def _refuse(error: OSError) -> None:
    raise FileError(f"{error.filename} cannot be searched: {error.strerror}. Name the files instead.")
