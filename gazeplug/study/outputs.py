"""Keeps a command's output from destroying a file of another kind."""

import os

from gazeplug.core.errors import FileError

_HEAD = 4096


def check_replaceable(path: str | os.PathLike[str], sign: str, kind: str) -> None:
    """Raise unless `path` is new, empty or an earlier output, which has `sign` near its start."""
    try:
        with open(path, "rb") as file:
            head = file.read(_HEAD)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise FileError(f"{path} cannot be replaced: {error.strerror}. Choose another name.") from error
    if head and sign.encode() not in head:
        raise FileError(f"{path} exists and is not {kind}. Choose another name.")
