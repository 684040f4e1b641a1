"""The recording's SQLite schema and the records in its blobs."""

import errno
import json
import os
import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import FileError
from gazeplug.core.focus import Presence, State
from gazeplug.core.screen import Layout, Rect

VERSION = 2
APPLICATION_ID = int.from_bytes(b"gaze")
LARGEST_BLOB = 1 << 26
"""Bytes that one blob may unpack to: a million visible objects, or an hour of gaze at 1000 Hz."""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE meta (name TEXT PRIMARY KEY, json TEXT);
CREATE TABLE terms (id INTEGER PRIMARY KEY, json TEXT);
CREATE TABLE labels (time REAL, kind TEXT, name TEXT);
CREATE TABLE layouts (time REAL, layout INTEGER);
CREATE TABLE gaze (records BLOB);
CREATE TABLE focus (records BLOB);
CREATE TABLE events (kind TEXT, object INTEGER, time REAL, duration REAL);
CREATE TABLE views (
    id INTEGER PRIMARY KEY, time REAL, layout INTEGER, properties INTEGER, player INTEGER,
    objects BLOB, ids BLOB, saliency BLOB, picture BLOB
);
"""

STATES: tuple[State, ...] = get_args(State)
PRESENCES: tuple[str, ...] = (*get_args(Presence), "unknown")
GAZE = np.dtype([("time", "<f8"), ("x", "<f4"), ("y", "<f4")])
FOCUS_1 = np.dtype(
    [
        ("time", "<f8"),
        ("point", "<f4", 2),
        ("raw", "<f4", 2),
        ("uncertainty", "<f4", 2),
        ("object", "<u4"),
        ("confidence", "<f4"),
        ("state", "u1"),
        ("dwell", "<f4"),
    ]
)
FOCUS = np.dtype(
    [*FOCUS_1.descr, ("progress", "<f4"), ("presence", "u1"), ("anchor", "<f4", 2), ("depth", "<f4")]
)
SETTINGS = ("dwell", "repeat", "certainty")
"""The columns of an `ObjectTable` that follow its properties in a view's blob. Version 1 has none."""


def upgraded_focus(records: NDArray[np.void]) -> NDArray[np.void]:
    """Records of version 1, with the later fields unknown."""
    focus = np.empty(len(records), FOCUS)
    focus[list(FOCUS_1.names or ())] = records
    focus["progress"] = focus["anchor"] = focus["depth"] = np.nan
    focus["presence"] = PRESENCES.index("unknown")
    return focus


def is_recording(path: Path) -> bool:
    """Whether a file begins as a recording does. It may be damaged further on."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return False
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


def deflate(*parts: NDArray[Any]) -> bytes:
    """Arrays as one blob. zlib's checksum is what reveals a damaged one."""
    return zlib.compress(b"".join(part.tobytes() for part in parts), 4)


def inflate(blob: bytes) -> bytes:
    """The bytes of `deflate`'s arrays."""
    stream = zlib.decompressobj()
    data = stream.decompress(blob, LARGEST_BLOB)
    if not stream.eof:
        raise ValueError("a blob is cut short or too large")
    return data


def layout_term(layout: Layout) -> tuple[Any, ...]:
    return layout.size, layout.px_per_degree, layout.area, layout.window, layout.monitor


def term_layout(term: list[Any]) -> Layout:
    (width, height), (x, y), *rects = term
    if not all(0 < value < 1e6 for value in (width, height, x, y)):
        raise ValueError(f"a frame has {width}×{height} pixels, {x} to the degree")
    area, window, monitor = (Rect(*map(float, rect)) for rect in rects)
    return Layout((int(width), int(height)), (float(x), float(y)), area, window, monitor)


def set_meta(database: sqlite3.Connection, meta: Mapping[str, Any]) -> None:
    rows = [(name, json.dumps(value)) for name, value in meta.items()]
    database.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)


def connect(path: Path, **options: Any) -> sqlite3.Connection:
    """Open an existing file. Not read-only, since a killed recorder may have left a commit to undo."""
    if not path.is_file():  # SQLite would make one
        raise FileNotFoundError(errno.ENOENT, "it was moved or deleted", path)
    return sqlite3.connect(path, **options)


def is_locked(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def create(path: Path, meta: Mapping[str, Any]) -> None:
    """Make an empty recording in one write, so that it opens whenever its process is killed."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(SCHEMA)
        with database:
            set_meta(database, meta)
        write_new(path, database.serialize())


def write_new(path: Path, content: bytes) -> None:
    """Write a new file that only its owner can read, and leave nothing behind on failure.

    SQLite gives its journal the same permissions.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
        try:
            with file:
                file.write(content)
            # SQLite would roll the journal of a deleted recording into its namesake.
            Path(f"{path}-journal").unlink(missing_ok=True)
        except OSError:
            path.unlink()
            raise
    except (OSError, ValueError) as error:
        if os.path.lexists(path):
            raise FileError(f"{path} exists, and is never overwritten. Choose another name.") from None
        raise FileError(f"{path} cannot be written ({error}). Choose another place.") from error
