"""The lines among a plain table's samples that are no samples: messages, headers and other tables."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from gazeplug.exports.table.header import Header
from gazeplug.exports.table.numbers import is_word, to_times
from gazeplug.exports.times import usual_step

_KEYWORD = r"(?i)^\s*#?(msg|message|event|mark|marker|trigger)s?:?\s*$"
_CAPITALS = r"^[A-Z_]{3,}$"  # a keyword of the log's own, such as TRIAL
_TIME_COLUMN = r"(start|onset|event|system|device)?(t|time|timestamp|onset|start)([mun]?s|sec)?"
_TEXT_COLUMN = r"(event|message|msg|mark|marker|trigger|label)s?(name)?"
_CLOCK = r"^\W*\d.*\d:\d\d"
_EXAMINED = 1000  # rows, among which a sample is sought to compare with
_NEAR = 50  # steps of time within which a message lies beside a sample
_NUMBER = r"^\s*[+-]?[.,]?\d[\d.,]*([eE][+-]?\d+)?\s*$"


class Message(NamedTuple):
    """`cells` are those after its keyword. Its time is one of the first `reach`, and its text follows.

    Without a known keyword it is not `sure`, and counts only if that time fits the samples beside it.
    """

    line: int
    cells: list[str]
    reach: int
    sure: bool


class OtherLines:
    """Takes those lines out of each block of rows, and then gives their messages back as rows with a time.

    Args:
        places: the place of the time, if the table has one, and of each position, under our names.
        above: the lines above the header, of which only messages are kept.
    """

    def __init__(self, header: Header, places: dict[str, int], above: Sequence[str]) -> None:
        self._header = header
        self._time_place = places.get("time")
        self._positions = [name for name in places if name[-1] in "xy"]
        self._first_cell = next((name for name, at in places.items() if at == 0), "first_cell")
        self._position_keys = {header.keys[places[name]] for name in self._positions}
        self._other_table: Header | None = None
        self._ended_blank = False  # whether the block before ended with an empty line
        self._messages: list[Message] = []
        self._repeated_headers: list[int] = []
        self._left_out: list[int] = []
        for line, text in enumerate(above, 1):
            row = [*header.cells_of(text)]
            if row and re.match(_KEYWORD, row[0]) and any(cell[:1].isdigit() for cell in row):
                self._read(line, row, below_blank=False)

    def columns(self) -> dict[str, int]:
        """What `take` needs beside the places."""
        return {self._first_cell: 0}

    def take(self, cells: pl.DataFrame, whole_rows: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        """`cells` without the other lines. `whole_rows` cuts every cell of the block, which few need."""
        odd = set(self._odd_lines(cells))
        taken = []
        if odd or self._other_table:
            below_blank = self._ended_blank
            for line, *row in whole_rows().iter_rows():
                texts = [(cell or "").strip() for cell in row]
                if self._other_table and line not in odd and _width(texts) > _width(self._other_table.names):
                    self._other_table = None  # it was a remark, or the samples go on without their header
                if line in odd or self._other_table:
                    self._read(line, texts, below_blank)
                    taken.append(line)
                below_blank = not any(texts)
        if len(cells):
            self._ended_blank = not any(str(cell or "").strip() for cell in cells.drop("line").row(-1))
        cells = cells.filter(~pl.col("line").is_in(taken)) if taken else cells
        return cells.drop("first_cell", strict=False)

    def restore(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The parsed `rows`, with a row for each message, and with the sessions told apart."""
        if self._messages:
            rows = pl.concat([rows, self._message_rows(rows)], how="diagonal_relaxed").sort("line")
        if self._repeated_headers and "time" in rows and "recording" not in rows:
            rows = self._with_sessions(rows)
        return rows

    def notes(self) -> list[str]:
        if not self._left_out:
            return []
        count, first = len(self._left_out), min(self._left_out)
        if count == 1:
            return [f"Line {first} is no sample, and was left out."]
        return [f"{count} lines are no samples, and were left out. The first is line {first}."]

    def _odd_lines(self, cells: pl.DataFrame) -> list[int]:
        """Those with a keyword, and those with no position that do not begin as the samples do."""
        x, y = self._positions[:2]
        texts = [name for name in {self._first_cell, "time", x} if cells.schema.get(name) == pl.String]
        if not texts:
            return []
        # Patterns are slow, so only the rows that are not plainly samples are tried.
        placed = cells[x].cast(pl.Float64, strict=False) + cells[y].cast(pl.Float64, strict=False)
        doubtful = placed.is_null()
        if "time" in texts:
            doubtful |= cells["time"].str.head(1) > "9"
        if not doubtful.any():
            return []
        has_x, has_y = (pl.col(it).cast(pl.String).str.contains(_NUMBER).fill_null(False) for it in (x, y))
        odd = pl.any_horizontal(pl.col(name).str.contains(_KEYWORD) for name in texts)
        if "time" in texts:
            odd |= _is_label(pl.col("time")) & (pl.col("time").str.contains(_CAPITALS) | ~(has_x & has_y))
        elif self._time_place is None and x in texts:  # a word beside a number is a sample with a slip
            odd |= _is_label(pl.col(x)) & ~(has_x | has_y)
        sample = cells.head(_EXAMINED).filter(has_x & has_y).head(1)
        for name in {self._first_cell, "time"}.intersection(texts) - {x}:
            if len(sample):
                odd |= _differs(pl.col(name), sample) & ~(has_x | has_y)
        return cells.filter(doubtful).filter(odd)["line"].to_list()

    def _read(self, line: int, row: list[str], below_blank: bool) -> None:
        filled = [cell for cell in row if cell]
        as_header = Header(tuple(row), self._header.separator)
        if not filled:
            return
        if [name for name in as_header.keys if name] == [name for name in self._header.keys if name]:
            self._other_table = None
            self._repeated_headers.append(line)
        elif self._begins_a_table(as_header, below_blank):
            self._other_table = as_header
            self._left_out.append(line)
        elif self._time_place is None:
            self._left_out.append(line)
        elif self._other_table:
            self._read_event(line, row, self._other_table)
        else:
            keyword = next((at for at, cell in enumerate(row) if re.match(_KEYWORD, cell)), None)
            rest = row[1:] if keyword is None else row[:keyword] + row[keyword + 1 :]
            self._messages.append(Message(line, rest, self._time_place + 1, sure=keyword is not None))

    def _begins_a_table(self, line: Header, below_blank: bool) -> bool:
        """Whether it is a row of words that name a time or a position, or that an empty line sets apart."""
        words = [name for name in line.names if name]
        if len(words) < 2 or any(word[0].isdigit() for word in words):
            return False
        names_a_time = line.has(_TIME_COLUMN) or self._own_time_in(line) is not None
        names_a_position = self._position_keys <= set(line.keys)
        return names_a_time or names_a_position or (below_blank and not re.match(_KEYWORD, words[0]))

    def _own_time_in(self, line: Header) -> int | None:
        if self._time_place is None:
            return None
        return line.find(re.escape(self._header.keys[self._time_place]))

    def _read_event(self, line: int, row: list[str], table: Header) -> None:
        """Only a column of the same name is sure to be on the samples' clock."""
        time = self._own_time_in(table)
        text = table.find(_TEXT_COLUMN)
        if time is None or text is None:
            self._left_out.append(line)
        else:
            self._messages.append(Message(line, [row[time], row[text]], 1, sure=True))

    def _message_rows(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A message may hold several stamps. Its time is the one nearest to that of the sample beside it."""
        timed = rows.drop_nulls("time")
        lines = [message.line for message in self._messages]
        beside = timed["line"].to_numpy().searchsorted(lines).clip(0, len(timed) - 1)
        nearby = timed["time"].gather(beside).to_list() if len(timed) else [0.0] * len(lines)
        cells = [_with_time_apart(message) for message in self._messages]
        stamps = iter(to_times(pl.Series([cell for each in cells for cell in each], dtype=pl.String)))
        slack = _NEAR * usual_step(timed["time"].to_numpy())
        found = []
        for message, own, near in zip(self._messages, cells, nearby, strict=True):
            times = [next(stamps) for _ in own][: message.reach]
            mark = _mark(own, times, near)
            if mark and (message.sure or _is_likely(mark, near, slack)):
                found.append((message.line, *mark))
            else:
                self._left_out.append(message.line)
        schema = {"line": pl.UInt32, "time": pl.Float64, "message": pl.Categorical}
        return pl.DataFrame(found, schema, orient="row")

    def _with_sessions(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Where the clock starts again below a repeated header, another recording begins."""
        lines = rows["line"].to_numpy()
        timed = rows.drop_nulls("time")
        timed = timed.filter(pl.col("message").is_null()) if "message" in timed else timed
        time = timed["time"].to_numpy()
        below = timed["line"].to_numpy().searchsorted(self._repeated_headers).tolist()
        restarts = [
            line
            for line, at in zip(self._repeated_headers, below, strict=True)
            if 0 < at < len(time) and time[at] < time[at - 1]
        ]
        if not restarts:
            return rows
        session = pl.Series(np.searchsorted(restarts, lines) + 1)
        return rows.with_columns(recording=session.cast(pl.String).cast(pl.Categorical))


def _is_label(cell: pl.Expr) -> pl.Expr:
    return (is_word(cell) & ~cell.str.contains(_CLOCK)) | cell.str.contains(r"^(#(\s|$)|//)")


def _differs(cell: pl.Expr, sample: pl.DataFrame) -> pl.Expr:
    """Whether a cell is a word or a time of day, where that of a `sample` is not."""
    kinds = _is_label(cell), cell.str.contains(_CLOCK)
    return pl.any_horizontal(False, *(kind for kind in kinds if sample.select(kind).item() is False))


def _mark(cells: list[str], times: list[float | None], near: float) -> tuple[float, str] | None:
    """The one of `times` that is nearest to `near`, and the text that follows the stamps."""
    stamps = {at: time for at, time in enumerate(times) if time is not None}
    if not stamps:
        return None
    nearest = min(stamps, key=lambda at: abs(stamps[at] - near))
    words = [*filter(None, cells[max(stamps) + 1 :])] or [*filter(None, cells[nearest + 1 :])]
    return (stamps[nearest], " ".join(words)) if words else None


def _is_likely(mark: tuple[float, str], near: float, slack: float) -> bool:
    """Whether a row of an unknown keyword is a message: it has words, and a time within `slack` of `near`."""
    time, text = mark
    return abs(time - near) <= slack and any(map(str.isalpha, text))


def _width(cells: Sequence[str]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell), default=0)


def _with_time_apart(message: Message) -> list[str]:
    """Its cells, with one such as `5000 trial start` cut in two."""
    cells = list(message.cells)
    for at, cell in reversed([*enumerate(cells[: message.reach])]):
        if re.match(_NUMBER, cell) and at:  # the cell before it may be a date, such as `1 May 2027`
            break
        if found := re.fullmatch(r"(\d[\d.,]*)\s+(\D.*)", cell):
            return [*cells[:at], *found.groups(), *cells[at + 1 :]]
    return cells
