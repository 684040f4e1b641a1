"""All that the report needs of one recording, small enough to come back from another process."""

from pathlib import Path
from typing import Any, NamedTuple

from gazeplug.core.grid import Floats
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations import cache
from gazeplug.study.fixations.objects import FixationOptions, read_fixations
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


def read_session(options: FixationOptions, cached: bool, path: Path, name: str) -> Session:
    """`name` is the file's as the user gave it."""
    fixations = read_fixations(path, options)
    rows = fixated_rows(fixations)
    tags = fixated_tags(fixations, rows)
    with Recording(path) as recording:
        figures, seen = quality(recording, fixations, options.drift), exposures(recording, fixations, tags)
        lost, (width, height) = losses(recording), recording.size_at([recording.end])[0]
    if cached:
        cache.remember(path, options, fixations)
    drift, gazed = fixations.drift, options.crosshair is None
    columns = (
        fixations.start,
        fixations.duration,
        fixations.x,
        fixations.y,
        fixations.pursuit,
        fixations.object,
    )
    phases = [fixations.phases[place] for place in fixations.phase.tolist()]
    return Session(
        {"file": name, **figures, "doubts": figures["doubts"] if gazed else []},
        charts.accuracy(drift.time, *errors(drift), *lost) if gazed else "",
        width / height,
        seen,
        list(zip(*(column.tolist() for column in columns), tags, phases, strict=True)),
        list(
            zip(*(column.tolist() for column in (drift.time, *drift.offset.T, *errors(drift))), strict=True)
        ),
        heat.on_screen(fixations),
        heat.within_objects(fixations, rows),
    )
