"""The tracker that all clients share, and what has been learned of it."""

import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gazeplug.calibration.procedure import Calibration
from gazeplug.core.errors import FileError, SourceError
from gazeplug.core.samples import Point
from gazeplug.core.screen import Screen
from gazeplug.hook import GazeHook
from gazeplug.sources.registry import open_source

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap


@dataclass(frozen=True)
class Settings:
    """`record` is a folder or a file. Each client's recording is a new file there, or beside it."""

    source: str
    record: Path | None = None
    participant: str | None = None
    importance: "ImportanceMap | None" = None


class SharedTracker:
    """
    Attributes:
        pointer: in fractions of the monitor, as a client last gave it. It feeds the mouse source.
        calibration: the one that is under way.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings, self._learned = settings, (-1, dict[str, Any]())
        self.pointer: Point | None = None
        self.calibration: Calibration | None = None
        self.is_mouse = settings.source.strip().lower().startswith("mouse")
        options: dict[str, Any] = {"window": lambda: self.pointer} if self.is_mouse else {}
        self.source = open_source(settings.source, **options)
        if self.is_mouse:
            self.source.space = "monitor"
        if not self.source.recordable:
            self.source.close()
            raise SourceError(f"Gaze from {self.source.name} may not be served. {self.source.recording_ban}")
        if record := settings.record:
            try:
                (record.parent if record.suffix == ".gaze" else record).mkdir(
                    0o700, parents=True, exist_ok=True
                )
            except OSError as error:
                self.source.close()
                raise FileError(f"{record} cannot hold recordings: {error.strerror}.") from error

    def hook(self, screen: Screen) -> GazeHook:
        """A new one, which starts from what the others have learned."""
        hook = GazeHook(self.source, screen=screen, importance=self._settings.importance, blocking=True)
        if self._learned[0] == self.source.revision:
            hook.load_state(self._learned[1])
        return hook

    def keep(self, hook: GazeHook) -> None:
        """Note what `hook` has learned. It is never stored."""
        self._learned = self.source.revision, hook.save_state()

    def record(self, hook: GazeHook) -> Any:
        """The recorder of a new file, if the user asked for that."""
        if not (path := self._settings.record):
            return None
        path = path if path.suffix == ".gaze" else path / f"{self._settings.participant or 'play'}.gaze"
        names = itertools.chain([path], (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2)))
        return hook.record(next(name for name in names if not name.exists()), self._settings.participant)
