"""Sorts the files and folders given to `gazeplug attach` into recordings and exports."""

from collections.abc import Sequence
from pathlib import Path

from gazeplug.core.errors import FileError
from gazeplug.recording.folders import find_recordings, recordings_among

_EXPORT_SUFFIXES = (".csv", ".tsv", ".asc", ".txt")
_FOUND_BY_NAME = f"Exports in a folder must end in one of {', '.join(_EXPORT_SUFFIXES)}."


def sort_files(paths: Sequence[Path], output: Path) -> tuple[list[Path], list[Path]]:
    """The recordings and the exports. What an earlier run wrote into `output` is neither."""
    files = [path for path in paths if path.is_file()]
    recordings = recordings_among(files)
    exports = [file for file in files if file not in recordings]
    for path in (path for path in paths if path not in files):
        inside = [file for file in sorted(path.rglob("*")) if _is_export(file) and _may_hold_gaze(file)]
        exports += inside
        try:
            found = find_recordings([path])
        except FileError as error:
            if not inside:
                raise FileError(f"{error} {_FOUND_BY_NAME}" if path.is_dir() else str(error)) from None
            continue
        within = output.resolve() != path.resolve() and output.resolve().is_relative_to(path.resolve())
        recordings += [it for it in found if not (within and it.resolve().is_relative_to(output.resolve()))]
    once = {path.resolve(): path for path in exports}
    return find_recordings(recordings) if recordings else [], list(once.values())


def _is_export(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_EXPORT_SUFFIXES)


def _may_hold_gaze(path: Path) -> bool:
    # Gazepoint's table of fixations has the columns of its gaze, and would fit the same recording.
    others = ("_fixations.", "events.tsv")  # and BIDS keeps events beside its samples
    return path.is_file() and not path.name.startswith(".") and not any(it in path.name for it in others)
