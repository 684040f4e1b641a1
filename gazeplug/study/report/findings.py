"""Sums up a study's sessions as they come."""

import re
from typing import Any

import polars as pl

from gazeplug.study.report.pictures import Heat
from gazeplug.study.report.session import Session
from gazeplug.study.study import Study
from gazeplug.study.tables.exposure import OBJECT
from gazeplug.study.tables.recording import Tables
from gazeplug.study.tables.summary import Summary


class Findings:
    def __init__(self, study: Study) -> None:
        self._summary = Summary(study)
        self._counts = {"all": 0, "on_nothing": 0, "shared": 0, "by_object": 0}
        self.charts: list[tuple[str, str, str]] = []
        self.aspect = 16 / 9
        self.on_screen: dict[str, Heat] = {}
        self.by_level: dict[str, Heat] = {}
        self.within_objects: dict[str, Heat] = {}
        self.scan_paths: list[tuple[str, str]] = []
        self.thumbnails: dict[tuple[str, str] | str, str] = {}

    def add(self, session: Session) -> None:
        self._summary.add(session.tables)
        self._count(session.tables)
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
            "fixations": dict(self._counts),
            "tags": self._summary.tags(),
            "objects": self._summary.objects(),
            "conditions": self._summary.conditions(),
        }

    def _count(self, tables: Tables) -> None:
        """How the eye's fixations become the objects': some are on nothing, and some on several."""
        on_objects = tables["shares"].filter(pl.col("object") != 0)
        objects_of_each = on_objects.unique(["fixation", *OBJECT]).group_by("fixation").len()["len"]
        self._counts["all"] += len(tables["fixations"])
        self._counts["on_nothing"] += len(tables["fixations"]) - len(objects_of_each)
        self._counts["shared"] += int((objects_of_each > 1).sum())
        self._counts["by_object"] += int(objects_of_each.sum())
