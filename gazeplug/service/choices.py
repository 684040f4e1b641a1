"""What the player has chosen on the service's page. Only what they ask to have remembered is stored."""

import hashlib
import json
import logging
import secrets
from pathlib import Path

from gazeplug.core.storage import config_folder, write_text

VERSION = 1
_TOKENS = 8  # the most for one origin: one for each browser


class Choices:
    """
    Attributes:
        source: the tracker that is remembered.
        remembered, allowed: the digests of each origin's tokens, for good and until the service ends.
    """

    def __init__(self) -> None:
        self.source: str | None = None
        self.remembered: dict[str, list[str]] = {}
        self.allowed: dict[str, list[str]] = {}
        try:
            stored = json.loads(_path().read_text("utf-8"))
            self.remembered = {str(origin): list(map(str, each)) for origin, each in stored["pages"].items()}
            self.source = str(stored["source"]) if stored["source"] else None
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            logging.getLogger("gazeplug").warning("%s cannot be read (%s), and is ignored.", _path(), error)

    def admits(self, origin: str, token: object) -> bool:
        """A page's token is good only from its own origin."""
        digests = self.remembered.get(origin, []) + self.allowed.get(origin, [])
        return isinstance(token, str) and any(
            secrets.compare_digest(_digest(token), each) for each in digests
        )

    def allow(self, origin: str, remember: bool) -> str:
        """Gives the page's new token."""
        token = secrets.token_urlsafe(24)
        kept = self.remembered if remember else self.allowed
        kept[origin] = [*kept.get(origin, []), _digest(token)][-_TOKENS:]
        if remember:
            self._save()
        return token

    def revoke(self, origin: str) -> None:
        self.allowed.pop(origin, None)
        if self.remembered.pop(origin, None):
            self._save()

    def remember_source(self, source: str | None) -> None:
        self.source = source
        self._save()

    def _save(self) -> None:
        if self.source or self.remembered:
            write_text(
                _path(), json.dumps({"version": VERSION, "source": self.source, "pages": self.remembered})
            )
        else:
            _path().unlink(missing_ok=True)


def _digest(token: str) -> str:
    return hashlib.sha256(ascii(token).encode()).hexdigest()


def _path() -> Path:
    return config_folder() / "choices.json"
