"""Finds out whose export a file is, and splits it into the recordings that it holds."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports.export import Export, Options
from gazeplug.exports.format import Format, Table
from gazeplug.exports.samples import checked_text, to_export
from gazeplug.exports.table.header import Header, folded
from gazeplug.exports.table.other_lines import OtherLines
from gazeplug.exports.table.rows import Wanted, first_text, read_table
from gazeplug.exports.table.text import NOT_UTF_8, Text
from gazeplug.exports.time_column import choose_time
from gazeplug.exports.times import usual_step
from gazeplug.exports.vendors import bids, eyelink, gazepoint, plain, pupil, smi, tobii

FORMATS = (
    tobii.STUDIO,
    tobii.PRO_LAB,
    tobii.E_PRIME,
    tobii.SDK,
    eyelink.DATA_VIEWER,
    smi.IVIEW,
    smi.BEGAZE,
    gazepoint.ALL_GAZE,
    pupil.CLOUD,
    pupil.PLAYER,
)
"""A table is of the first that fits its header, or else a plain one."""

_LINES_ABOVE = 500
_MOST_COLUMNS = 10_000
_MOST_RECORDINGS = 10_000
_DURATION, _SLOWEST_SAMPLES = "fpogd|.*dur(ation)?(m?s|sec)?", 0.12  # a column, and seconds


class Part(NamedTuple):
    """One recording in a file. A fault in it comes to light in `read`, and so spares the others."""

    name: str
    participant: str
    read: Callable[[], Export]


def read_parts(text: Text, path: Path, options: Options) -> list[Part]:
    """Look down the file for a line that shows its format, and read on from there."""
    if sidecar := bids.Sidecar.of(path):
        return _bids(text, sidecar, options)
    above: list[str] = []
    for number in range(1, _LINES_ABOVE + 1):
        if not (line := text.line()):
            break
        if number == 1 and line[1:4] == "HDF":
            raise FileError(
                "it is an HDF5 file, as PsychoPy's ioHub writes. Export its table of eye samples as text, "
                "with saveEventReport of psychopy.iohub.datastore.util, or with h5py and pandas."
            )
        if "\0" in line[:20]:
            raise FileError(
                "it is not UTF-8 text. Save a workbook as CSV UTF-8, convert an EDF file with edf2asc, and "
                f"end a gzipped file's name with .gz. Is it text? {NOT_UTF_8}"
            )
        if not options.columns and _is_asc(line, above, text):
            text.unread()
            return [Part("", "", partial(replace, eyelink.read_asc(text.blocks(), number, options)))]
        above.append(line)
        header, first_line = Header.of(line), number + 1
        if len(header.names) > _MOST_COLUMNS:
            raise FileError(f"it has more than {_MOST_COLUMNS:,} columns. Export fewer.")
        if options.columns and all(map(str.isdecimal, options.columns)):
            if not _is_row(header):
                continue
            names = tuple(str(at + 1) for at in range(len(header.names)))
            header, first_line = Header(names, header.separator), number
        if found := _columns(header, options):
            if first_line > number and (joined := header.with_units(text.line())):
                header, first_line = joined, first_line + 1
            else:
                text.unread()
            return _parts(text, first_line, header, *found, options, above[:-1], path)
    raise FileError(_unknown(list(map(Header.of, above)), options))


def _columns(header: Header, options: Options) -> tuple[Format, Wanted] | None:
    for format in () if options.columns else FORMATS:
        if format.fits(header):
            return format, format.columns(header)
    wanted = plain.columns(header, options)
    return (plain.TABLE, wanted) if wanted else None


def _parts(
    text: Text,
    first_line: int,
    header: Header,
    format: Format,
    wanted: Wanted,
    options: Options,
    above: list[str],
    path: Path,
) -> list[Part]:
    notes: list[str] = []
    is_plain = not format.signature
    if is_plain and not (options.columns or options.rate):
        wanted, notes = choose_time(text, header, wanted, format.time)
    other_lines = OtherLines(header, wanted.numbers, above) if is_plain else None
    rows = read_table(text.blocks(), first_line, header, wanted, format.prepare, other_lines)
    notes += other_lines.notes() if other_lines else []
    titles = {name: header.names[at] for name, at in (wanted.numbers | wanted.texts).items()}
    preamble = "".join(above)
    subject = re.search(r"(?im)^\W*(?:subject|participant)(?: name)?:[\t;, ]+([^\t;,\r\n]+)", preamble)

    def part(rows: pl.DataFrame) -> Part:
        name, participant = (first_text(rows, column) for column in ("recording", "participant"))
        participant = participant or (subject[1].strip() if subject else "")

        def read() -> Export:
            checked_text(name + participant, rows["line"][0])
            timed = rows.drop_nulls("time") if "time" in rows else rows
            untimed = len(rows) - len(timed)
            if untimed > len(timed):
                raise FileError(
                    f"its column {titles['time']!r} is empty in {untimed} of {len(rows)} rows. Export it "
                    "again with the times, or pick another with --columns TIME,X,Y (columns= in Python)."
                )
            export = to_export(Table(timed, titles, preamble, path), format, options)
            if header.has(_DURATION) and usual_step(export.time) > _SLOWEST_SAMPLES:
                raise FileError(
                    "it has a row for each fixation, and gazeplug needs a row for each sample. "
                    "Export the samples: in Gazepoint Analysis, that is all_gaze.csv."
                )
            own_notes = [f"Left out, for want of a time: {untimed} of its rows."] if untimed else []
            return replace(export, name=name, participant=participant, notes=(*notes, *own_notes))

        return Part(name, participant, read)

    return [part(each) for each in _split(rows)]


def _bids(text: Text, sidecar: bids.Sidecar, options: Options) -> list[Part]:
    """The sidecar names the columns. Older data sets keep a vendor's names for them."""
    header, options = sidecar.header(), sidecar.options(options)
    if not (found := _columns(header, options)):
        raise FileError(_unknown([header], options))
    if not (headed := Header.of(text.line()).keys == header.keys):
        text.unread()
    format = replace(found[0], name="BIDS", time_unit=found[0].time_unit or "ms", mend=sidecar.with_messages)
    (part, *_) = _parts(text, 1 + headed, header, format, found[1], options, [], sidecar.path)
    return [Part("", sidecar.subject, lambda: replace(part.read(), participant=sidecar.subject))]


