"""A source that runs beside the game, on a thread of its own."""

import logging
import math
import threading
from collections.abc import Generator, Sequence
from contextlib import closing
from time import perf_counter

from gazeplug.core.errors import GazeplugError
from gazeplug.core.samples import FARTHEST, Point
from gazeplug.core.screen import Space
from gazeplug.sources.base import Source, Status
from gazeplug.sources.clock import Clock, Stamped

Stream = Generator[Sequence[Stamped], None, None]

WAIT = 0.05
"""Seconds for which a stream may wait before it yields, so that closing is prompt."""

# Each waking takes the GIL from the game, so a fast tracker is read in batches, this many seconds apart.
_REST = 0.002
_FIRST_RETRY, _LAST_RETRY = 0.1, 2.0
_CLOSE_WITHIN = 2.0


class BackgroundSource(Source):
    """Runs `stream` on a thread, restamps what it yields, keeps `status`, and begins again when it fails.

    A subclass writes `stream`, and calls `start` at the end of its `__init__`.

    Attributes:
        advice: what the player should check when no gaze comes.
        patience: seconds without gaze until the status says so.
        give_up: seconds without gaze until the stream is begun anew.
        malformed: how many messages could not be read.
    """

    space: Space = "monitor"
    advice = "Check that the tracker is on."
    patience = 1.0
    give_up = 5.0

    def __init__(self, accuracy: float | Point = 1.0, latency: float = 0.0) -> None:
        super().__init__(accuracy, latency)
        self.clock = Clock()
        self.malformed = 0
        self._complaint: str | None = None
        self._heard = perf_counter()
        self._closing = threading.Event()
        self._status_lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, name=f"gazeplug {self.name}", daemon=True)

    def stream(self) -> Stream:
        """Connect, then yield the new readings at least every `WAIT`, even when there are none.

        Raise a `SourceError` with a sentence for the player when the tracker fails. Release what was
        opened with `with` or `finally`: the generator is closed on its own thread.
        """
        raise NotImplementedError

    def start(self) -> None:
        """Start the thread."""
        self.report(Status("connecting", f"Waiting for {self.name}. {self.advice}"))
        self._thread.start()

    def report(self, status: Status) -> None:
        """Set the status from any thread. A closed source stays closed."""
        with self._status_lock:
            if not self._closing.is_set():
                self.status = status

    def reject(self, message: object, why: str = "") -> None:
        """Count a message that cannot be read. If no gaze follows, the status shows it."""
        self.malformed += 1
        self._complaint = f"{self.name} sends what is not gaze: {ascii(message)[:80]}. {why or self.advice}"

    def close(self) -> None:
        with self._status_lock:
            self._closing.set()
        super().close()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_WITHIN)

    def _forked(self) -> None:
        super()._forked()
        self._closing, self._status_lock = threading.Event(), threading.Lock()
        self._closing.set()
        if self.status.state != "closed":
            self.status = Status(
                "failed",
                f"{self.name} does not survive a fork. Spawn the process, and open the source there.",
            )

    def _run(self) -> None:
        retry = _FIRST_RETRY
        while not self._closing.is_set():
            emitted, began = self._emitted, perf_counter()
            try:
                self._follow()
            except GazeplugError as error:
                self.report(Status("failed", str(error)))
            except Exception as error:  # whatever a socket or a maker's library raises, the game goes on
                logging.getLogger("gazeplug").debug("%s failed", self.name, exc_info=True)
                reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
                self.report(Status("failed", f"{self.name} failed: {reason}. {self.advice}"))
            self.clock.restart()
            worked = self._emitted > emitted or perf_counter() - began > self.give_up
            retry = _FIRST_RETRY if worked else min(2 * retry, _LAST_RETRY)
            self._closing.wait(retry)

    def _follow(self) -> None:
        """Read one connection until it ends, falls silent or is closed."""
        self._heard = perf_counter()
        with closing(self.stream()) as stream:
            for readings in stream:
                if self._closing.is_set():
                    return
                if readings:
                    self._deliver(readings)
                silence = perf_counter() - self._heard
                if silence > self.patience:
                    message = self._complaint or f"No gaze comes from {self.name}. {self.advice}"
                    self.report(Status("connecting", message))
                if silence > self.give_up:
                    return
                self._closing.wait(_REST)

    def _deliver(self, readings: Sequence[Stamped]) -> None:
        now, farthest = perf_counter(), math.inf if self.space == "frame" else FARTHEST
        if samples := self.clock.convert(readings, now):
            self._heard, self._complaint = now, None
            self.report(Status("tracking"))
            for time, x, y in samples:
                self.emit(time, x if abs(x) < farthest and abs(y) < farthest else math.nan, y)
