"""The tables of a tracker's export alone, with no recording of the game."""

from typing import Any

import polars as pl

from gazeplug.exports.export import Export
from gazeplug.eye import measures
from gazeplug.eye.fixations import Filter, find_events
from gazeplug.study.tables.sheets import frame


def export_tables(export: Export, method: Filter = "pursuit", **settings: Any) -> dict[str, pl.DataFrame]:
    """`fixations`, `saccades`, `blinks` and `quality`. The other arguments are those of `find_events`."""
    gaze = export.in_degrees()
    events = find_events(gaze, method, **settings)
    found = events.fixations
    places = {"x": export.x, "y": export.y, "x_deg": gaze.x, "y_deg": gaze.y}
    # An export's pauses between trials are no loss, so it is counted against the rows alone.
    quality = {"seconds": gaze.time[-1], "samples": len(gaze), **measures.quality(gaze, found, 0)}
    tables = {
        "fixations": {
            "start_s": gaze.time[found.first],
            "end_s": gaze.time[found.stop - 1],
            "duration_s": found.duration,
            **{name: measures.means(axis, found.first, found.stop) for name, axis in places.items()},
            "pursuit": found.pursuit,
        },
        "saccades": measures.saccades(gaze, events),
        "blinks": measures.blinks(gaze),
        "quality": {name: [value] for name, value in quality.items()},
    }
    return {name: frame(columns) for name, columns in tables.items()}
