"""Visits, which are runs of fixations on one object, and the transitions between them."""

import polars as pl

from gazeplug.study.tables.exposure import OBJECT

_LONGEST_GAP = 1.0  # seconds without a fixation that end a visit; a blink and its saccades take less


def visits(shares: pl.DataFrame) -> pl.DataFrame:
    """`visit` counts an object's visits in its span from 1."""
    end = pl.col("start_s") + pl.col("duration_s")
    same = pl.all_horizontal(pl.col(name) == pl.col(name).shift() for name in ("span", *OBJECT))
    goes_on = (same & (pl.col("start_s") - end.shift() <= _LONGEST_GAP)).fill_null(False)
    return (
        shares.group_by((~goes_on).cum_sum().alias("run"), maintain_order=True)
        .agg(
            pl.col("start_s").first(),
            (end.last() - pl.col("start_s").first()).alias("duration_s"),
            pl.col(*OBJECT, "span").first(),
            looked_s=pl.col("duration_s").sum(),
            fixations=pl.col("fixation").n_unique(),
        )
        .with_columns(visit=pl.col("run").cum_count().over("span", *OBJECT))
        .drop("run")
    )


def transitions(visits: pl.DataFrame) -> pl.DataFrame:
    """How often gaze went from an object with some tags straight to another object.

    `probability` is the share of the transitions from those tags.
    """
    tags = (
        pl.when(pl.col("object") == 0)
        .then(pl.lit("(nothing)"))
        .otherwise(pl.col("tags").replace("", "(none)"))
    )
    gap = pl.col("start_s") - (pl.col("start_s") + pl.col("duration_s")).shift()
    straight = (pl.col("span") == pl.col("span").shift()) & (gap <= _LONGEST_GAP)
    return (
        visits.with_columns(from_tags=tags.shift(), to_tags=tags)
        .filter(straight & (pl.col("object") != pl.col("object").shift()))
        .group_by("from_tags", "to_tags", "span")
        .agg(count=pl.len())
        .sort("span", "from_tags", "to_tags")
        .with_columns(probability=pl.col("count") / pl.col("count").sum().over("span", "from_tags"))
    )
