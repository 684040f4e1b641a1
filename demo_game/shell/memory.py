"""What is kept of a player who chose "Remember me". Nothing is stored for anyone else."""

import contextlib
import json
from typing import Any

import gazeplug as gp
from demo_game.engine import Session

PROFILE = "demo"
"""The name of a remembered player's calibration. The default one, of `gazeplug calibrate`, is left alone."""
DWELL_TIMES = 0.7, 1.1, 1.6, 2.4


class Memory:
    """The options, the source used last and the hook's state for each tracker; `on` while its file exists."""

    def __init__(self) -> None:
        self.path = gp.config_folder() / "demo-player.json"
        self.source, self.dwell, self.fullscreen = "", DWELL_TIMES[1], False
        self.calibration: gp.Calibration | None = None
        self._states: dict[str, Any] = {}
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):  # a damaged file is written anew
            stored = json.loads(self.path.read_bytes())
            self.source, self._states = str(stored["source"]), dict(stored["states"])
            self.dwell = DWELL_TIMES[DWELL_TIMES.index(stored.get("dwell", self.dwell))]
            self.fullscreen = bool(stored.get("fullscreen"))

    @property
    def on(self) -> bool:
        return self.path.exists()

    def recall(self, session: Session) -> None:
        """Start the hook where it ended, unless the tracker has just been calibrated anew."""
        if session.tracker and not self.calibration and (state := self._states.get(session.tracker.name)):
            with contextlib.suppress(gp.GazeplugError):  # the hook then learns the tracker afresh
                session.hook.load_state(state)

    def keep(self, session: Session) -> None:
        """Note what the session has learned, and store it if the player has asked for that."""
        if session.tracker:
            self.source = session.options.source or ""
            self._states[session.tracker.name] = session.hook.save_state()
        if self.on:
            self._store()

    def toggle(self, session: Session) -> None:
        """Begin to remember, or delete all that was stored."""
        if self.on:
            gp.Calibration.forget(PROFILE)
            self._states.clear()
        self._store(delete=self.on)
        self.keep(session)

    def _store(self, delete: bool = False) -> None:
        try:
            if delete:
                self.path.unlink()
                return
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
            options = {"source": self.source, "dwell": self.dwell, "fullscreen": self.fullscreen}
            self.path.write_text(json.dumps(options | {"states": self._states}), "utf-8")
        except OSError as error:
            raise gp.FileError(f"{self.path} cannot be changed: {error.strerror}.") from error
        if self.calibration:
            self.calibration.save()
