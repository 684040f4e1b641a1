"""A source that the caller feeds."""

import math
from time import perf_counter

from gazeplug.core.errors import ClosedError, InputError, number
from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout
from gazeplug.sources.base import Source, Status
from gazeplug.sources.seconds import UnitCheck, wrong_unit

# A stamp further than this from the real clock, in seconds, is on a clock of the caller's own.
_SAME_CLOCK = 10.0
# Stamps that outrun the frames' time this many times over, this often in a row, are in a smaller unit.
_OUTRUN, _IN_A_ROW = 100, 5
_TREMOR = 0.29  # degrees a step. What is pushed may be a pointer, whose rest is no frozen tracker.
_TO_BOTH = "Pass seconds, not milliseconds, microseconds or nanoseconds, to both, or to neither."


class PushSource(Source):
    """Gaze that you supply, in frame pixels, from any thread."""

    name = "push"
    realtime = False

    def __init__(self, accuracy: float | Point = (1.0, 1.0), latency: float = 0.0) -> None:
        super().__init__(accuracy, latency)
        self.status = Status("tracking")
        self._stamp_given = True
        self._own_clock = False
        self._push_times = UnitCheck("push", paced=False)
        self._stamp = math.nan
        self._compared = math.nan, math.nan
        self._outruns = 0

    def push(self, x: float, y: float, time: float | None = None) -> None:
        """Add a sample; NaN means lost. `time` is seconds, now by default; pass yours to `update` too."""
        if self.status.state == "closed":
            raise ClosedError("This PushSource is closed. Make a new one.")
        try:
            x, y = float(x), float(y)
        except (TypeError, ValueError):
            raise InputError(f"Gaze is ({x!r}, {y!r}); push two numbers, NaN when the eye is lost.") from None
        now = perf_counter()
        stamp = now if time is None else number("time", time)
        self._stamp_given = time is not None
        self._own_clock = abs(stamp - now) > _SAME_CLOCK
        if time is not None:
            self._push_times.see(stamp)
        self._stamp = stamp
        self.emit(stamp, x, y)

    def poll(self, now: float, layout: Layout) -> None:
        self._freeze.tremor = _TREMOR * layout.px_per_degree[0]

    def check_time(self, time: float | None) -> None:
        if time is None and self._own_clock:
            raise InputError(
                "push was given times that are not on time.perf_counter's clock, and update was given none. "
                + _TO_BOTH
            )
        if time is None:
            return
        super().check_time(time)
        if not self._stamp_given and abs(time - perf_counter()) > _SAME_CLOCK:
            raise InputError(f"update was given time={time!r}, and push none. {_TO_BOTH}")
        if self._stamp_given and self._stamp != self._compared[0] and time != self._compared[1]:
            self._compare(self._stamp, time)

    def _compare(self, stamp: float, time: float) -> None:
        """Catch a tracker that is so fast that its steps in milliseconds could pass for seconds."""
        pushed, played = stamp - self._compared[0], time - self._compared[1]
        self._compared = stamp, time
        self._outruns = self._outruns + 1 if pushed > _OUTRUN * played > 0 else 0
        if self._outruns >= _IN_A_ROW:
            raise wrong_unit("push", pushed, f"it rose by {pushed:g} while update's rose by {played:g}")
