"""Writes frames into a recording. It runs on the recorder's thread."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from gazeplug.core.focus import Focus
from gazeplug.core.samples import Sample
from gazeplug.core.screen import Layout
from gazeplug.core.things import FIRST
from gazeplug.core.view import SceneView
from gazeplug.recording import packing
from gazeplug.recording.format import FOCUS, GAZE, PRESENCES, STATES, connect, deflate, layout_term, set_meta

_NOWHERE = (math.nan, math.nan)
# A reader holds its lock for milliseconds, but a person's database browser may hold one for longer.
_LOCK_WAIT = 8.0


@dataclass
class Batch:
    """What has come since the last commit. Adding `shift` to its times puts them on the recording's clock."""

    shift: float = 0.0
    meta: dict[str, Any] = field(default_factory=dict)
    focus: list[Focus] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    views: list[SceneView] = field(default_factory=list)
    layouts: list[tuple[float, Layout]] = field(default_factory=list)
    labels: list[tuple[float, str, str]] = field(default_factory=list)


class Writer:
    """Appends batches to a file made by `format.create`.

    The journal is SQLite's default rather than a write-ahead log, so that the one file holds all that
    was committed, even if it is copied away after a crash.
    """

    def __init__(self, path: Path) -> None:
        self._database = connect(path, timeout=_LOCK_WAIT)
        self._terms: dict[object, int] = {}
        self._met: set[int] = set()
        self._kinds: tuple[frozenset[str], ...] = ()
        self._kind_terms = np.zeros(0, np.int32)

    def write(self, batches: list[Batch]) -> None:
        """Store all of `batches` or none."""
        with self._database:
            for batch in batches:
                self._write(batch)

    def close(self) -> None:
        self._database.close()

    def _write(self, batch: Batch) -> None:
        shift, insert = batch.shift, self._database.executemany
        set_meta(self._database, batch.meta | self._new_keys(batch.views))
        self._term(frozenset())  # term 0 is no tags, as kind 0 is
        insert("INSERT INTO labels VALUES (?, ?, ?)", [(time + shift, *rest) for time, *rest in batch.labels])
        events = [
            (it.kind, int(it.object or 0), it.time + shift, it.duration)
            for focus in batch.focus
            for it in focus.events
        ]
        insert("INSERT INTO events VALUES (?, ?, ?, ?)", events)
        insert("INSERT INTO layouts VALUES (?, ?)", [(t + shift, self._term(it)) for t, it in batch.layouts])
        focus = list(map(_focus_record, batch.focus))
        for table, rows, dtype in (("gaze", batch.samples, GAZE), ("focus", focus, FOCUS)):
            if rows:
                with np.errstate(over="ignore"):
                    records = np.array(rows, dtype)
                records["time"] += shift
                self._database.execute(f"INSERT INTO {table} VALUES (?)", (deflate(records),))
        for view in batch.views:
            row = (view.time + shift, *self._view(view))
            self._database.execute("INSERT INTO views VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def _new_keys(self, views: list[SceneView]) -> dict[str, str]:
        """The strings that ids stand for. Unlike ids, those are the same in every recording of a game."""
        found = {}
        for view in views:
            ids = view.grid.ids[view.grid.ids >= FIRST].tolist()
            for id in set(ids) - self._met:
                self._met.add(id)
                if isinstance(key := view.objects.target(id), str):
                    found[f"key {id}"] = key
        return found

    def _view(self, view: SceneView) -> tuple[Any, ...]:
        if view.objects.kinds is not self._kinds:
            self._kinds = view.objects.kinds
            self._kind_terms = np.array([self._term(tags) for tags in self._kinds], np.int32)
        return (
            self._term(view.layout),
            self._names(view.objects.properties),
            self._names(view.player),
            packing.pack_objects(view, self._kind_terms),
            packing.pack_ids(view.grid),
            packing.pack_saliency(view.saliency),
            None if view.picture is None else packing.pack_picture(view.picture),
        )

    def _names(self, named: Mapping[str, Any]) -> int:
        return self._term(tuple(named))

    def _term(self, value: frozenset[str] | tuple[str, ...] | Layout) -> int:
        """The number of a value that many views share, which is stored once."""
        if value not in self._terms:
            stored: dict[str, Any]
            if isinstance(value, Layout):
                stored = {"layout": layout_term(value)}
            else:
                stored = {"tags": sorted(value)} if isinstance(value, frozenset) else {"names": value}
            row = (len(self._terms), json.dumps(stored, default=np.generic.item))
            self._database.execute("INSERT INTO terms VALUES (?, ?)", row)
            self._terms[value] = len(self._terms)
        return self._terms[value]


def _focus_record(it: Focus) -> tuple[Any, ...]:
    """In the order of `FOCUS`. The anchor and its depth are worked out here, off the game's thread."""
    where = (it.point or _NOWHERE, it.raw or _NOWHERE, it.uncertainty)
    what = (it.object or 0, it.confidence, STATES.index(it.state), it.dwell, it.progress)
    depth = math.nan if it.depth is None else it.depth
    return (it.time, *where, *what, PRESENCES.index(it.presence), it.anchor or _NOWHERE, depth)
