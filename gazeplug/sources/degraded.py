"""Turns any source into a worse one, so that a game can be tuned without hardware."""

import math
from collections import deque
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from gazeplug.core.errors import InputError, number, pair
from gazeplug.core.samples import Point, Sample
from gazeplug.core.screen import Layout
from gazeplug.sources.base import Source

_BLINK_SECONDS = (0.1, 0.3)
_LONGEST_CATCH_UP = 1.0


@dataclass(frozen=True)
class TrackerModel:
    """The faults of a simulated tracker. Errors are standard deviations in degrees, as `(x, y)`.

    Attributes:
        bias: the offset, drawn once for each seed.
        drift: an error that wanders, and forgets itself in `drift_time` seconds.
        jitter: an error that is new in each sample.
        latency: seconds by which samples trail the eye.
        rate: samples a second.
        blinks: blinks a minute, each losing the eye for 0.1 to 0.3 s.
    """

    bias: Point = (0.0, 0.0)
    drift: Point = (0.0, 0.0)
    jitter: Point = (0.0, 0.0)
    drift_time: float = 3.0
    latency: float = 0.0
    rate: float = 60.0
    blinks: float = 0.0

    def __post_init__(self) -> None:
        for name in ("bias", "drift", "jitter"):
            object.__setattr__(self, name, pair(name, getattr(self, name), 0, 20))
        number("drift_time", self.drift_time, 0.001)
        number("latency", self.latency, 0, 1)
        number("rate", self.rate, 1, 4000)
        number("blinks", self.blinks, 0, 120)

    @property
    def accuracy(self) -> Point:
        """The mean absolute error on each axis, over many seeds."""
        x, y = (math.hypot(*errors) for errors in zip(self.bias, self.drift, self.jitter, strict=True))
        return x * math.sqrt(2 / math.pi), y * math.sqrt(2 / math.pi)


PRESETS = {
    # The accuracies are those of Hillaire et al.: Table 2 for their webcam, 0.5° for their Tobii x50.
    # The papers do not say how the error divides into bias, drift and jitter; that is our choice.
    "webcam": TrackerModel((1.5, 1.15), (0.9, 0.7), (0.6, 0.46), latency=0.08, rate=30, blinks=12),
    "lab": TrackerModel((0.5, 0.5), (0.3, 0.3), (0.23, 0.23), latency=0.035, rate=50, blinks=12),
}


class DegradedSource(Source):
    """What `degrade` returns. Closing it closes the source that it wraps."""

    is_tracker = False  # the wrapped source has made that judgement

    def __init__(self, source: Source, model: TrackerModel, seed: int | None) -> None:
        x, y = map(math.hypot, model.accuracy, source.accuracy)
        super().__init__((x, y), source.latency + model.latency)
        self.name = f"{source.name}, degraded (simulated)"
        self.realtime, self.recording_ban = source.realtime, source.recording_ban
        # Not frame pixels, which differ between the hooks that share this source.
        self.space, self.monitor = source.space, source.monitor
        self.model = model
        self._source, self._cursor = source, 0
        self._random = np.random.default_rng(seed)
        self._bias = self._random.normal(0, model.bias)
        self._drift = self._random.normal(0, model.drift)
        self._trail: deque[Sample] = deque(maxlen=8192)
        self._due = self._blink_ends = self._polled = -math.inf

    def poll(self, now: float, layout: Layout) -> None:
        if self.status.state == "closed":
            return
        source = self._source
        source.poll(now, layout)
        samples, self._cursor = source.read(self._cursor)
        if now < self._polled:  # the caller's clock began again
            self._trail.clear()
            self._due = self._blink_ends = -math.inf
        self._polled = now
        self._trail.extend(samples)
        self.status, self.monitor, self.head = source.status, source.monitor, source.head
        if now - self._due > _LONGEST_CATCH_UP:
            self._due = now
        degree = self._degree(layout)
        while self._due <= now:
            self._emit_at(self._due, degree)
            self._due += 1 / self.model.rate

    def check_time(self, time: float | None) -> None:
        self._source.check_time(time)

    def close(self) -> None:
        self._source.close()
        super().close()

    def _degree(self, layout: Layout) -> Point:
        """One degree in the source's own space."""
        zero, one = layout.to_frame([Sample(0, 0, 0), Sample(0, 1, 1)], self.space, self.monitor)
        return layout.px_per_degree[0] / (one.x - zero.x), layout.px_per_degree[1] / (one.y - zero.y)

    def _emit_at(self, time: float, degree: Point) -> None:
        model, trail, random = self.model, self._trail, self._random
        seen = time - model.latency + 1e-9
        while len(trail) > 1 and trail[1].time <= seen:
            trail.popleft()
        kept = math.exp(-1 / (model.rate * model.drift_time))
        wander, jitter = random.standard_normal((2, 2))
        self._drift = kept * self._drift + math.sqrt(1 - kept**2) * wander * model.drift
        if random.random() < model.blinks / 60 / model.rate:
            self._blink_ends = time + random.uniform(*_BLINK_SECONDS)
        if not trail or not 0 <= seen - trail[0].time < _LONGEST_CATCH_UP or time < self._blink_ends:
            self.emit(time, math.nan, math.nan)
            return
        dx, dy = ((self._bias + self._drift + jitter * model.jitter) * degree).tolist()
        self.emit(time, trail[0].x + dx, trail[0].y + dy)


def degrade(
    source: Source, tracker: str | TrackerModel = "webcam", *, seed: int | None = None
) -> DegradedSource:
    """Give `source` the faults of a tracker: "webcam", "lab" or a `TrackerModel` of your own."""
    if not isinstance(source, Source):
        raise InputError(f"source is {source!r}; it must be a gazeplug source, such as gp.MouseSource().")
    model = PRESETS.get(tracker) if isinstance(tracker, str) else tracker
    if not isinstance(model, TrackerModel):
        raise InputError(f"tracker is {tracker!r}; it must be one of {list(PRESETS)} or a gp.TrackerModel.")
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise InputError(f"seed is {seed!r}; it must be a whole number from 0, or None.")
    return DegradedSource(source, model, seed)
