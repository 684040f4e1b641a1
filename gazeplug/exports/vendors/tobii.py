"""Tobii's tables: Pro Lab's data export, Studio's, E-Prime's, and dumps of the Pro SDK's dictionaries."""

import re
from datetime import datetime, timedelta
from typing import Any

from gazeplug.exports.format import HEAD_WORN, Format, Table
from gazeplug.exports.table.rows import first_text
from gazeplug.exports.times import moments
from gazeplug.exports.vendors.plain import screen_in

_NAMES = {"recording": "recordingname", "participant": "participantname"}


def _pro_lab_screen(table: Table) -> dict[str, Any]:
    """A size may be saved as 1920,00 or 1.920."""
    sides = (first_text(table.rows, side) for side in ("width", "height"))
    return screen_in(" x ".join(re.sub(r"[.,]0{1,2}$|\D", "", side) for side in sides))


def _pro_lab_zeros(table: Table) -> list[datetime]:
    date, clock, utc_date, utc_clock = (
        first_text(table.rows, it) for it in ("date", "clock", "utc_date", "utc_clock")
    )
    return moments(utc_date, utc_clock, utc=True) or moments(date, clock)


def _studio_zeros(table: Table) -> list[datetime]:
    if "clock" not in table.rows or (rows := table.rows.drop_nulls("clock")).is_empty():
        return []
    since = timedelta(milliseconds=min(abs(rows["time"][0]), 1e10))
    return [it - since for it in moments(first_text(rows, "date"), first_text(rows, "clock"))]


PRO_LAB = Format(
    "Tobii Pro Lab",
    signature=["recordingtimestamp([mu]s)?"],
    refusals={"gazepoint3dx.*": HEAD_WORN},
    time=["recordingtimestamp([mu]s)?"],
    # DACS is the display. The MCS columns are relative to a stimulus, wherever that lay.
    point=["gazepoint{axis}(dacspx)?"],
    eye=["gazepoint{eye}{axis}(dacspx)?"],
    eye_valid=["validity{eye}"],
    missing="it has no 'Gaze point X' and 'Y' in DACS px. Tick Gaze point 2D, and export it again.",
    texts=_NAMES
    | {"kind": "sensor", "mark": "event", "mark_value": "eventvalue"}
    | {side: f"recordingresolution{side}(px)?" for side in ("width", "height")}
    | {"date": "recordingdate", "clock": "recordingstarttime"}
    | {"utc_date": "recordingdateutc", "utc_clock": "recordingstarttimeutc"},
    coding="tobii",
    defaults={"units": "pixels", "origin": "top-left"},
    stated=_pro_lab_screen,
    zeros=_pro_lab_zeros,
)

STUDIO = Format(
    "Tobii Studio",
    signature=["recordingtimestamp", ".*adcs(px|mm)|recordingresolution|studio.*|localtimestamp"],
    time=["recordingtimestamp"],
    point=["gazepoint{axis}(adcspx)?"],
    eye=["gazepoint{eye}{axis}(adcspx)?"],
    eye_valid=["validity{eye}"],
    missing="it has no 'GazePointX (ADCSpx)' and 'GazePointY (ADCSpx)'. Tick them, and export it again.",
    texts=_NAMES
    | {"mark": "studioevent", "mark_value": "studioeventdata", "mark_key": "keypressevent"}
    | {"mark_sent": "externalevent", "mark_sent_value": "externaleventvalue"}
    | {"screen": "recordingresolution", "date": "recordingdate", "clock": "localtimestamp"},
    coding="tobii",
    time_unit="ms",
    defaults={"units": "pixels", "origin": "top-left"},
    stated=lambda table: screen_in(first_text(table.rows, "screen")),
    zeros=_studio_zeros,
)

E_PRIME = Format(
    "E-Prime",
    signature=["tettime", "xgazepos(left|right)eye"],
    time=["tettime"],
    eye=["{axis}gazepos{eye}eye"],
    eye_valid=["validity{eye}eye"],
    texts={"participant": "subject", "mark": "currentobject"},
    coding="tobii",
    defaults={"units": "fractions", "origin": "top-left", "time_unit": "ms"},
)

SDK = Format(
    "Tobii Pro SDK",
    signature=["(left|right)gazepointondisplayarea[xy01]?"],
    time=["devicetimestamp", "systemtimestamp", "time(stamp)?([mu]?s)?"],
    eye=["{eye}gazepointondisplayarea{axis}", "{eye}gazepointondisplayarea"],
    eye_valid=["{eye}gazepointvalid(ity)?"],
    missing="it needs device_time_stamp or system_time_stamp, and an eye's gaze_point_on_display_area as a "
    "pair or as _x and _y. Save it with them, or pick others with --columns (columns= in Python).",
    texts={"mark": "mark(er)?|events?|message|msg"},
    coding="flag",
    time_unit="us",
    defaults={"units": "fractions", "origin": "top-left"},
)
