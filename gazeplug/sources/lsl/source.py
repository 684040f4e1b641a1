"""Any tracker that publishes a gaze stream on Lab Streaming Layer."""

from collections.abc import Generator
from contextlib import suppress
from time import perf_counter
from typing import Any

from gazeplug.core.errors import InputError, SourceError, number, pair, require
from gazeplug.core.samples import FARTHEST, Point
from gazeplug.sources.background import WAIT, BackgroundSource, Stream
from gazeplug.sources.clock import Stamped
from gazeplug.sources.lsl.channels import Channels, Choice

# pylsl's calls wait for ever unless told otherwise.
_ANSWER_WITHIN = 1.0
# pylsl advises this long for every stream on the network to answer.
_SEARCH_FOR = 0.5
_MEASURE_EVERY = 1.0
_BUFFER_SECONDS = 8


class LslSource(BackgroundSource):
    """`lsl:NAME` takes the stream of that name or source id; `lsl` takes the only one of type Gaze.

    Args:
        x, y: the label or the number, from 0, of each channel; by default those of type ScreenX and ScreenY.
        valid: the same for a channel that is 1 while the eye is seen; by default the stream's confidence.
        screen: the monitor's width and height, if the positions are pixels.
        origin: "bottom-left" if y points up.
        confidence: where the stream has one from 0 to 1, gaze below this counts as lost.
    """

    name = "lsl"

    def __init__(
        self,
        address: str = "",
        *,
        x: str | int | None = None,
        y: str | int | None = None,
        valid: str | int | None = None,
        screen: Point | None = None,
        origin: str = "top-left",
        confidence: float = 0.6,
    ) -> None:
        super().__init__()
        if (x is None) != (y is None):
            raise InputError(f"x is {x!r} and y is {y!r}; name both channels, or neither.")
        if origin not in ("top-left", "bottom-left"):
            raise InputError(f"origin is {origin!r}; it must be 'top-left' or 'bottom-left'.")
        self._choice = Choice(
            None if x is None else (str(x), str(y)),
            None if screen is None else pair("screen", screen, 1),
            origin == "bottom-left",
            number("confidence", confidence, 0, 1),
            None if valid is None else str(valid),
        )
        try:
            self._pylsl = require("pylsl", "lsl")
        except RuntimeError as error:
            raise SourceError("pylsl cannot load liblsl. Install that, and name it in PYLSL_LIB.") from error
        self._wanted = address
        self.advice = (
            f"Start the program that sends {f'the stream {address!r}' if address else 'a Gaze stream'}."
        )
        self.start()

    def stream(self) -> Stream:
        pylsl = self._pylsl
        found = yield from self._search()
        # Without recovery, since a sender that comes back may have other channels and another clock.
        inlet = pylsl.StreamInlet(found, max_buflen=_BUFFER_SECONDS, recover=False)
        try:
            channels = Channels(inlet.info(_ANSWER_WITHIN).as_xml(), self._choice)
            inlet.open_stream(_ANSWER_WITHIN)
            while True:
                with suppress(pylsl.util.TimeoutError):  # the first estimate takes a while
                    self.clock.measure(lambda: pylsl.local_clock() - inlet.time_correction(0.0))
                until = perf_counter() + _MEASURE_EVERY
                while perf_counter() < until:
                    yield self._pull(inlet, channels)
        finally:
            inlet.close_stream()

    def _search(self) -> Generator[list[Stamped], None, Any]:
        # Every stream is listed and compared here, because pylsl pastes a name into its query unescaped.
        resolver, began = self._pylsl.ContinuousResolver(), perf_counter()
        while True:
            found = [each for each in resolver.results() if self._is_wanted(each)]
            if len(found) > 1:  # in a lab, the first to answer may be another player's
                names = sorted(f"{each.name()} (id {each.source_id()})" for each in found)
                raise SourceError(f"lsl finds the streams {names}. Choose one with lsl:NAME or lsl:ID.")
            if found and perf_counter() - began > _SEARCH_FOR:
                return found[0]
            self._closing.wait(WAIT)
            yield []

    def _is_wanted(self, info: Any) -> bool:
        return (
            self._wanted in (info.name(), info.source_id()) if self._wanted else info.type().lower() == "gaze"
        )

    def _pull(self, inlet: Any, channels: Channels) -> list[Stamped]:
        first, stamp = inlet.pull_sample(WAIT)
        if first is None:
            return []
        more, stamps = inlet.pull_chunk()
        readings = []
        for time, values in zip([stamp, *stamps], [first, *more], strict=True):
            x, y = channels.point(values)
            if self._choice.screen is None and max(x, y) >= FARTHEST:
                self.reject(
                    (x, y), "If these are pixels, give the monitor's size, as in lsl,screen=1920x1080."
                )
            else:
                readings.append((time, x, y))
        return readings
