"""Finds the gaze among an LSL stream's channels, by the description that XDF's Gaze Meta Data lays out."""

import math
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from gazeplug.core.errors import SourceError
from gazeplug.core.samples import FARTHEST, Point

# These call positions in the head-worn camera's picture ScreenX and ScreenY.
_HEAD_WORN = ("pupil_lsl_relay", "Pupil Labs")


class Choice(NamedTuple):
    """What the user said of a stream; see `LslSource`."""

    names: tuple[str, str] | None = None
    screen: Point | None = None
    from_bottom: bool = False
    confidence: float = 0.6
    valid: str | None = None


class _Channel(NamedTuple):
    label: str
    type: str
    eye: str
    unit: str


class _Eye(NamedTuple):
    x: int
    y: int
    confidence: int | None


class Channels:
    """Turns a stream's samples into fractions of the monitor. `description` is the stream's XML."""

    def __init__(self, description: str, choice: Choice) -> None:
        self._choice = choice
        try:
            info = ElementTree.fromstring(description)
            name, count = info.findtext("name"), int(info.findtext("channel_count", ""))
        except (ElementTree.ParseError, ValueError) as error:
            raise SourceError(f"The LSL stream's description is broken: {error}. Mend its sender.") from error
        channels = [
            _Channel(*(each.findtext(field, "").strip().lower() for field in _Channel._fields))
            for each in info.findall("desc/channels/channel")[: max(count, 0)]
        ]
        if info.findtext("channel_format") == "string":
            raise SourceError(f"The LSL stream {name!r} holds text, not positions. Name another: lsl:NAME.")
        if not choice.names and any(sign in description for sign in _HEAD_WORN):
            raise SourceError(
                f"The LSL stream {name!r} is relative to the head, not the monitor. "
                "Use the source pupil for Pupil Core, and the UDP bridge for Neon."
            )
        pairs = _named(channels, count, choice.names) if choice.names else _described(channels, count)
        if not pairs:
            raise SourceError(
                f"The gaze in the LSL stream {name!r} is not found among its {count} channels "
                f"{[each.label for each in channels[:20]]}. Give their labels or numbers, as in lsl,x=0,y=1."
            )
        valid = _place(channels, count, choice.valid) if choice.valid else None
        if choice.valid and valid is None:
            raise SourceError(f"The LSL stream {name!r} has no channel {choice.valid!r}. Correct valid=.")
        self._eyes = [_Eye(x, y, _validity(channels, x) if valid is None else valid) for x, y in pairs]
        x = self._eyes[0].x
        unit = channels[x].unit if x < len(channels) else ""
        if unit.startswith(("pix", "px")) and not choice.screen:
            raise SourceError(
                f"The LSL stream {name!r} counts pixels. Give the monitor's size, as in lsl,screen=1920x1080."
            )
        if unit.startswith(("deg", "rad", "mm", "cm", "milli", "meter", "metre")) and not choice.names:
            raise SourceError(f"The LSL stream {name!r} counts {unit}; it must send pixels or fractions.")
        self._size = choice.screen if choice.screen and unit != "normalized" else (1, 1)

    def point(self, values: Sequence[float]) -> Point:
        """The mean of the eyes that are tracked in one sample, or NaN."""
        (width, height), choice = self._size, self._choice
        sum_x = sum_y = tracked = 0.0
        for eye in self._eyes:
            x, y = values[eye.x] / width, values[eye.y] / height
            sure = eye.confidence is None or values[eye.confidence] >= choice.confidence
            # Senders give -32768 (EyeLink) or zeros for a lost eye, which must not spoil the other.
            if sure and x > -FARTHEST and y > -FARTHEST and (x or y):
                sum_x, sum_y, tracked = sum_x + x, sum_y + y, tracked + 1
        if not tracked:
            return math.nan, math.nan
        return sum_x / tracked, 1 - sum_y / tracked if choice.from_bottom else sum_y / tracked


def _place(channels: list[_Channel], count: int, name: str) -> int | None:
    """The channel with this label or number."""
    labels = {each.label: place for place, each in enumerate(channels)}
    place = int(name) if name.isdecimal() else labels.get(name.lower(), count)
    return place if place < count else None


def _named(channels: list[_Channel], count: int, names: tuple[str, str]) -> list[tuple[int, int]]:
    x, y = (_place(channels, count, name) for name in names)
    return [] if x is None or y is None else [(x, y)]


def _described(channels: list[_Channel], count: int) -> list[tuple[int, int]]:
    first: dict[tuple[str, str], int] = {}
    for place, each in enumerate(channels):
        first.setdefault((each.type, each.eye or "both"), place)
    eyes = {
        eye: (first["screenx", eye], first["screeny", eye])
        for eye in ("both", "left", "right")
        if ("screenx", eye) in first and ("screeny", eye) in first
    }
    if not eyes and count == 2 and not any(each.type for each in channels):
        return [(0, 1)]
    return [eyes["both"]] if "both" in eyes else list(eyes.values())


def _validity(channels: list[_Channel], x: int) -> int | None:
    """The channel that says, from 0 to 1, whether the position in channel `x` is a measurement."""
    gaze = channels[x] if x < len(channels) else _Channel("", "", "", "")
    if gaze.label.endswith("pogx"):  # Gazepoint's FPOGX has the flag FPOGV, and so on
        return _place(channels, len(channels), gaze.label[:-1] + "v")
    # A typed channel in any other unit holds a code of the maker's own, where 0 may be the best.
    eyes = {
        each.eye or "both": place
        for place, each in reversed(list(enumerate(channels)))
        if (each.type, each.unit) == ("confidence", "normalized")
        or (each.label, each.type) == ("confidence", "")
    }
    return eyes.get(gaze.eye, eyes.get("both"))
