"""Sums up a study's sessions as they come."""

import re
from typing import Any

from gazeplug.study.report.pictures import Heat
from gazeplug.study.report.session import Session
from gazeplug.study.study import Study
from gazeplug.study.tables.summary import Summary


class Findings:
    def __init__(self, study: Study) -> None:
        self._summary = Summary(study)
        self.charts: list[tuple[str, str, str]] = []
        self.aspect = 16 / 9
        self.on_screen: dict[str, Heat] = {}
        self.by_level: dict[str, Heat] = {}
        self.within_objects: dict[str, Heat] = {}
        self.scan_paths: list[tuple[str, str]] = []
        self.thumbnails: dict[tuple[str, str] | str, str] = {}

    def add(self, session: Session) -> None:
        self._summary.add(session.tables)
        self.charts.append(session.chart)
        self.aspect = session.aspect
        self.scan_paths += session.scan_paths
        self.thumbnails = session.thumbnails | self.thumbnails
        for sums, maps in (
            (self.on_screen, session.on_screen),
            (self.by_level, session.by_level),
            (self.within_objects, session.within_objects),
        ):
            for name, heat in maps.items():
                seconds, backdrop = sums.get(name, (0, None))
                sums[name] = Heat(heat.seconds + seconds, heat.backdrop if backdrop is None else backdrop)

    def figures(self) -> dict[str, Any]:
        recordings = self._summary.table("recordings").to_dicts()
        return {
            "recordings": [
                row | {"doubts": re.findall(r"\S.*?\.(?= |$)", row["doubts"])} for row in recordings
            ],
            "tags": self._summary.tags(),
            "objects": self._summary.objects(),
            "conditions": self._summary.conditions(),
        }
