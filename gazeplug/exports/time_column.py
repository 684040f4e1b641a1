"""Chooses among a plain table's columns of time, such as when a sample was taken and when it arrived."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from gazeplug.core.grid import Floats
from gazeplug.exports.table.header import Header
from gazeplug.exports.table.numbers import to_times
from gazeplug.exports.table.rows import Wanted
from gazeplug.exports.table.text import Text

_ROWS = 500  # from which the columns are judged
_MOST_COLUMNS = 8
_UNEVEN = 0.1  # the mean deviation of steps, as a share of the usual one; rounding to milliseconds gives less
_ANY_TIME = r".*(time|clock|stamp).*"


def choose_time(
    text: Text, header: Header, wanted: Wanted, patterns: Sequence[str]
) -> tuple[Wanted, list[str]]:
    """`wanted` with the column that a tracker's steady clock would give, and a note if the choice matters.

    `patterns` are the names of a time, in order of preference. Another name with "time" in it is never
    chosen, since it may as well be the game's clock.
    """
    named = header.find_all(*patterns)
    places = header.find_all(*patterns, _ANY_TIME)[:_MOST_COLUMNS]
    chosen = wanted.numbers["time"]
    if len(places) < 2:
        return wanted, []
    clocks = _clocks(text, header, wanted, places)
    # A counter of frames is perfectly even, and says nothing of the time.
    rivals = [at for at in named if at in clocks and (np.diff(clocks[at]) != 1).any()]
    steadiest = min(rivals, key=lambda at: _unevenness(clocks[at]), default=chosen)
    if steadiest not in clocks:
        return wanted, []
    others = []
    if chosen not in clocks:  # it is empty, stands still, or starts again in each trial
        others.append(repr(header.names[chosen]))
        chosen = steadiest
    elif _unevenness(clocks[chosen]) > max(_UNEVEN, 2 * _unevenness(clocks[steadiest])):
        chosen = steadiest
    others += [repr(header.names[at]) for at in clocks if not _agree(clocks[at], clocks[chosen])]
    if not others:
        return wanted, []
    note = (
        f"The time is taken from {header.names[chosen]!r}, and not from {' or '.join(others)}. "
        "To take another, give --columns TIME,X,Y (columns= in Python)."
    )
    return wanted._replace(numbers=wanted.numbers | {"time": chosen}), [note]


def _clocks(text: Text, header: Header, wanted: Wanted, places: list[int]) -> dict[int, Floats]:
    """Of the columns at `places`, the first values of those that rise."""
    width = max(*places, *wanted.numbers.values()) + 1
    rows = [row for line in text.peek(_ROWS) if len(row := header.cells_of(line)) >= width]
    columns = {
        at: to_times(pl.Series([row[at] for row in rows], dtype=pl.String)).to_numpy() for at in places
    }
    columns = {at: time for at, time in columns.items() if np.isfinite(time).sum() > len(rows) / 2}
    timed = np.isfinite(list(columns.values())).all(0)
    if timed.sum() < 3:
        return {}
    return {at: time[timed] for at, time in columns.items() if _rises(time[timed])}


def _rises(time: Floats) -> bool:
    """Whether it goes up as a clock does, which a reaction time or a time within a trial does not."""
    steps = np.diff(time)
    return bool(time[-1] > time[0] and -steps[steps < 0].sum() < 0.1 * (time[-1] - time[0]))


def _unevenness(time: Floats) -> float:
    """A pause between trials is the same in every column, so the longest steps are capped."""
    steps = np.diff(time)
    usual = np.median(steps) or steps.mean()
    return float(np.minimum(abs(steps / usual - 1), 1).mean())


def _agree(first: Floats, second: Floats) -> bool:
    """Whether they are one clock in two units, to within a tenth of a step."""
    one, other = ((time - time[0]) / (time[-1] - time[0]) for time in (first, second))
    return bool(np.abs(one - other).mean() * (len(one) - 1) < 0.1)
