"""Sums up a study's sessions, and writes their rows as they come."""

from collections import defaultdict
from typing import Any

from gazeplug.core.grid import Floats
from gazeplug.study.report.exposure import Exposure, Total
from gazeplug.study.report.session import ACCURACY_COLUMNS, FIXATION_COLUMNS, Session
from gazeplug.study.report.sheets import Sheets


class Findings:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets
        self.recordings: list[dict[str, Any]] = []
        self.charts: list[str] = []
        self.aspect = 16 / 9
        self.on_screen: dict[str, Floats] = {}
        self.within_objects: dict[str, Floats] = {}
        self._objects: dict[tuple[int, str], Total] = defaultdict(Total)
        self._tags: dict[tuple[str, bool], Total] = defaultdict(Total)

    def add(self, session: Session) -> None:
        quality = session.quality
        self.recordings.append(quality)
        self.charts.append(session.chart)
        self.aspect = session.aspect
        for sums, maps in (
            (self.on_screen, session.on_screen),
            (self.within_objects, session.within_objects),
        ):
            sums.update({name: sums.get(name, 0) + seconds for name, seconds in maps.items()})
        for exposure in session.exposures:
            self._tags[exposure.tags, exposure.background].add(exposure)
            if not exposure.background:
                self._objects[exposure.object, exposure.tags].add(exposure)
        whose = (quality["file"], quality["participant"])
        for name, header, rows in (
            ("objects", Exposure._fields, session.exposures),
            ("fixations", FIXATION_COLUMNS, session.fixations),
            ("accuracy", ACCURACY_COLUMNS, session.accuracy),
        ):
            self._sheets.add(name, ("file", "participant", *header), ((*whose, *row) for row in rows))
        self._sheets.add(
            "recordings", list(quality), [[*{**quality, "doubts": " ".join(quality["doubts"])}.values()]]
        )

    def figures(self) -> dict[str, Any]:
        tags = [
            {"tags": tags, "background": back, **total.figures()}
            for (tags, back), total in self._tags.items()
        ]
        objects = [
            {"object": id, "tags": tags, **total.figures()} for (id, tags), total in self._objects.items()
        ]
        return {
            "recordings": self.recordings,
            "tags": sorted(tags, key=lambda row: (row["background"], -row["looked_s"])),
            "objects": sorted(objects, key=lambda row: (-row["looked_s"], -row["seen_s"])),
        }
