"""For each object, how long it was on screen and how long it was looked at."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from gazeplug.eye.offline.trace import counting
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.pairs import shown_until
from gazeplug.study.fixations.spans import Spans

OBJECT = ["object", "tags"]
"""An id that comes back with other tags is another object."""


def label(tags: Iterable[str]) -> str:
    return " & ".join(sorted(tags))


def labels(kinds: Iterable[frozenset[str]], kind: np.ndarray) -> pl.Series:
    return pl.Series([label(tags) for tags in kinds], dtype=pl.String).gather(kind)


def exposures(recording: Recording, spans: Spans, fixations: pl.DataFrame) -> pl.DataFrame:
    """A row for each object in each of `spans`, from the rows of the fixations table.

    `view` is the one that shows the object largest.
    """
    looked = fixations.group_by("span", *OBJECT).agg(
        looked_s=pl.col("duration_s").sum(), fixations=pl.len(), first_look_s=pl.col("start_s").min()
    )
    return (
        _seen(recording, spans)
        .join(looked, ["span", *OBJECT], "left", maintain_order="left")
        .select(
            *OBJECT,
            "background",
            "seen_s",
            pl.col("looked_s", "fixations").fill_null(0),
            "first_seen_s",
            "first_look_s",
            (pl.col("first_look_s") - pl.col("first_seen_s")).clip(0).alias("time_to_first_look_s"),
            "mean_coverage",
            "view",
            "span",
        )
    )


def _seen(recording: Recording, spans: Spans) -> pl.DataFrame:
    begin, end = recording.view_times - recording.start, shown_until(recording)
    # A view that is on screen as a span begins counts in both.
    low = spans.end.searchsorted(begin, "right")
    counts = (spans.start.searchsorted(end - 1e-9) - low).clip(0)
    view, span = np.arange(len(begin)).repeat(counts), low.repeat(counts) + counting(counts)
    begin, end = np.maximum(begin[view], spans.start[span]), np.minimum(end[view], spans.end[span])
    parts = [(np.zeros(0, np.int32), np.zeros(0, np.uint32), np.zeros(0, bool), np.zeros(0))]
    parts += [
        (it.objects.kind[:-1], it.grid.ids.copy(), it.objects.background[:-1], it.coverage)
        for it in recording.views(view)
    ]
    kind, ids, background, coverage = map(np.concatenate, zip(*parts, strict=True))
    at = np.arange(len(view)).repeat([len(part[0]) for part in parts[1:]])
    columns = {"span": span[at], "object": ids, "kind": kind, "background": background, "coverage": coverage}
    seconds = pl.col("seconds")
    seen = (
        pl.DataFrame(columns | {"view": view[at], "begin": begin[at], "seconds": (end - begin)[at]})
        .group_by("span", "object", "kind")
        .agg(
            pl.col("background").first(),
            seen_s=seconds.sum(),
            first_seen_s=pl.col("begin").min(),
            mean_coverage=(pl.col("coverage") * seconds).sum() / seconds.sum(),
            view=pl.col("view").get(pl.col("coverage").arg_max()),
        )
        .sort("span", "object", "kind")
    )
    return seen.with_columns(tags=labels(recording.kinds, seen["kind"].to_numpy()))
