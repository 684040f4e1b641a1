"""Calibration and recentring, stepped each frame so that a game can draw them in its own style."""

import math
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Self

from gazeplug.calibration import points
from gazeplug.calibration.step import CalibrationStep, Tick
from gazeplug.calibration.webcam import train
from gazeplug.core.errors import FileError, InputError, SourceError, number, pair
from gazeplug.core.samples import Point
from gazeplug.core.screen import Screen
from gazeplug.sources.base import Source
from gazeplug.sources.profile import Profile, chosen, profile_path, restore
from gazeplug.sources.webcam.source import WebcamSource

Script = Generator[CalibrationStep, None, CalibrationStep]

# In seconds: how long the player must be in place before it starts, and the longest wait for that.
# A failed source gets as long, since it keeps retrying: the system may be asking to allow the camera.
_STEADY, _PATIENCE = 2.0, 60.0
# A tracker that loses the eye for less than this is only seeing a blink.
_BLINK = 0.5
# The share of each stop in which the eye is still finding the dot.
_SETTLING = 0.45
# Seconds for which the dot waits on, when a blink or a slow camera has left too little gaze.
_GRACE = 1.0
_LOOK = "Look at each dot until it moves."


class Calibration:
    """Trains a webcam's gaze model, and measures any source's accuracy at nine points.

    Call `step` each frame and draw what it returns, until that is `finished`. When it fails or is
    cancelled, the source and the saved profile stay as they were.

    Args:
        screen: as for the hook. Its monitor's size and distance turn errors into degrees.
        profile: the name to save under; by default the one that the source was opened with.
        save: whether to save the result for later runs.
        follow: seconds for which a webcam's player follows the dot, 30 at most.
        hold: seconds for which the dot rests at each point.
    """

    def __init__(
        self,
        source: Source,
        screen: Screen | None = None,
        *,
        profile: str | None = None,
        save: bool = True,
        follow: float = 28.0,
        hold: float = 1.5,
    ) -> None:
        if not isinstance(source, Source):
            raise InputError(f"source is {source!r}; pass what gp.open_source returned.")
        if not isinstance(screen, Screen | None):
            raise InputError(f"screen is {screen!r}; pass a gp.Screen, or leave it out.")
        self._profile = chosen.get(source, "default") if profile is None else profile
        self._path = profile_path(source.name, self._profile)
        self._source, self._screen, self._save = source, screen or Screen(), save
        self._screen.calibrated = source.calibrated_for
        self._follow, self._hold = number("follow (seconds)", follow, 3, 30), number("hold", hold, 0.3, 10)
        self._now = Tick(source)
        self._script = self._calibrate()
        self._step = CalibrationStep("place")
        self._result: Profile | None = None

    @classmethod
    def recentre(
        cls, source: Source, screen: Screen | None = None, *, hold: float = 1.5, apply: bool = True
    ) -> Self:
        """One dot in the middle, onto which the source's gaze is then shifted. The shift is not saved.

        Without `apply`, the source stays as it is, and the last step's `points` say how far off it was.
        """
        calibration = cls(source, screen, save=False, hold=hold)
        calibration._script = calibration._recentre(apply)
        return calibration

    @staticmethod
    def needed(source: Source | None) -> bool:
        """Whether the source gives no gaze until it is calibrated."""
        return isinstance(source, WebcamSource) and source.model is None

    @staticmethod
    def restore(source: Source, profile: str = "default", screen: Screen | None = None) -> bool:
        """Switch the source, and the screen's monitor, to a saved profile. False if there is none."""
        saved = restore(source, profile)
        if saved and isinstance(source, WebcamSource):
            source.load(saved)
        if saved and screen:
            screen.monitor = saved.monitor
        return saved is not None

    @staticmethod
    def forget(profile: str = "default") -> None:
        """Delete the saved profiles of that name, for every kind of tracker."""
        example = profile_path("any", profile)
        try:
            for path in example.parent.glob("*.json"):
                if path.name.partition("-")[2] == example.name.partition("-")[2]:
                    path.unlink()
        except OSError as error:
            raise FileError(f"The profile {profile!r} cannot be deleted ({error}).") from error

    def step(self, size: tuple[int, int], *, time: float | None = None) -> CalibrationStep:
        """Advance by one frame of `size` pixels. It never waits. `time` is as in `GazeHook.update`."""
        width, height = map(int, pair("size", size, 0))
        self._source.check_time(time)
        if self._step.finished or not width * height:  # a minimised window pauses it
            return self._step
        now = perf_counter() if time is None else number("time", time)
        try:
            self._now.advance(now, self._screen.layout((width, height)))
            self._step = next(self._script)
        except StopIteration as end:
            self._step = end.value
        except SourceError as error:
            self._fail(str(error))
        return self._step

    def cancel(self) -> None:
        """Stop, and leave the source as it was. Harmless once finished."""
        if not self._step.finished:
            self._fail("Calibration was cancelled.")

    def save(self) -> Path:
        """Save the result of a calibration that was made with `save=False`, and return its file."""
        if self._result is None:
            raise InputError("There is nothing to save until a full calibration is done.")
        self._result.save(self._path)
        return self._path

    def _fail(self, reason: str) -> None:
        self._script.close()
        self._step = CalibrationStep("failed", reason)

    def _calibrate(self) -> Script:
        source = self._source
        if not isinstance(source, WebcamSource):
            yield from self._place()
            return self._keep((yield from self._check()))
        before = source.model, source.offset
        try:
            source.activity = "place"
            yield from self._place()
            model = yield from train(source, self._now, self._follow)
            source.model, source.offset, source.activity = model, (0.0, 0.0), "track"
            done = yield from self._check()
        except BaseException:  # which includes being cancelled or dropped
            (source.model, source.offset), source.activity = before, "track"
            raise
        source.latency = model["lag"]
        return self._keep(done)

    def _place(self) -> Generator[CalibrationStep, None, None]:
        source, now = self._source, self._now
        astray = began = now.elapsed
        seen = -math.inf
        while now.elapsed - began < _PATIENCE:
            seen = now.elapsed if now.gaze else seen
            if isinstance(source, WebcamSource):
                advice, preview = source.guidance()
                began = now.elapsed if source.downloading else began
            else:
                waiting = source.status.message or "Your eyes are not seen. Face the tracker."
                advice, preview = "" if now.elapsed - seen < _BLINK else waiting, None
            astray = now.elapsed if advice else astray
            if now.elapsed - astray >= _STEADY:
                return
            if advice and source.status.state == "ended":
                break
            message = advice or "Good. Sit as you will when you play, and stay there."
            yield CalibrationStep(
                "place", message, progress=(now.elapsed - astray) / _STEADY, preview=preview
            )
        raise SourceError(advice or "You did not stay in place. Try again.")

    def _check(self) -> Script:
        now, stops = self._now, []
        for _ in now.during(self._hold):
            yield CalibrationStep("check", _LOOK, now.in_frame(points.CENTRE))
        for done, place in enumerate(points.NINE):
            stops.append((yield from self._rest(place, "", done, len(points.NINE))))
        x, y = points.accuracy(stops, now.layout.px_per_degree)
        return CalibrationStep(
            "done",
            f"Calibrated. Gaze is off by {x:.1f}° across and {y:.1f}° up and down.",
            progress=1.0,
            accuracy=(x, y),
            points=tuple((stop.target, stop.middle) for stop in points.seen(stops)),
        )

    def _recentre(self, apply: bool) -> Script:
        source, now = self._source, self._now
        if self.needed(source):
            raise SourceError(
                "The webcam is not calibrated, so there is nothing to recentre. Calibrate first."
            )
        stop = yield from self._rest(points.CENTRE, "Look at the dot.", 0, 1)
        if not points.seen([stop]) and (reason := source.status.message):
            raise SourceError(f"Your eyes were not seen, so nothing was changed. {reason}")
        (x, y), origin = now.in_source(points.shift(stop, now.layout.px_per_degree)), now.in_source((0, 0))
        if not apply:
            return CalibrationStep("done", "Recentred.", progress=1.0, points=((stop.target, stop.middle),))
        source.offset = source.offset[0] + x - origin[0], source.offset[1] + y - origin[1]
        source.recentred = True
        return CalibrationStep("done", "Recentred.", progress=1.0)

    def _rest(
        self, place: Point, message: str, done: int, total: int
    ) -> Generator[CalibrationStep, None, points.Stop]:
        now, gaze = self._now, []
        seconds = self._hold + self._source.latency
        for part in now.during(seconds):
            if (1 - part) * seconds < (1 - _SETTLING) * self._hold:
                gaze += now.gaze
            closing = min(part / _SETTLING, 1)
            yield CalibrationStep("check", message, now.in_frame(place), closing, (done + part) / total)
        stop = points.Stop(now.in_frame(place), gaze)
        for _ in now.during(_GRACE):
            if points.seen([stop]):
                break
            gaze += now.gaze
            yield CalibrationStep("check", message, stop.target, 1.0, (done + 1) / total)
        return stop

    def _keep(self, done: CalibrationStep) -> CalibrationStep:
        source = self._source
        assert done.accuracy
        source.accuracy, chosen[source] = done.accuracy, self._profile
        source.calibrated_for = self._screen.monitor
        model = source.model if isinstance(source, WebcamSource) else None
        self._result = Profile(done.accuracy, self._screen.monitor, source.latency, model)
        try:
            return replace(done, saved=self.save()) if self._save else done
        except FileError as error:
            return replace(done, message=f"{done.message} It is not saved: {error}")
