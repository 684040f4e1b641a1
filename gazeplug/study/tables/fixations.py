"""The eye's fixations, which do not depend on what is drawn, and how each is shared among objects."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from gazeplug.core.grid import Floats
from gazeplug.eye.measures import means
from gazeplug.importance.rules import Rules
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.objects import FixationOptions, ObjectFixations
from gazeplug.study.fixations.pairs import eye_in_degrees
from gazeplug.study.tables.exposure import labels
from gazeplug.study.tables.sheets import frame

_OWN = "start_s", "duration_s", "x", "y", "pursuit"
_TAKEN = {
    *_OWN,
    "tags",
    "x_deg",
    "y_deg",
    "file",
    "participant",
    "phase",
    "window",
    "fixation",
    "key",
    "name",
}


def parts(found: ObjectFixations, rules: Rules | None = None) -> pl.DataFrame:
    """A row for each of `found`. A crosshair has no fixations but these."""
    features, row = found.features, found.row[found.middle]
    columns = dict(zip(_OWN, (found.start, found.duration, found.x, found.y, found.pursuit), strict=True))
    columns |= {
        "object": found.object,
        "span": found.span,
        "parent": found.parent if found.events else np.arange(len(row)),
    }
    columns |= {"background": ~np.append(features.foreground, True)[row]}
    if rules:
        selected, excluded = rules.apply(features)
        for name, flags in zip((*rules.selection, "Exclude"), (*selected, excluded), strict=True):
            columns[f"rule_{name}" if name in _TAKEN or name in columns else name] = np.append(flags, False)[
                row
            ]
    return frame(columns).with_columns(tags=labels(features.kinds, np.append(features.kind, 0)[row]))


def fixation_tables(
    recording: Recording, found: ObjectFixations, options: FixationOptions, rules: Rules | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`fixations`, each with the object that has most of it; and `shares`, which add up to them."""
    split, keys = parts(found, rules), ["parent", "span"] if options.cut else ["parent"]
    whole = _of_the_eye(recording, found, options) if found.events else split.select(*_OWN, "span", "parent")
    x_deg, y_deg = from_centre(recording, *(whole["start_s"] + recording.start, whole["x"], whole["y"]))
    whole = whole.with_columns(x_deg=x_deg, y_deg=y_deg, fixation=pl.int_range(1, pl.len() + 1))
    about = split.drop(*_OWN, "span", "parent").columns
    longest = split.sort(pl.col("duration_s").sum().over(*keys, "object", "tags"), maintain_order=True)
    fixations = whole.join(
        longest.select(*keys, *about).unique(keys, keep="last"), keys, "left", maintain_order="left"
    )
    fixations = fixations.with_columns(
        pl.col("object").fill_null(0), pl.col("tags").fill_null(""), pl.col(pl.Boolean).fill_null(False)
    )
    shares = split.drop(*{"span"} - {*keys}).join(
        whole.select(*{*keys, "span"}, "fixation"), keys, maintain_order="left"
    )
    shares = shares.select("fixation", "start_s", "duration_s", "object", "tags", "span")
    # What no view gave to an object goes to nothing, in a row that has no start.
    rest = whole.join(shares.group_by("fixation").agg(given=pl.col("duration_s").sum()), "fixation", "left")
    rest = rest.select(
        "fixation", pl.col("duration_s") - pl.col("given").fill_null(0), "span", object=0, tags=pl.lit("")
    )
    shares = pl.concat([shares, rest.filter(pl.col("duration_s") > 1e-6)], how="diagonal_relaxed")
    first = *_OWN, "object", "tags", "span", "x_deg", "y_deg"
    return fixations.select(*first, pl.exclude(*first, "parent")), shares.sort(
        "fixation", maintain_order=True
    )


def from_centre(recording: Recording, times: ArrayLike, x: ArrayLike, y: ArrayLike) -> Floats:
    """Fractions of the frame as degrees from its centre."""
    return (np.array([x, y]) - 0.5) * _degrees(recording, np.asarray(times)).T


def _degrees(recording: Recording, times: Floats) -> Floats:
    return recording.size_at(times) / recording.px_per_degree_at(times)


def _of_the_eye(recording: Recording, found: ObjectFixations, options: FixationOptions) -> pl.DataFrame:
    """Only a cut splits them."""
    assert found.events
    eye, each, spans = eye_in_degrees(recording), found.events.fixations, found.spans
    start, places = (
        eye.time[each.first],
        np.stack([means(it, each.first, each.stop) for it in (eye.x, eye.y)], 1),
    )
    if options.drift and len(found.drift.time):
        places -= found.drift.at(start + each.duration / 2, places)
    x, y = (places / _degrees(recording, start + recording.start)).T
    parent, span, duration = np.arange(len(start)), spans.index(start + each.duration / 2), each.duration
    if options.cut:
        parent, span, start, end = spans.cut(start, start + duration)
        duration = end - start
    columns = dict(zip(_OWN, (start, duration, x[parent], y[parent], each.pursuit[parent]), strict=True))
    return frame(columns | {"span": span, "parent": parent})
