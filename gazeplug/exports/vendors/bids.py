"""Eye tracking in BIDS: `*_physio.tsv.gz` has no header, and JSON sidecars say what it holds."""

import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError, InputError, pair
from gazeplug.core.monitor import Monitor
from gazeplug.exports.export import Options
from gazeplug.exports.format import Table
from gazeplug.exports.table.header import Header
from gazeplug.exports.table.rows import cut
from gazeplug.exports.table.text import open_text
from gazeplug.exports.times import usual_step
from gazeplug.exports.vendors.plain import TABLE

_NAME = re.compile(r"(.+)_(physio|eyetrack)\.tsv(\.gz)?")
_ORIGINS = {("top", "left"): "top-left", ("bottom", "left"): "bottom-left", ("center", "center"): "centre"}
_DEPTH = 4  # the data set, a subject, a session and a kind of data


@dataclass(frozen=True)
class Sidecar:
    """The metadata of the file at `path`, whose name begins with `entities`."""

    path: Path
    entities: str
    meta: dict[str, Any]

    @classmethod
    def of(cls, path: Path) -> "Sidecar | None":
        """`None` if `path` is not named as BIDS names such files."""
        if not (named := _NAME.fullmatch(path.name)):
            return None
        meta = _inherited(path, named[1], named[2])
        if not isinstance(meta.get("Columns"), list):
            if not named[1].startswith("sub-"):
                return None
            raise FileError(f"no sidecar gives its Columns. Put {named[1]}_{named[2]}.json beside it.")
        if (system := meta.get("SampleCoordinateSystem", "gaze-on-screen")) != "gaze-on-screen":
            raise FileError(f"its SampleCoordinateSystem is {system!r}. Only 'gaze-on-screen' can be read.")
        return cls(path, named[1], meta)

    @property
    def subject(self) -> str:
        return self.entities.split("_")[0] if self.entities.startswith("sub-") else ""

    def header(self) -> Header:
        """The columns, each with the unit that the sidecar gives it."""
        names = list(map(str, self.meta["Columns"]))
        described: list[Any] = [
            self.meta[name] if isinstance(self.meta.get(name), dict) else {} for name in names
        ]
        units = [
            each.get("Units", "") if re.fullmatch("timestamp|[xy]_coordinate", name) else ""
            for name, each in zip(names, described, strict=True)
        ]
        return Header(
            tuple(f"{name} [{unit}]" if unit else name for name, unit in zip(names, units, strict=True)), "\t"
        )

    def options(self, given: Options) -> Options:
        """`given`, and else what the sidecars state."""
        shown = {**self.meta, **_inherited(self.path, self.entities, "events")}.get(
            "StimulusPresentation", {}
        )
        try:
            stated = {"screen": shown.get("ScreenResolution")}
            if "ScreenOrigin" in shown and not given.origin:
                stated["origin"] = _ORIGINS[tuple(shown["ScreenOrigin"])]
            if self.header().find(*TABLE.time) is None:
                stated["rate"] = self.meta["SamplingFrequency"]
            with suppress(KeyError, TypeError):  # they may be "n/a"
                stated["monitor"] = Monitor(
                    1e3 * math.hypot(*shown["ScreenSize"]), 1e3 * shown["ScreenDistance"]
                )
                stated["shape"] = pair("ScreenSize", shown["ScreenSize"], 0.001)
            return given.or_else(**{name: value for name, value in stated.items() if value != "n/a"})
        except (KeyError, TypeError, AttributeError, InputError) as error:
            raise FileError(f"its sidecars' screen or rate cannot be used ({error}). Mend them.") from None

    def with_messages(self, table: Table) -> pl.DataFrame:
        """The rows, and one more for each message in `*_physioevents.tsv.gz`."""
        rows, meta = table.rows, _inherited(self.path, self.entities, "physioevents")
        files, names = (
            sorted(self.path.parent.glob(f"{self.entities}_physioevents.tsv*")),
            meta.get("Columns"),
        )
        if not (
            files and isinstance(names, list) and "onset" in names and "message" in names and "time" in rows
        ):
            return rows
        with open_text(files[0]) as text:
            places = {"time": names.index("onset"), "message": names.index("message")}
            blocks = list(cut(text.blocks(), 1, "\t", places, '"'))
        if not blocks:
            return rows
        messages = pl.concat(blocks).with_columns(pl.col("time").cast(pl.Float64, strict=False))
        messages = messages.filter(pl.col("time").is_finite(), pl.col("message") != "n/a")
        if meta.get("OnsetSource", meta.get("ForeignIndexColumn", "n/a")) == "n/a":  # onsets are rows, from 0
            time, onset = rows["time"].to_numpy(), messages["time"].to_numpy()
            within = onset.clip(0, len(time) - 1)
            messages = messages.with_columns(
                time=time[within.astype(np.intp)] + (onset - within) * usual_step(time)
            )
        return pl.concat([rows, messages.cast({"message": pl.Categorical})], how="diagonal")


def _inherited(path: Path, entities: str, suffix: str) -> dict[str, Any]:
    """BIDS's inheritance principle: sidecars with some of the file's entities apply, the nearest last."""
    folders = list(path.absolute().parents)[:_DEPTH]
    root = next((at for at, it in enumerate(folders) if (it / "dataset_description.json").exists()), _DEPTH)
    meta: dict[str, Any] = {}
    for folder in reversed(folders[: root + 1]):
        for file in sorted(folder.glob(f"*{suffix}.json"), key=lambda file: len(file.name)):
            *own, kind = file.stem.split("_")
            if kind == suffix and set(own) <= set(entities.split("_")):
                try:
                    meta |= json.loads(file.read_bytes())
                except (ValueError, TypeError, RecursionError) as error:
                    raise FileError(f"its sidecar {file} is not a JSON object ({error}). Mend it.") from None
    return meta
