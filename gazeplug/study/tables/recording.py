"""The tables of one recording."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from gazeplug.eye import measures
from gazeplug.importance.rules import Rules
from gazeplug.recording.reader import Recording
from gazeplug.study.conditions.attributes import Number
from gazeplug.study.fixations.objects import FixationOptions, ObjectFixations, fixations_of
from gazeplug.study.fixations.pairs import eye_in_degrees
from gazeplug.study.fixations.spans import Spans
from gazeplug.study.study import Labels
from gazeplug.study.tables import quality, visits
from gazeplug.study.tables.exposure import exposures
from gazeplug.study.tables.fixations import fixation_tables, from_centre
from gazeplug.study.tables.sheets import frame

Tables = dict[str, pl.DataFrame]

_WHOLE = Spans(np.array([-np.inf]), np.array([np.inf]), [""])


class Source(NamedTuple):
    """What the tables are made from."""

    recording: Recording
    fixations: ObjectFixations
    options: FixationOptions


def read_tables(
    options: FixationOptions, rules: Rules | None, gaze: bool, path: Path, about: Labels
) -> Tables:
    with Recording(path) as recording:
        tables = tables_of(Source(recording, fixations_of(recording, options), options), about, rules, gaze)
    return tables | {"objects": tables["objects"].drop("view")}


def tables_of(source: Source, about: Labels, rules: Rules | None, gaze: bool = False) -> Tables:
    """Every table has `file` and `participant`, its own columns, `phase`, `window`, and then the attributes.

    Without a cut, the tables of sums are over the whole recording, and `window` is empty.
    """
    recording, found, options = source
    fixations, shares = fixation_tables(recording, found, options, rules)
    parts = found.spans if options.cut else _WHOLE
    summed = (shares if options.cut else shares.with_columns(pl.col("span") * 0)).drop_nulls("start_s")
    visited = visits.visits(summed)
    timed = _timed(source, gaze)
    of_moments = {
        "fixations": fixations,
        "shares": shares,
        "visits": visited
        if options.cut
        else _placed(visited, found.spans, visited["start_s"] + visited["duration_s"] / 2),
        **{name: _placed(rows, found.spans, rows.to_series(0)) for name, rows in timed.items()},
    }
    of_parts = {
        "objects": exposures(recording, found, parts, summed),
        "transitions": visits.transitions(visited),
        "recordings": quality.quality(recording, found, parts, options, fixations),
    }
    whose = {"file": about.file, "participant": recording.participant}
    return {
        name: _labelled(_named(rows, recording), spans, bool(options.cut), whose, about.attributes)
        for spans, group in ((found.spans, of_moments), (parts, of_parts))
        for name, rows in group.items()
    }


def _timed(source: Source, with_gaze: bool) -> Tables:
    """The tables whose first column is a moment."""
    recording, found, _ = source
    drift, marks, events = found.drift, recording.marks, recording.events
    recorded, corrected = quality.errors(drift)
    tables = {
        "accuracy": frame(
            {"time_s": drift.time, "drift_x_deg": drift.offset[:, 0], "drift_y_deg": drift.offset[:, 1]}
            | {"error_recorded_deg": recorded, "error_corrected_deg": corrected}
        ),
        "marks": pl.DataFrame(
            [(time - recording.start, name) for time, name in marks],
            {"time_s": float, "mark": str},
            orient="row",
        ),
        "events": pl.DataFrame(
            [(it.time - recording.start, it.kind, it.object or 0, it.duration) for it in events],
            {"time_s": float, "event": str, "object": int, "duration_s": float},
            orient="row",
        ),
    }
    if found.events is not None:
        eye, gaze = eye_in_degrees(recording), recording.gaze
        tables["saccades"] = frame(measures.saccades(eye, found.events))
        tables["blinks"] = frame(measures.blinks(eye))
        if with_gaze:
            x, y = np.array([gaze.x, gaze.y]) / recording.size_at(gaze.time).T
            x_deg, y_deg = from_centre(recording, gaze.time, x, y)
            tables["gaze"] = frame({"time_s": eye.time, "x": x, "y": y, "x_deg": x_deg, "y_deg": y_deg})
    return tables


def _named(rows: pl.DataFrame, recording: Recording) -> pl.DataFrame:
    """A table of objects gains their `key`, and their `name`, which is the key unless the game gave one."""
    if "object" not in rows:
        return rows

    def looked_up(texts: Mapping[int, str]) -> pl.Expr:
        return pl.col("object").replace_strict(texts, default=None, return_dtype=pl.String)

    keys = recording.object_keys
    return rows.with_columns(key=looked_up(keys), name=looked_up(keys | recording.object_names))


def _cell(value: str) -> pl.Expr:
    return pl.lit(value, pl.String).cast(pl.Float64 if isinstance(value, Number) else pl.String, strict=False)


def _placed(rows: pl.DataFrame, spans: Spans, times: pl.Series) -> pl.DataFrame:
    return rows.with_columns(span=spans.index(times.to_numpy())).filter(pl.col("span") >= 0)


def _labelled(
    rows: pl.DataFrame, spans: Spans, cut: bool, whose: Mapping[str, str], attributes: Mapping[str, str]
) -> pl.DataFrame:
    window = (rows["span"] + 1).cast(pl.Int64) if cut else pl.lit(None, pl.Int64)
    phase = pl.Series(spans.phase, dtype=pl.String).gather(rows["span"])
    rows = rows.with_columns(span=phase, window=window).rename({"span": "phase"})
    own = {f"participant_{name}" if name in rows else name: value for name, value in attributes.items()}
    rows = rows.with_columns(_cell(value).alias(name) for name, value in {**whose, **own}.items())
    return rows.select(*whose, pl.exclude(list(whose)))
