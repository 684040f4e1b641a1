"""Who may have the gaze: a program that can read the user's token file, or a page that the user allows."""

import contextlib
import json
import secrets
from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

from gazeplug.core.errors import InputError
from gazeplug.core.storage import config_folder, write_text


class Access:
    """`origins` are those of the pages that the user allows."""

    def __init__(self, origins: Iterable[str]) -> None:
        self.token, self.port = secrets.token_urlsafe(24), 0
        self._origins = set(map(_origin, origins))

    @property
    def url(self) -> str:
        return f"ws://127.0.0.1:{self.port}"

    def refusal(self, hosts: list[str], origins: list[str]) -> str | None:
        """Why a request with these headers is refused. `Host` gives away a name rebound to loopback."""
        own = [f"{name}:{self.port}" for name in ("127.0.0.1", "localhost")]
        if len(hosts) != 1 or hosts[0].lower() not in own:
            return f"A request for another host was refused. Connect to {self.url}."
        if strangers := set(origins) - self._origins - {f"http://{host}" for host in own}:
            origin = min(strangers)
            if origin == "null":
                return "A page that has no origin, such as a file, was refused. Serve it over HTTP."
            return f"A page from {origin!a:.200} was refused. To let it have your gaze, pass that to --allow."
        return None

    def admits(self, token: object, origin: str | None) -> bool:
        """A page cannot read the token, so one that is allowed may leave it out."""
        if token is None:
            return origin in self._origins
        return isinstance(token, str) and secrets.compare_digest(ascii(token), ascii(self.token))

    @contextlib.contextmanager
    def published(self) -> Iterator[None]:
        """Meanwhile the address and the token are in a file that only the user can read."""
        path, text = config_folder() / "service.json", json.dumps({"url": self.url, "token": self.token})
        write_text(path, text)
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                if path.read_text("utf-8") == text:  # or else a later service has replaced it
                    path.unlink()


def _origin(address: str) -> str:
    """As a browser states it."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(address.strip().lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and not set("*@") & set(parts.netloc) and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual}')}"
    raise InputError(f"--allow is {address!r}; it must be a page's origin, such as http://localhost:5173.")
