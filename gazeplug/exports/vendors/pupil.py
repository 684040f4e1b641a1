"""Pupil Labs' exports of gaze on a surface, from Pupil Cloud, Neon Player and Pupil Player."""

import json
from datetime import UTC, datetime

import polars as pl

from gazeplug.exports.format import Format, Table
from gazeplug.exports.times import UNIX, check_rising

_HEAD_WORN = (
    "its gaze is relative to the head-worn camera, not to the screen, so it needs a surface export. "
    "Define the screen as a surface with Pupil's Surface Tracker or Marker Mapper, and use the file "
    "that it exports (gaze_positions_on_surface_NAME.csv or gaze.csv)."
)
_OVERLAP = 1.0  # seconds by which the samples of neighbouring video frames may be out of order


def _once_each(table: Table) -> pl.DataFrame:
    """A sample is written again for each video frame or section that it falls in."""
    rows = table.rows
    return rows if (rows["time"].diff() > 0).all() else rows.unique("time", keep="first").sort("time")


def _on_one_clock(table: Table) -> pl.DataFrame:
    """Pupil's own clock may be set anew during a recording, unlike the Unix time of the Cloud's."""
    check_rising(table.rows["time"].to_numpy(), table.rows["line"], table.titles["time"], _OVERLAP)
    return _once_each(table)


def _player_zeros(table: Table) -> list[datetime]:
    """When Pupil's clock read 0, if the file still lies in `exports/NUMBER/surfaces` of its recording."""
    try:
        info = json.loads((table.path.resolve().parents[3] / "info.player.json").read_bytes())
        return [datetime.fromtimestamp(info["start_time_system_s"] - info["start_time_synced_s"], UTC)]
    except (OSError, LookupError, ValueError, TypeError, OverflowError):
        return []


CLOUD = Format(
    "Pupil Cloud",
    signature=[
        "timestampns",
        "gazepositiononsurface.*|worn|azimuthdeg|sectionid|recordingid",
        "gaze(positiononsurface.*|xpx)",
    ],
    time=["timestampns"],
    point=["gazepositiononsurface{axis}(normalized)?"],
    missing=_HEAD_WORN,
    texts={"recording": "recordingid"},
    defaults={"units": "fractions", "origin": "top-left", "time_unit": "ns"},
    mend=_once_each,
    zeros=lambda table: [UNIX],
)

PLAYER = Format(
    "Pupil Player",
    signature=["gazetimestamp", "xnorm|normposx"],
    time=["gazetimestamp"],
    point=["{axis}norm"],
    missing=_HEAD_WORN,
    numbers={"confidence": "confidence"},
    least_confidence=0.6,  # Pupil Player's own default
    defaults={"units": "fractions", "origin": "bottom-left", "time_unit": "s"},
    mend=_on_one_clock,
    zeros=_player_zeros,
)
