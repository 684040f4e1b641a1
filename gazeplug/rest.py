"""A button that lets the player rest, and wake again, by eye."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from gazeplug.core.focus import Focus

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook

_TO_REST = 1.2  # seconds of dwell
_TO_WAKE = 2.0  # longer than any fixation of a reader or a viewer


class RestButton:
    """Switches `hook.resting`. Draw it with its `label`, mark its area with `key`, and `update` it.

    Example:
        rest = gp.RestButton(hook)
        shapes.rect(rest.key, 20, 20, 160, 120)
        rest.update(hook.update(ids=shapes))
    """

    def __init__(self, hook: "GazeHook", key: Hashable = "rest") -> None:
        self.key = key
        self._hook = hook
        self._described: tuple[int, bool] | None = None
        self._describe()

    @property
    def label(self) -> str:
        return "Wake" if self._hook.resting else "Rest"

    def update(self, focus: Focus) -> None:
        """Take in a frame's focus."""
        if any(event.kind == "dwell" and event.target == self.key for event in focus.events):
            self._hook.resting = not self._hook.resting
        self._describe()

    def _describe(self) -> None:
        state = self._hook.objects.id_of(self.key), self._hook.resting
        if state != self._described:
            self._described = state
            dwell = _TO_WAKE if self._hook.resting else _TO_REST
            self._hook.objects.add(self.key, ["rest"], dwell=dwell, wakes=True)
