"""Who may have the gaze: a program that can read the user's token file, or a page that the user allows."""

import contextlib
import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit

from gazeplug.core.errors import InputError


class Access:
    """`origins` are those of the pages that the user has passed to `--allow`."""

    def __init__(self, origins: Iterable[str]) -> None:
        self.token = secrets.token_urlsafe(24)
        self.port = 0
        self._origins = set(map(checked_origin, origins))

    @property
    def url(self) -> str:
        return f"ws://127.0.0.1:{self.port}"

    def host_refusal(self, hosts: list[str]) -> str | None:
        """Why a request with these `Host` headers is refused. They give away a name rebound to loopback."""
        if len(hosts) == 1 and self.is_own(f"http://{hosts[0].lower()}"):
            return None
        return f"A request for another host was refused. Connect to {self.url}."

    def origin_refusal(self, origins: list[str]) -> str | None:
        strangers = [each for each in origins if each not in self._origins and not self.is_own(each)]
        if not strangers:
            return None
        if strangers[0] == "null":
            return "A page that has no origin, such as a file, was refused. Serve it over HTTP."
        return (
            f"A page from {strangers[0]!a:.200} was refused. To let it have your gaze, pass that to --allow."
        )

    def is_own(self, origin: str | None) -> bool:
        """Whether that is the origin of the service's own pages."""
        return origin in (f"http://127.0.0.1:{self.port}", f"http://localhost:{self.port}")

    def is_token(self, token: object) -> bool:
        return isinstance(token, str) and secrets.compare_digest(ascii(token), ascii(self.token))

    def admits(self, token: object, origin: str | None) -> bool:
        """A page cannot read the token, so one that was passed to `--allow` needs none."""
        return origin in self._origins or self.is_token(token)


def checked_origin(address: str) -> str:
    """As a browser states it."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(address.strip().lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and not set("*@") & set(parts.netloc) and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual}')}"
    raise InputError(f"--allow is {address!r}; it must be a page's origin, such as http://localhost:5173.")
