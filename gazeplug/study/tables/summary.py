"""Sums up a study's tables: by object and by tags, and for each participant in each condition."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from gazeplug.core import things
from gazeplug.study.conditions.statistics import Values, compare_levels
from gazeplug.study.study import Study
from gazeplug.study.tables.recording import Tables

_UNIT = ["level", "participant"]
_MOST_TAGS = 50  # that are compared between conditions, the most looked at first
# The hook numbers a game's things as it meets them, so such an id means nothing in another recording.
_IS_LOCAL = pl.col("key").is_null() & pl.col("object").is_between(things.FIRST, things.LAST)

_SUMS = {
    "seen_s": pl.col("seen_s").sum(),
    "looked_s": pl.col("looked_s").sum(),
    "fixations": pl.col("fixations").sum(),
    "shown": pl.len(),
    "noticed": pl.col("time_to_first_look_s").count(),
    "time_to_first_look_s": pl.col("time_to_first_look_s").median(),
}
_SECONDS = pl.col("seconds").sum()
_OF_EYE = {
    "fixations_per_s": pl.col("fixations").sum() / _SECONDS,
    "fixation_duration_s": (pl.col("fixating") * pl.col("seconds")).sum() / pl.col("fixations").sum(),
    "saccade_amplitude_deg": pl.col("amplitudes").sum() / pl.col("saccades").sum(),
    "blinks_per_min": 60 * pl.col("blinks").sum() / _SECONDS,
    "data_loss": (pl.col("data_loss") * pl.col("seconds")).sum() / _SECONDS,
}
_OF_TAGS = {
    "looked_share": pl.col("looked_s").sum() / pl.col("seen_s").sum(),
    "noticed_share": pl.col("time_to_first_look_s").is_not_null().mean(),
    "time_to_first_look_s": _SUMS["time_to_first_look_s"],
}
_MEANS = {
    "measure": str,
    "of": str,
    "level": str,
    "participants": int,
    "mean": float,
    "low": float,
    "high": float,
}
_DIFFERENCES = (
    dict.fromkeys(("measure", "of", "first", "second"), str)
    | dict.fromkeys(("difference", "low", "high", "t", "df", "p"), float)
    | {"test": str, "participants": int}
)


class Summary:
    """Keeps the two small tables of each recording."""

    def __init__(self, study: Study) -> None:
        self._by, self._levels = study.by, {it.file: it.level for it in study.labels()}
        self._parts: dict[str, list[pl.DataFrame]] = {"objects": [], "recordings": []}

    def add(self, tables: Tables) -> None:
        self._parts["objects"].append(_once_each(tables["objects"]))
        self._parts["recordings"].append(tables["recordings"])

    def table(self, name: str) -> pl.DataFrame:
        return pl.concat(self._parts[name], how="vertical_relaxed")

    def tags(self) -> list[dict[str, Any]]:
        sums = self.table("objects").group_by("tags", "background", maintain_order=True).agg(**_SUMS)
        return sums.sort("background", -pl.col("looked_s"), maintain_order=True).to_dicts()

    def objects(self) -> list[dict[str, Any]]:
        """Each object over all recordings. One that exists only in its own has that recording's `file`."""
        given_name = pl.col("name").filter(pl.col("name").ne_missing(pl.col("key"))).drop_nulls().first()
        sums = (
            self.table("objects")
            .filter(~pl.col("background"))
            .group_by("identity", "tags", maintain_order=True)
            .agg(
                pl.col("object", "key").first(),
                name=pl.coalesce(given_name, pl.col("key").first()),
                file=pl.when(_IS_LOCAL.first()).then(pl.col("file").first()),
                **_SUMS,
            )
        )
        return sums.sort("looked_s", "seen_s", descending=True, maintain_order=True).to_dicts()

    def conditions(self) -> dict[str, Any] | None:
        return compare_levels(self._by, self._measures()) if self._by else None

    def _measures(self) -> Iterator[tuple[str, str, Values]]:
        level = pl.col("phase") if self._by == "phase" else pl.col("file").replace_strict(self._levels)
        recordings, objects = (self.table(it).with_columns(level=level) for it in ("recordings", "objects"))
        amplitudes = pl.col("saccades") * pl.col("saccade_amplitude_deg")
        yield from _values(recordings.with_columns(amplitudes=amplitudes), _OF_EYE, "")
        for tags in [it["tags"] for it in self.tags() if not it["background"]][:_MOST_TAGS]:
            own = objects.filter(pl.col("tags") == tags, ~pl.col("background"))
            yield from _values(own, _OF_TAGS, tags or "(none)")
        untagged = [it for it in self.objects() if it["key"] is not None and not it["tags"]][:_MOST_TAGS]
        for it in untagged:
            own = objects.filter(identity=it["identity"], tags="", background=False)
            subject = it["key"] if it["name"] == it["key"] else f"{it['name']} ({it['key']})"
            yield from _values(own, _OF_TAGS, subject)


def with_identity(objects: pl.DataFrame) -> pl.DataFrame:
    """Adds a text that is equal for the same object in every recording: from its key, or else its id."""
    id = pl.format("id {}", "object")
    by_id = pl.when(_IS_LOCAL).then(pl.format("{} in {}", id, "file")).otherwise(id)
    return objects.with_columns(identity=pl.coalesce(pl.format("key {}", "key"), by_id))


def _once_each(objects: pl.DataFrame) -> pl.DataFrame:
    """One row for a key that had several ids in a recording, as when a page is loaded again."""
    same = "window", "identity", "tags"
    first_look = pl.col("first_look_s").min().over(same)
    summed = with_identity(objects).with_columns(
        pl.col("seen_s", "looked_s", "fixations").sum().over(same),
        time_to_first_look_s=(first_look - pl.col("first_seen_s").min().over(same)).clip(0),
    )
    return summed.unique(same, keep="last", maintain_order=True)


def _values(
    rows: pl.DataFrame, measures: dict[str, pl.Expr], subject: str
) -> Iterator[tuple[str, str, Values]]:
    """Each participant's own figures. The time before any phase is no condition."""
    own = rows.filter(pl.col("level") != "").group_by(_UNIT).agg(**measures)
    for name in measures:
        yield (
            name,
            subject,
            {(level, who): value for level, who, value in own.select(*_UNIT, name).drop_nulls().rows()},
        )


def condition_tables(conditions: dict[str, Any] | None) -> Tables:
    if not conditions:
        return {}
    parts = ("conditions", "means", _MEANS), ("differences", "differences", _DIFFERENCES)
    return {name: pl.DataFrame(conditions[key], schema).fill_nan(None) for name, key, schema in parts}
