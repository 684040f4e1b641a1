"""Where settings live, and how small files are saved."""

import os
from pathlib import Path

from gazeplug.core.errors import FileError


def config_folder() -> Path:
    """The folder of calibration profiles: `GAZEPLUG_HOME`, or the system's usual place."""
    from platformdirs import user_config_path

    return Path(os.environ.get("GAZEPLUG_HOME") or user_config_path("gazeplug", appauthor=False))


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Save `text` whole or not at all, so that a full disk cannot destroy the file it replaces.

    Only its owner can read the file, since profiles and reports describe people.
    """
    import tempfile

    target = Path(path)
    try:
        target.parent.mkdir(0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(".part", f".{target.name}.", target.parent)
        try:
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(text)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"{target} cannot be written: {error.strerror}. Choose another place.") from error