def _is_asc(line: str, above: list[str], text: Text) -> bool:
    """Other programs copy EyeLink's MSG lines, but an ASC file never names its columns."""
    if not eyelink.ASC_SIGNATURE.match(line):
        return False
    below = itertools.dropwhile(lambda each: each.startswith("MSG"), text.peek(_LINES_ABOVE))
    return not any(map(_is_header, [*above, next(below, "")]))


def _is_header(line: str) -> bool:
    header = Header.of(line)
    if len(header.names) < 3 or line.startswith(("**", "MSG")):
        return False
    return header.find(*plain.TABLE.time) is not None or (header.has(".*time.*") and not _is_row(header))


def _is_row(line: Header) -> bool:
    return len(line.names) >= 2 and any(re.fullmatch(r"-?\.?\d[\d.,eE+-]*", cell) for cell in line.names)


def _split(rows: pl.DataFrame) -> list[pl.DataFrame]:
    keys = [name for name in ("participant", "recording") if name in rows and rows[name].n_unique() > 1]
    if not keys:
        return [rows]
    # People write a name on a recording's first row only, and type it in more than one way.
    for name in keys:
        spellings: dict[str, str] = {}
        usual = {
            text: spellings.setdefault(folded(text), text)
            for text in rows[name].unique(maintain_order=True).drop_nulls()
            if text.strip()
        }
        column = pl.col(name).cast(pl.String).replace_strict(usual, default=None, return_dtype=pl.String)
        rows = rows.with_columns(column.cast(pl.Categorical).forward_fill().backward_fill())
    if rows.select(keys).n_unique() > _MOST_RECORDINGS:
        raise FileError(f"its column {keys[-1]!r} names over {_MOST_RECORDINGS:,} recordings. Rename it.")
    return rows.partition_by(keys)


def _unknown(lines: list[Header], options: Options) -> str:
    found = ", ".join(max(lines, key=lambda line: len(line.names)).names if lines else ())
    if not found.strip():
        return "it is empty. Export it again."
    if not options.columns and any(map(plain.positions, lines)):
        return (
            f"none of its columns, {found[:300]!r}, is named as a time. Give the samples a second with "
            "--rate HZ (rate= in Python), or pick the columns with --columns TIME,X,Y (columns= in Python)."
        )
    wanted = ", ".join(options.columns) if options.columns else "time, x and y"
    return (
        f"no line names the columns {wanted}; the widest has {found[:300]!r}. Pick them by name or by "
        "number with --columns TIME,X,Y (columns= in Python), with commas, tabs or semicolons between cells."
    )
