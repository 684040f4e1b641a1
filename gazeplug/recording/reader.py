"""Reads a recording, with neither the game nor GL."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gazeplug.core.errors import ClosedError, FileError, GazeplugError, pair
from gazeplug.core.focus import Event
from gazeplug.core.grid import Floats
from gazeplug.core.samples import Gaze, Sample, Tracker, is_lost
from gazeplug.recording import format
from gazeplug.recording.unpacking import StoredView, Terms, unpack_view

_DAMAGE = (sqlite3.Error, zlib.error, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
_MOST_RECORDS = 1 << 29  # bytes: nine hours of gaze at 1000 Hz


class Label(NamedTuple):
    """A mark, or the beginning of a phase."""

    time: float
    name: str


class Recording:
    """A file that `hook.record` wrote. Times are seconds on the game's clock. Damage raises `FileError`.

    Attributes:
        tracker: what the source stated of itself; `None` if there was none.
        epoch: the Unix time at which the game's clock read 0.
        utc_offset: seconds by which the game's local time was ahead of UTC.
        layouts: each `(time, layout)` at which the frame's size or place changed.
        view_times: the time of each view.
        kinds: the sets of tags that views' objects refer to.
        object_keys, object_names: by id, the game's string for an object, and its name for reports.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not os.path.isfile(path):
            raise FileError(f"{path} is not a file. Give the path of a recording.")
        if not os.access(path, os.R_OK):
            raise FileError(f"{path} may be read only by its owner. Ask them to share it, as with chmod g+r.")
        self._closed = False
        with self._guard():
            self._database = format.connect(self.path.absolute(), check_same_thread=False)
            try:
                self._read_head()
            except BaseException:
                self._database.close()
                raise

    def _read_head(self) -> None:
        self._database.executescript("PRAGMA query_only = 1; BEGIN")
        if self._rows("PRAGMA application_id") != [(format.APPLICATION_ID,)]:
            raise FileError(f"{self.path} is not a gazeplug recording. Give a file that hook.record wrote.")
        if (version := self._rows("PRAGMA user_version")[0][0]) > format.VERSION:
            raise FileError(
                f"{self.path} has format {version}, newer than this gazeplug's. Upgrade gazeplug."
            )
        self._version = version
        if (verdict := self._rows("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise ValueError(verdict.splitlines()[-1])
        if self._rows("SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index')"):
            raise ValueError("it holds more than tables")  # an SQL view could run for ever
        meta = {name: json.loads(text) for name, text in self._rows("SELECT name, json FROM meta")}
        self.participant = str(meta["participant"])
        self.tracker = _tracker(*meta["tracker"]) if meta["tracker"] else None
        self.epoch, self.utc_offset = float(meta.get("epoch", 0)), float(meta.get("utc_offset", 0))
        self.object_keys, self.object_names = _by_id(meta, "key "), _by_id(meta, "name ")
        terms = [dict(json.loads(text)) for (text,) in self._rows("SELECT json FROM terms ORDER BY id")]
        self.kinds = tuple(frozenset(map(str, term.get("tags", ()))) for term in terms)
        self._names = {at: tuple(map(str, term["names"])) for at, term in enumerate(terms) if "names" in term}
        self._layouts = {
            at: format.term_layout(it["layout"]) for at, it in enumerate(terms) if "layout" in it
        }
        self.layouts = [(_time(time), self._layouts[at]) for time, at in self._rows("SELECT * FROM layouts")]
        labels = [(kind, Label(_time(t), str(name))) for t, kind, name in self._rows("SELECT * FROM labels")]
        self.phases = [label for kind, label in labels if kind == "phase"]
        self.marks = [label for kind, label in labels if kind == "mark"]
        self.view_times: Floats = np.array([_time(t) for (t,) in self._rows("SELECT time FROM views")], float)
        if (np.diff(self.view_times) < 0).any() or (len(self.view_times) and not self.layouts):
            raise ValueError("its views are out of order")
        self._database.rollback()  # the lock would hold up a recorder that is still writing

    @cached_property
    def gaze(self) -> Gaze:
        """Every sample in frame pixels, with the tracker's stamps: its latency is not taken off."""
        records = self._records("gaze", format.GAZE)
        records = records[records["time"].argsort(kind="stable")]
        time, x, y = (records[name].astype(float) for name in ("time", "x", "y"))
        width, height = self.size_at(time).T
        # A game may push its tracker's codes as they are.
        lost = is_lost(x / width, y / height) if self.layouts else np.isnan(x)
        x[lost] = y[lost] = np.nan
        return Gaze(time, x, y, unit="pixels")

    @cached_property
    def focus(self) -> NDArray[np.void]:
        """A record for each frame, with `Focus`'s fields. `None` is NaN or 0.

        `state` and `presence` are places in `format.STATES` and `format.PRESENCES`.
        """
        if self._version == 1:
            return format.upgraded_focus(self._records("focus", format.FOCUS_1))
        return self._records("focus", format.FOCUS)

    @cached_property
    def events(self) -> list[Event]:
        with self._guard():
            rows = self._rows(
                f"SELECT kind, object, time, {'duration' if self._version > 1 else 0} FROM events"
            )
            return [Event(kind, int(id) or None, _time(at), _time(length)) for kind, id, at, length in rows]

    @cached_property
    def pictured(self) -> NDArray[np.intp]:
        """The places in `view_times` of the views that have a picture."""
        with self._guard():
            rows = self._rows("SELECT id - 1 FROM views WHERE picture IS NOT NULL")
            return np.array([at for (at,) in rows], np.intp)

    @property
    def start(self) -> float:
        """The time of the first frame."""
        return self.layouts[0][0] if self.layouts else 0.0

    @property
    def end(self) -> float:
        """The time of the last frame."""
        return float(self.focus["time"].max(initial=self.start))

    def layout_index(self, times: ArrayLike) -> NDArray[np.intp]:
        """The place in `layouts` of the one that held at each of `times`."""
        return np.searchsorted([time for time, _ in self.layouts[1:]], times, "right")

    def size_at(self, times: ArrayLike) -> Floats:
        """The frame's size in pixels at each of `times`, as (n, 2)."""
        return np.array([it.size for _, it in self.layouts] or [(1, 1)], float)[self.layout_index(times)]

    def px_per_degree_at(self, times: ArrayLike) -> Floats:
        """Frame pixels in a degree at each of `times`, as (n, 2)."""
        densities = np.array([it.px_per_degree for _, it in self.layouts] or [(1, 1)], float)
        return densities[self.layout_index(times)]

    def to_frame(self, gaze: Gaze) -> Gaze:
        """Gaze on this recording's clock, from fractions of the monitor to frame pixels."""
        corners = [Sample(0, 0, 0), Sample(0, 1, 1)]
        monitors = np.array([layout.to_frame(corners, "monitor") for _, layout in self.layouts] or [corners])
        (_, left, top), (_, right, bottom) = monitors[self.layout_index(gaze.time)].transpose(1, 2, 0)
        return Gaze(gaze.time, left + gaze.x * (right - left), top + gaze.y * (bottom - top), unit="pixels")

    def in_degrees(self) -> Gaze:
        """`gaze` in degrees from the frame's top left."""
        across, down = self.px_per_degree_at(self.gaze.time).T
        return Gaze(self.gaze.time, self.gaze.x / across, self.gaze.y / down)

    def views(
        self, indices: Iterable[int] | None = None, *, pictures: bool = False, saliency: bool = True
    ) -> Iterator[StoredView]:
        """Stream all views, or those at `indices` of `view_times`. Each knows its visible objects only.

        Without `saliency`, which is slow to unpack, the map is flat; each object keeps its own figure.
        """
        settings = format.SETTINGS if self._version > 1 else ()
        optional = f"{'saliency' if saliency else 'NULL'}, {'picture' if pictures else 'NULL'}"
        query = f"SELECT layout, properties, player, objects, ids, {optional} FROM views WHERE id = ?"
        for index in range(len(self.view_times)) if indices is None else indices:
            time, id = self.view_times.item(index), int(index) % len(self.view_times) + 1
            with self._guard():
                layout, properties, player, *blobs = self._rows(query, id)[0]
                terms = Terms(
                    self._layouts[layout], self._names[properties], self._names[player], self.kinds, settings
                )
                view = unpack_view(time, terms, blobs, self._guard)
            yield view

    def copy_with(self, path: str | os.PathLike[str], gaze: Gaze, tracker: Tracker) -> None:
        """Write a new recording like this one, with other gaze: frame pixels, on this one's clock."""
        records = np.empty(len(gaze), format.GAZE)
        records["time"], records["x"], records["y"] = gaze.time, gaze.x, gaze.y
        chunks = [(format.deflate(records[at : at + 65_536]),) for at in range(0, len(records), 65_536)]
        with self._guard(), closing(sqlite3.connect(":memory:")) as copy:
            self._database.backup(copy)
            with copy:
                copy.execute("PRAGMA secure_delete = 1")
                copy.execute("DELETE FROM gaze")
                copy.executemany("INSERT INTO gaze VALUES (?)", chunks)
                format.set_meta(copy, {"tracker": tracker})
            format.write_new(Path(path), copy.serialize())

    def close(self) -> None:
        self._closed = True
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _records(self, table: str, dtype: np.dtype[np.void]) -> NDArray[np.void]:
        with self._guard():
            data = bytearray()
            for (blob,) in self._rows(f"SELECT records FROM {table}"):
                data += format.inflate(blob)
                if len(data) > _MOST_RECORDS:
                    raise ValueError(f"its {table} takes more than {_MOST_RECORDS >> 20} MB")
            return np.frombuffer(data, dtype)

    def _rows(self, query: str, *values: int) -> list[Any]:
        if self._closed:
            raise ClosedError(f"The recording {self.path} is closed. Open it again.")
        return self._database.execute(query, values).fetchall()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            if format.is_locked(error):
                raise FileError(
                    f"{self.path} is locked by another program. Close that, and try again."
                ) from error
            mend = "" if isinstance(error, GazeplugError) else " Restore it from a copy, or leave it out."
            raise FileError(f"{self.path} is damaged or not a recording ({error}).{mend}") from error


def _tracker(name: str, accuracy: list[float], latency: float) -> Tracker:
    return Tracker(str(name), pair("accuracy", accuracy, 0.001, 45), _time(latency))


def _time(value: float) -> float:
    if not abs(value) < 1e15:
        raise ValueError(f"a time is {value}")
    return float(value)


def _by_id(meta: dict[str, Any], prefix: str) -> dict[int, str]:
    return {
        int(name.removeprefix(prefix)): str(text) for name, text in meta.items() if name.startswith(prefix)
    }
