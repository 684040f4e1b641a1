"""Cuts a recording's time by phases, and by windows between marks."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gazeplug.core.errors import FileError, InputError
from gazeplug.core.grid import Floats, Indices
from gazeplug.eye.offline.trace import counting
from gazeplug.recording.reader import Label, Recording


class Cut(NamedTuple):
    """What to keep. In the names, `*` stands for any text.

    Attributes:
        phases: their names; all, if there are none.
        between: the marks that begin and end each window.
    """

    phases: tuple[str, ...] = ()
    between: tuple[str, str] | None = None


@dataclass(frozen=True, eq=False)
class Spans:
    """Stretches that each lie in one phase, in seconds from the first frame. "" is before any phase."""

    start: Floats
    end: Floats
    phase: list[str]

    def index(self, times: Floats) -> Indices:
        """The span that each of `times` lies in, or -1."""
        at = self.start.searchsorted(times, "right") - 1
        return np.where(times < np.append(self.end, -np.inf)[at], at, -1)

    def cut(self, begin: Floats, end: Floats) -> tuple[Indices, Indices, Floats, Floats]:
        """Where intervals overlap spans: each overlap's interval, its span, and its begin and end."""
        low = self.end.searchsorted(begin, "right")
        counts = (self.start.searchsorted(end - 1e-9) - low).clip(0)
        at, span = np.arange(len(begin)).repeat(counts), low.repeat(counts) + counting(counts)
        return at, span, np.maximum(begin[at], self.start[span]), np.minimum(end[at], self.end[span])


def matches(name: str, pattern: str) -> bool:
    return fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


def check_cut(paths: Iterable[Path], cut: Cut) -> None:
    """Refuse a name that is in no recording, since a slip would only give empty tables."""
    phases, marks = set[str](), set[str]()
    for path in paths:
        with suppress(FileError), Recording(path) as recording:  # reading the study names a damaged one
            phases.update(label.name for label in recording.phases)
            marks.update(label.name for label in recording.marks)
    for kind, names, patterns in (
        ("phase", phases, cut.phases or ["*"] * (not cut.between)),
        ("mark", marks, cut.between or ()),
    ):
        for pattern in patterns:
            if not any(matches(name, pattern) for name in names):
                listed = ", ".join(map(repr, sorted(names)[:20])) or "none"
                raise InputError(f"No recording has a {kind} {pattern!r}. They have: {listed}.")


def find_spans(recording: Recording, cut: Cut | None) -> Spans:
    """The spans that `cut` keeps. Without windows, the first and last phase are open-ended."""
    phases = [Label(-np.inf, ""), *(it for it in recording.phases if it.time > recording.start)]
    phases[0] = Label(-np.inf, ["", *(it.name for it in recording.phases if it.time <= recording.start)][-1])
    windows = _windows(recording.marks, *cut.between) if cut and cut.between else [(-np.inf, np.inf)]
    times = np.array([*(it.time for it in phases), np.inf])
    spans = [
        (max(start, times[at]), min(end, times[at + 1]), phases[at].name)
        for start, end in windows
        for at in range(times.searchsorted(start, "right") - 1, times.searchsorted(end))
        if not (cut and cut.phases) or any(matches(phases[at].name, name) for name in cut.phases)
    ]
    spans = [span for span in spans if span[1] > span[0]]
    start, end = np.reshape([span[:2] for span in spans], (-1, 2)).T - recording.start
    return Spans(start, end, [span[2] for span in spans])


def _windows(marks: list[Label], begin: str, end: str) -> list[tuple[float, float]]:
    """A window that is begun again before its end, as a trial that was broken off, does not count."""
    windows, begun = [], None
    for time, name in marks:
        if begun is not None and matches(name, end):
            windows.append((begun, time))
            begun = None
        if matches(name, begin):
            begun = time
    return windows
