"""`service.json`, which tells the user's programs where the service is. Only the user can read it."""

import contextlib
import json
import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gazeplug.core.errors import FileError
from gazeplug.core.storage import config_folder, write_text


def running() -> dict[str, Any] | None:
    """What the file says, if a service is listening there."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        found = json.loads(_path().read_text("utf-8"))
        socket.create_connection(("127.0.0.1", urlsplit(found["url"]).port), 0.2).close()
        return dict(found)
    return None


class Address:
    """Of several services, the first that is still running has the file."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self._text = json.dumps(fields)

    def publish(self) -> None:
        other = running()
        if other is None or other["url"] == self._fields["url"]:
            write_text(_path(), self._text)

    def renew(self) -> None:
        """Take the file over once the service that had it has ended."""
        if not _path().exists():
            with contextlib.suppress(FileError):
                write_text(_path(), self._text)

    def withdraw(self) -> None:
        with contextlib.suppress(OSError):
            if _path().read_text("utf-8") == self._text:
                _path().unlink()


def _path() -> Path:
    return config_folder() / "service.json"
