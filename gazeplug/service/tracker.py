"""What all clients share: the tracker, what has been learned of it, and the player's look."""

import itertools
import math
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from gazeplug.calibration.procedure import Calibration
from gazeplug.core.errors import FileError, SourceError
from gazeplug.core.samples import Point, Sample
from gazeplug.core.screen import Screen
from gazeplug.hook import GazeHook
from gazeplug.recording.recorder import Recorder
from gazeplug.service.look import SharedLook
from gazeplug.sources.profile import profile_path
from gazeplug.sources.registry import open_source

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap
    from gazeplug.service.client import Client


@dataclass(frozen=True)
class Settings:
    """`record` is a folder or a file. Each client's recording is a new file there, or beside it."""

    source: str
    record: Path | None = None
    participant: str | None = None
    importance: "ImportanceMap | None" = None


class _Kept(NamedTuple):
    """The `state` that `hook` had learned by `time`, for this `revision` of the source."""

    state: dict[str, Any]
    hook: GazeHook
    time: float
    revision: int


class SharedTracker:
    """
    Attributes:
        calibration, calibrated: the one that is under way, and the latest whole one that succeeded.
        saves_calibration: whether the player has asked for that.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.clients: list[Client] = []
        self.calibration: Calibration | None = None
        self.calibrated: Calibration | None = None
        self.saves_calibration = False
        self.is_mouse = settings.source.strip().lower().startswith("mouse")
        self._front: Client | None = None
        self._kept: _Kept | None = None
        self._cursor = 0
        self._gaze: Sample | None = None
        if record := settings.record:
            try:
                (record.parent if record.suffix == ".gaze" else record).mkdir(
                    0o700, parents=True, exist_ok=True
                )
            except OSError as error:
                raise FileError(f"{record} cannot hold recordings: {error.strerror}.") from error
        options: dict[str, Any] = {"window": self._pointer} if self.is_mouse else {}
        self.source = open_source(settings.source, **options)
        if self.is_mouse:
            self.source.space = "monitor"
        if not self.source.recordable:
            self.source.close()
            raise SourceError(f"Gaze from {self.source.name} may not be served. {self.source.recording_ban}")
        self.look = SharedLook(self.source)

    def front(self) -> "Client | None":
        """The client that gets the look: of those whose frame the gaze is in, the latest to be activated."""
        rivals = [client for client in self.clients if client.wants_look]
        if len(rivals) > 1:
            samples, self._cursor = self.source.read(self._cursor)
            self._gaze = gaze = next((each for each in samples[::-1] if not math.isnan(each.x)), self._gaze)
            looked_at = [client for client in rivals if gaze and client.shows(gaze)]
            rivals = looked_at or [client for client in rivals if client is self._front] or rivals
        self._front = max(rivals, key=lambda client: client.activated, default=None)
        return self._front

    def watch(self) -> None:
        """Call it a few times a second, whether or not there are frames."""
        self.look.follow(perf_counter())
        for client in self.clients:
            client.watch()

    def hook(self, screen: Screen) -> GazeHook:
        """A new one, which starts from what the others have learned."""
        hook = GazeHook(self.source, screen=screen, importance=self.settings.importance, blocking=True)
        self.teach(hook)
        return hook

    def keep(self, hook: GazeHook, time: float) -> None:
        """Note what `hook` has learned, which last had the look at `time`. It is never stored."""
        self._kept = _Kept(hook.save_state(), hook, time, self.source.revision)

    def teach(self, hook: GazeHook) -> None:
        """Give `hook` what another has learned since."""
        kept = self._kept
        if kept and kept.revision == self.source.revision and kept.hook is not hook:
            hook.load_state(kept.state, age=perf_counter() - kept.time)

    def save_calibration(self) -> None:
        """Store the latest whole calibration, if there has been one."""
        if self.calibrated:
            self.calibrated.save()

    def forget_calibration(self) -> None:
        profile_path(self.source.name, "default").unlink(missing_ok=True)

    def record(self, hook: GazeHook) -> Recorder | None:
        """The recorder of a new file, if the user asked for that."""
        if not (path := self.settings.record):
            return None
        path = path if path.suffix == ".gaze" else path / f"{self.settings.participant or 'play'}.gaze"
        names = itertools.chain([path], (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2)))
        return hook.record(next(name for name in names if not name.exists()), self.settings.participant)

    def _pointer(self) -> Point | None:
        """It feeds the mouse source."""
        pointed_at = [client for client in self.clients if client.is_live and client.pointer]
        return max(pointed_at, key=lambda client: client.activated).pointer if pointed_at else None
