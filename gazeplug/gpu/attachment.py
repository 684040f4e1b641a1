"""Which GL context the hook works in: the host's, or for arrays a private one."""

import contextlib
from collections.abc import Iterator

import moderngl

from gazeplug.core.errors import ContextError
from gazeplug.gpu import native
from gazeplug.gpu.context import PrivateContext, forked, require_current, require_unforked
from gazeplug.gpu.device import Device
from gazeplug.gpu.readback import Ring


class Attachment:
    """A device and its read-back ring, made in the context that is current now or else at first need."""

    def __init__(self, ctx: moderngl.Context | None) -> None:
        self.ring: Ring | None = None
        self._device: Device | None = None
        self._private: PrivateContext | None = None
        self.given = ctx is not None
        if ctx is not None:
            require_current(ctx)
            self._attach()
        else:
            self.in_host()

    def host(self) -> Device:
        """The device in the host's context, which must be current."""
        require_unforked()
        if self._private:
            raise ContextError(
                "This hook has had only arrays and no GL context of yours, so it keeps a private one. "
                "Make a new hook while your context is current."
            )
        device = self._device or self._attach()
        device.check()
        return device

    def in_host(self) -> bool:
        """Whether `host` would succeed."""
        if forked():
            return False
        if self._device is None and native.current_context():
            with contextlib.suppress(ContextError):  # too old, but arrays can still have a private one
                self._attach()
        return self._device is not None and not self._private and self._device.alive()

    @contextlib.contextmanager
    def current(self, arrays: bool) -> Iterator[Device]:
        """The device, with its context current. `arrays` says whether a private context will do."""
        # Toolkits such as SDL keep a hidden context and make it anew unasked, so arrays may lose theirs.
        if not arrays or self.given or self.in_host():
            yield self.host()
            return
        fresh = self._private is None
        self._private = self._private or PrivateContext()
        with self._private.current():
            yield self._attach() if fresh or not self._device else self._device

    def close(self) -> None:
        if self._private:
            self._private.close()
        elif self.ring and self._device and self.in_host():
            self.ring.abandon()
            self._device.close()
        self._private = self._device = self.ring = None

    def _attach(self) -> Device:
        self._device = Device()
        self.ring = Ring(self._device)
        return self._device
