"""All that the report needs of one recording, small enough to come back from another process."""

from pathlib import Path
from typing import Any, NamedTuple

from gazeplug.core.grid import Floats
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations import cache
from gazeplug.study.fixations.objects import LookOptions, read_looks
from gazeplug.study.report import charts, heat
from gazeplug.study.report.exposure import Exposure, exposures, fixated_rows, fixated_tags
from gazeplug.study.report.quality import errors, losses, quality

FIXATION_COLUMNS = ("start_s", "duration_s", "x", "y", "pursuit", "object", "tags", "phase")
ACCURACY_COLUMNS = ("time_s", "drift_x_deg", "drift_y_deg", "error_recorded_deg", "error_corrected_deg")


class Session(NamedTuple):
    quality: dict[str, Any]
    chart: str
    aspect: float
    exposures: list[Exposure]
    fixations: list[tuple[Any, ...]]
    accuracy: list[tuple[float, ...]]
    on_screen: dict[str, Floats]
    within_objects: dict[str, Floats]


def read_session(options: LookOptions, cached: bool, path: Path, name: str) -> Session:
    """`name` is the file's as the user gave it."""
    looks = read_looks(path, options)
    rows = fixated_rows(looks)
    tags = fixated_tags(looks, rows)
    with Recording(path) as recording:
        figures, seen = quality(recording, looks, options.drift), exposures(recording, looks, tags)
        lost, (width, height) = losses(recording), recording.size_at([recording.end])[0]
    if cached:
        cache.remember(path, options, looks)
    drift, gazed = looks.drift, options.crosshair is None
    columns = (looks.start, looks.duration, looks.x, looks.y, looks.pursuit, looks.object)
    phases = [looks.phases[place] for place in looks.phase.tolist()]
    return Session(
        {"file": name, **figures, "doubts": figures["doubts"] if gazed else []},
        charts.accuracy(drift.time, *errors(drift), *lost) if gazed else "",
        width / height,
        seen,
        list(zip(*(column.tolist() for column in columns), tags, phases, strict=True)),
        list(
            zip(*(column.tolist() for column in (drift.time, *drift.offset.T, *errors(drift))), strict=True)
        ),
        heat.on_screen(looks),
        heat.within_objects(looks, rows),
    )
