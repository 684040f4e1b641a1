"""For each object, how long it was on screen and how long it was looked at."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl

from gazeplug.importance.features import Features
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.objects import ObjectFixations
from gazeplug.study.fixations.pairs import shown_until
from gazeplug.study.fixations.spans import Spans

OBJECT = ["object", "tags"]
"""An id that comes back with other tags is another object."""
_COVERAGE = "pixelCoverage"


def label(tags: Iterable[str]) -> str:
    return " & ".join(sorted(tags))


def labels(kinds: Iterable[frozenset[str]], kind: np.ndarray) -> pl.Series:
    return pl.Series([label(tags) for tags in kinds], dtype=pl.String).gather(kind)


def exposures(
    recording: Recording, found: ObjectFixations, spans: Spans, shares: pl.DataFrame
) -> pl.DataFrame:
    """A row for each object in each of `spans`, from the rows of the shares table.

    `view` is the one that shows the object largest.
    """
    looked = shares.group_by("span", *OBJECT).agg(
        looked_s=pl.col("duration_s").sum(),
        fixations=pl.col("fixation").n_unique(),
        first_look_s=pl.col("start_s").min(),
    )
    return (
        _seen(recording, found, spans)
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


def _seen(recording: Recording, found: ObjectFixations, spans: Spans) -> pl.DataFrame:
    view, span, begin, end = spans.cut(recording.view_times - recording.start, shown_until(recording))
    # Most views were read for the fixations already.
    unread = np.setdiff1d(view, found.views)
    parts = chain([found.features], map(Features.of, recording.views(unread, saliency=False)))
    features = Features.concatenate(replace(it, columns={_COVERAGE: it.columns[_COVERAGE]}) for it in parts)
    read = np.r_[found.views, unread]
    rows, starts = features.rows(read.argsort()[np.sort(read).searchsorted(view)])
    at = np.arange(len(view)).repeat(np.diff(starts))
    columns: dict[str, np.ndarray] = {
        "span": span[at],
        "object": features.ids[rows],
        "kind": features.kind[rows],
    }
    columns |= {"background": ~features.foreground[rows], "coverage": features.columns[_COVERAGE][rows]}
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
    return seen.with_columns(tags=labels(features.kinds, seen["kind"].to_numpy()))
