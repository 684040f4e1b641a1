"""Any table with columns for time and for x and y, of one point or of each eye."""

import re
from typing import Any

from gazeplug.exports.export import Options
from gazeplug.exports.format import EYES, Format, Table
from gazeplug.exports.positions import POSITION_UNITS
from gazeplug.exports.table.header import Header, key
from gazeplug.exports.table.rows import Wanted
from gazeplug.exports.times import TIME_UNITS

_TIME_UNIT = f"({'|'.join(TIME_UNITS.values())})?"
_UNIT = f"({'|'.join(POSITION_UNITS.values())})?"
_GAZE = "(gaze|eye|por|raw)*(point|pos|position|pixel)?"
_VALID = "(is)?valid(ity)?(code|flag)?"


def screen_in(text: str) -> dict[str, Any]:
    """The option that a text such as `1920 x 1080` gives."""
    found = re.match(r"\W*([1-9]\d{2,4})\D+([1-9]\d{2,4})\b", text)
    return {"screen": (float(found[1]), float(found[2]))} if found else {}


def _stated(table: Table) -> dict[str, Any]:
    found = re.search(r"(?i)(?:recording|screen|display) ?resolution(.*)", table.above)
    return screen_in(found[1]) if found else {}


TABLE = Format(
    "CSV",
    signature=(),
    time=[
        f"time{_TIME_UNIT}",
        f"(gaze|unix|epoch|utc|iso)?(timestamp|time|t|datetime){_TIME_UNIT}",
        f"(device|system|tracker|eyetracker|sample|recording|elapsed|relative|rel)time(stamp)?{_TIME_UNIT}",
        f"(timeelapsed|elapsed|seconds){_TIME_UNIT}",
    ],
    # A game's log may have x and y for the player as well, so a name that says "gaze" goes first.
    point=[
        "gaze(point|pos|position)?{axis}" + _UNIT,
        "{axis}gaze" + _UNIT,
        "(eye|screen)?{axis}(pos|position|coordinate)?" + _UNIT,
        "(raw(gaze)?{axis}|gazeraw{axis}|{axis}raw)" + _UNIT,
    ],
    eye=[_GAZE + "({eye}" + _GAZE + "{axis}|{axis}" + _GAZE + "{eye}(eye)?)" + _UNIT],
    valid=[_GAZE + _VALID],
    eye_valid=[_GAZE + "({eye}" + _GAZE + _VALID + "|" + _VALID + "{eye}(eye)?)"],
    texts={
        "recording": "(recording|run|session)(id|name)?",
        "participant": "(participant|subject)(id|name)?",
        "kind": "sensor",
        "mark": "mark(er)?s?|events?",
        "mark_too": "messages?|msg",
    },
    stated=_stated,
)


def positions(header: Header) -> dict[str, int]:
    """Each eye where each has a validity, since a script's own mean may hold a lost eye's code."""
    point, eyes = TABLE.point_in(header), TABLE.eyes_in(header)
    flagged = len(eyes) == 4 and all(f"{eye}valid" in TABLE.flags_in(header) for eye in EYES)
    # Bare x and y beside the eyes' are likelier the player's or a target's.
    return eyes if flagged or not point or (eyes and "gaze" not in header.keys[point["x"]]) else point


def columns(header: Header, options: Options) -> Wanted | None:
    if not options.columns:
        found, time = positions(header), header.find(*TABLE.time)
        if not found or (time is None and not options.rate):
            return None
        return TABLE.with_others(header, found if time is None else {"time": time, **found})
    if not set(map(key, options.columns)) <= set(header.keys):
        return None
    places = [header.keys.index(key(name)) for name in options.columns]
    timed = len(places) % 2
    # One eye's columns go with that eye's validity.
    own = [eye for eye in EYES if eye[:-1] in header.keys[places[-1]]][:1] or [""]
    names = ["time"] * timed + [eye + axis for eye in (EYES if len(places) > 3 else own) for axis in "xy"]
    return TABLE.with_others(header, dict(zip(names, places, strict=True)))
