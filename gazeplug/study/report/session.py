"""All that the report needs of one recording, small enough to come back from another process."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from gazeplug.importance.rules import Rules
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations import cache
from gazeplug.study.fixations.objects import FixationOptions, ObjectFixations, fixations_of
from gazeplug.study.report import charts, heat, pictures
from gazeplug.study.report.pictures import Heat, Picture
from gazeplug.study.study import Labels
from gazeplug.study.tables.fixations import parts
from gazeplug.study.tables.quality import errors, losses
from gazeplug.study.tables.recording import Source, Tables, tables_of
from gazeplug.study.tables.summary import with_identity

_THUMBNAILS, _SCAN_PATHS = 500, 2  # of each recording, at the most


class Session(NamedTuple):
    """`thumbnails` are under each object's identity with its tags, and under the tags alone."""

    tables: Tables
    chart: tuple[str, str, str]
    aspect: float
    on_screen: dict[str, Heat]
    by_level: dict[str, Heat]
    within_objects: dict[str, Heat]
    scan_paths: list[tuple[str, str]]
    thumbnails: dict[tuple[str, str] | str, str]


def read_session(
    options: FixationOptions, cached: bool, rules: Rules | None, path: Path, about: Labels
) -> Session:
    with Recording(path) as recording:
        found = fixations_of(recording, options)
        tables = tables_of(Source(recording, found, options), about, rules)
        crops = _crops(recording, found, tables["objects"])
        views, phase = found.views[found.frame], found.phase[found.fixation]
        backdrops = [pictures.typical_frame(recording, views[phase == at]) for at in range(len(found.phases))]
        scan_paths = [
            (f"{recording.participant}{name and f', {name}'}: from {drawn[0]:.1f} s", drawn[1])
            for at, name in enumerate(found.phases[:_SCAN_PATHS])
            if (drawn := pictures.scan_path(recording, found, np.flatnonzero(found.phase == at)))
        ]
        drift, (width, height) = found.drift, recording.size_at([recording.end])[0]
        chart = charts.accuracy(drift.time, *errors(drift), *losses(recording)) if found.events else ""
    if cached:
        cache.remember(path, options, found)
    maps = zip(heat.on_screen(found).items(), backdrops, strict=True)
    screens = {name: Heat(it, backdrop) for (name, it), backdrop in maps}
    by_level = screens
    if about.level is not None and screens:
        by_level = {about.level: pictures.summed(screens.values())}
    return Session(
        tables=tables | {"objects": tables["objects"].drop("view")},
        chart=(found.participant, about.file, chart),
        aspect=width / height,
        on_screen=screens,
        by_level=by_level,
        within_objects={tags: Heat(it, crops.get(tags)) for tags, it in heat.within_objects(found).items()},
        scan_paths=scan_paths,
        thumbnails={key: pictures.jpeg(crop) for key, crop in crops.items()},
    )


def _crops(
    recording: Recording, found: ObjectFixations, objects: pl.DataFrame
) -> dict[tuple[str, str] | str, Picture]:
    """Each object during its longest fixation, or else at its largest. The most looked at stand for tags."""
    if not len(recording.pictured):
        return {}
    fixations = parts(found).select(
        "object", "tags", "duration_s", view=found.views[found.frame[found.middle]]
    )
    longest = {(id, tags): view for id, tags, _, view in fixations.sort("duration_s", "view").rows()}
    objects = objects.filter(~pl.col("background")).sort(
        "looked_s", "seen_s", descending=True, maintain_order=True
    )
    rows = objects.unique(["object", "tags"], keep="first", maintain_order=True)[:_THUMBNAILS]
    shown = [
        (longest.get((id, tags), view), id, identity, tags)
        for id, tags, view, identity in with_identity(rows)
        .select("object", "tags", "view", "identity")
        .rows()
    ]
    cropped = pictures.crops(recording, [(view, id) for view, id, _, _ in shown])
    crops: dict[tuple[str, str] | str, Picture] = {}
    for view, id, identity, tags in shown:
        if (view, id) in cropped:
            crops.setdefault((identity, tags), cropped[view, id])
            crops.setdefault(tags, cropped[view, id])
    return crops
