"""From one recording's rows to an `Export`: tells samples from messages, and settles time and position."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats
from gazeplug.exports import times
from gazeplug.exports.export import Export, Mark, Options
from gazeplug.exports.format import EYES, Format, Table
from gazeplug.exports.positions import to_fractions
from gazeplug.exports.table.header import key
from gazeplug.exports.table.rows import first_text
from gazeplug.exports.table.text import NOT_UTF_8
from gazeplug.exports.validity import FLAGS, flagged_lost

_UNIX_TIMES = (1e9, 4e9)  # the years 2001 to 2096
_DAY = 86_400


def to_export(table: Table, format: Format, options: Options) -> Export:
    options = options.or_else(**format.stated(table)).or_else(**format.defaults)
    rows, column = format.mend(table), table.titles.get("time", "time")
    is_sample, zeros = _is_sample(rows, format), list(format.zeros(table))
    if not is_sample.any():
        raise FileError("it has no rows from the eye tracker. Export it again, with the gaze data in it.")
    if "day" in rows:
        day = first_text(rows, "day")
        zeros = times.moments(day, utc=day.endswith("Z"))
        rows = rows.with_columns(time=np.unwrap(rows["time"].to_numpy(), period=_DAY))
    if options.rate and not format.signature:
        rows, zeros = rows.with_columns(time=_counted(rows, is_sample)), []
    marks = [
        mark for name in rows.columns if name.startswith(("mark", "message")) for mark in _marks(rows, name)
    ]
    rows = rows if is_sample.all() else rows.filter(is_sample)
    time = rows["time"].to_numpy()
    if options.rate and not format.signature:
        ticks = options.rate
    else:
        ticks = times.ticks_of(
            time, f"{column} [s]" if "day" in rows else column, options.time_unit, format.time_unit
        )
        if not format.signature and _UNIX_TIMES[0] < time[0] / ticks < _UNIX_TIMES[1]:
            zeros = [times.UNIX]
    # Trackers that merge two eyes' streams write them a little out of order.
    in_order = times.check_rising(time, rows["line"], column, min(ticks / 4, 50 * times.usual_step(time)))
    x, y = _positions(table._replace(rows=rows), format, options)
    if not in_order:
        order = time.argsort(kind="stable")
        time, x, y = time[order], x[order], y[order]
    return rebased(format.name, time, x, y, ticks, options, marks, zeros)


def rebased(
    format: str,
    time: Floats,
    x: Floats,
    y: Floats,
    ticks: float,
    options: Options,
    marks: Iterable[Mark],
    zeros: Sequence[datetime] = (),
) -> Export:
    """An export from sorted samples and marks whose clock has `ticks` to a second and read 0 at `zeros`."""
    first = time.item(0)
    seconds = time - first
    seconds /= ticks
    return Export(
        seconds,
        x,
        y,
        format,
        starts=tuple(start for zero in zeros for start in times.later(zero, first / ticks)),
        marks=tuple(
            ((stamp - first) / ticks, text) for stamp, text in sorted(marks, key=lambda mark: mark[0])
        ),
        screen=options.screen,
        monitor=options.monitor,
        shape=options.shape,
    )


def checked_text(text: str, line: int) -> str:
    """A garbled mark or name would match none of the game's."""
    if "\ufffd" in text:
        raise FileError(f"line {line} has {text[:60]!r}, which is not UTF-8. {NOT_UTF_8}")
    return text


def _is_sample(rows: pl.DataFrame, format: Format) -> np.ndarray:
    """A row with neither position nor validity is a message, if it has a text of its own."""
    if format.sample_kind is None:
        return np.ones(len(rows), bool)
    if "kind" in rows:
        kinds = [it for it in rows["kind"].unique() if it and key(it).startswith(format.sample_kind)]
        if kinds or format.signature:
            return rows["kind"].is_in(kinds).fill_null(False).to_numpy()
    flags = [name for name in FLAGS if name in rows]
    # A text that goes on over several rows labels samples, such as those of a blink.
    texts = [pl.col(name) for name in rows.columns if name.startswith("mark")]
    own = [it.is_not_null() & it.ne_missing(it.shift()) & it.ne_missing(it.shift(-1)) for it in texts]
    own += [pl.col("message").is_not_null()] * ("message" in rows)
    own += [pl.lit(True)] * bool(flags and format.coding)  # these vendors flag every sample
    if not own:
        return np.ones(len(rows), bool)
    positions = pl.col(r"^((left|right)_)?[xy]$").fill_nan(None).is_null()
    blank = pl.all_horizontal(positions, *(pl.col(name).is_null() for name in flags))
    return rows.select(~(blank & pl.any_horizontal(own))).to_series().to_numpy()


def _counted(rows: pl.DataFrame, is_sample: np.ndarray) -> Floats:
    """Each row's number of samples. The table's own counter also shows those that were dropped."""
    if "time" in rows and "day" not in rows:
        time = rows["time"].to_numpy()
        if times.usual_step(time) == 1 and (np.diff(time[is_sample]) > 0).all():
            return time
    return (is_sample.cumsum() - is_sample).astype(float)


def _marks(rows: pl.DataFrame, name: str) -> list[Mark]:
    """A mark wherever the text of a column begins. Some trackers repeat it in every row until the next."""
    text = pl.col(name)
    begun = text.is_not_null() if name == "message" else text.is_not_null() & text.ne_missing(text.shift())
    found = rows.select("time", name, "line").filter(begun).iter_rows()
    return [(time, checked_text(words.strip(), line)) for time, words, line in found if words.strip(" .")]


def _positions(table: Table, format: Format, options: Options) -> tuple[Floats, Floats]:
    rows, lost, eyes = table.rows, flagged_lost(table, format), []
    prefixes = [prefix for prefix in ("", *EYES) if f"{prefix}x" in rows]
    for prefix in prefixes:
        x, y = (rows[prefix + axis].to_numpy(writable=True) for axis in "xy")
        x[lost[prefix]] = y[lost[prefix]] = np.nan
        eyes.append((x, y))
    if not format.coding and any(name in rows for name in FLAGS) and all(np.isnan(x).all() for x, _ in eyes):
        moving = rows[f"{prefixes[0]}x"].drop_nulls().drop_nans().n_unique() > 2
        if moving:
            flag = next(table.titles[name] for name in FLAGS if name in rows)
            raise FileError(
                f"{flag!r} calls every position lost, and yet they move. Write 1 where the eye was found and "
                "0 where it was lost, or delete the column."
            )
    return to_fractions(eyes, rows["line"], table.titles[f"{prefixes[0]}x"], options)
