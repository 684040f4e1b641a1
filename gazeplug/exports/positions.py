"""Turns positions into fractions of the screen from its top left, and every code for a lost eye into NaN."""

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import is_lost
from gazeplug.exports.export import Options, PositionUnits, screen_sides
from gazeplug.exports.table.header import named_unit
from gazeplug.exports.table.numbers import check_grouping

Eye = tuple[Floats, Floats]

POSITION_UNITS = {
    "pixels": "px|pix|pixels?",
    "fractions": "norm|normali[sz]ed|fractions?",
    "degrees": "deg|degrees?|dva",
    "other": "mm|cm",
}
_ORIGINS = {"degrees": "centre", "height": "centre-up", "norm": "centre-up"}
_CODES = (0, -1, -99, -999, -9999, 9999)  # larger ones are lost by `is_lost`
_EXAMINED = 20_000  # samples, spread over the file, from which a unit or an origin is told
_WIDEST_DEGREES = 90


def to_fractions(eyes: list[Eye], lines: pl.Series, column: str, options: Options) -> Eye:
    """The mean of the `eyes` that are seen. Their arrays are overwritten. `column` is the first one's x."""
    units = options.units or _units(eyes, column, options)
    if units not in ("fractions", "norm") and not options.screen:
        raise FileError(
            f"{column!r} is in {units}, and the file does not say how many pixels the screen has. "
            "Give them with --screen 1920x1080 (screen=(1920, 1080) in Python)."
        )
    origin = options.origin or _ORIGINS.get(units, "top-left")
    for x, y in eyes:
        if np.isnan(x).all() != np.isnan(y).all():
            raise FileError("one of its x and y columns has no values. Export it again, with both.")
        if units == "pixels":
            check_grouping(x, lines, column)
            check_grouping(y, lines, "y")
        codes = _codes(x, y, centred="centre" in origin, alone=len(eyes) == 1)
        if units == "pixels" and options.screen:  # Tobii's -1, which its software scaled like any position
            codes = np.r_[codes, np.flatnonzero((x == -options.screen[0]) & (y == -options.screen[1]))]
        _convert(x, y, units, origin, options)
        lost = is_lost(x, y)
        lost[codes] = True
        x[lost] = y[lost] = np.nan
    x, y = eyes[0] if len(eyes) == 1 else mean_of_seen(*eyes)
    if not options.origin and units not in _ORIGINS:
        _check_origin(x, y, units)
    return x, y


def mean_of_seen(left: Eye, right: Eye) -> Eye:
    x, y = ((np.fmin(one, other) + np.fmax(one, other)) / 2 for one, other in zip(left, right, strict=True))
    return x, y


def _codes(x: Floats, y: Floats, centred: bool, alone: bool) -> Indices:
    """The samples that have one of `_CODES` on both axes. `alone` says that there is no other eye."""
    at = np.flatnonzero(x == y)
    at = at[np.isin(x[at], _CODES)]
    if not len(at):
        return at
    follows = (np.diff(at) == 1) & (np.diff(x[at]) == 0)
    in_run = np.r_[follows, False] | np.r_[False, follows]
    if centred:  # the eye does rest at 0, but a tracker that gives decimals never hits it twice running
        return at[(abs(x[at]) >= 999) | in_run & (x > np.floor(x)).any()]
    return at[in_run | (at > 0) | (x[at] != 0) | (not alone)]  # a table made by hand may begin in the corner


def _convert(x: Floats, y: Floats, units: PositionUnits, origin: str, options: Options) -> None:
    centred, screen = "centre" in origin, options.screen or (1, 1)
    sides = screen_sides(options.shape or screen, options.monitor) if units == "degrees" else screen
    for axis, side in zip((x, y), sides, strict=True):
        if units == "degrees":
            angle = axis - (0 if centred else np.degrees(np.arctan(side / 2)))
            angle[~(abs(angle) < _WIDEST_DEGREES)] = np.nan
            axis[:] = np.tan(np.radians(angle)) / side + 0.5
        else:
            axis /= {"pixels": side, "height": side / screen[1], "norm": 2}.get(units, 1)
            if centred:
                axis += 0.5
    if origin in ("bottom-left", "centre-up"):
        np.subtract(1, y, out=y)


def _units(eyes: list[Eye], column: str, options: Options) -> PositionUnits:
    """From the column's name, or else from how far three quarters of the positions reach."""
    named = named_unit(column, POSITION_UNITS)
    if named == "other":
        raise FileError(f"{column!r} is a length. Export pixels, fractions of the screen or degrees.")
    centred = "centre" in (options.origin or "")
    if named and not (centred and named == "fractions"):
        return named  # type: ignore[return-value]
    x, y = np.concatenate([_examined(*eye) for eye in eyes], 1)
    sound = (x != y) if (x != y).any() else (x > 0) & (x < 9999)  # codes for a lost eye may be the most
    reach = np.quantile(np.maximum(abs(x), abs(y))[sound], 0.75, method="lower") if sound.any() else 0
    if reach <= 1.5 and not centred:  # from the centre, they may as well be PsychoPy's height or norm
        return "fractions"
    if reach > min(_WIDEST_DEGREES, max(options.screen or (np.inf,)) / 20):
        return "pixels"
    raise FileError(
        f"{column!r} mostly stays within {reach:g}, which does not show its unit. "
        "Give it with --units degrees, pixels, fractions, height or norm (units= in Python)."
    )


def _check_origin(x: Floats, y: Floats, units: PositionUnits) -> None:
    below = _examined(x, y) < 0
    # Fractions are seldom from the centre, so one axis alone is taken for gaze beside the screen.
    if below.any(0).sum() > below.shape[1] / 3 and (units == "pixels" or below.any(1).all()):
        raise FileError(
            "over a third of its positions are below 0, as if measured from the screen's centre. If they "
            "are, give --origin centre where y points down, or --origin centre-up where it points up, as in "
            "PsychoPy, which also needs --units. If not, give --origin top-left (origin= in Python)."
        )


def _examined(x: Floats, y: Floats) -> Floats:
    every = len(x) // _EXAMINED + 1
    points = np.stack([x[::every], y[::every]])
    return points[:, np.isfinite(points).all(0)]
