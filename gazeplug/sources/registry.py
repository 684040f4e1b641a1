"""Opens a source by its name."""

import inspect
import logging
import pkgutil
import re
from collections.abc import Callable
from typing import Any, get_args

from gazeplug.core.errors import FileError, InputError, SourceError, pair
from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.sources.base import Source
from gazeplug.sources.degraded import PRESETS, degrade
from gazeplug.sources.mouse import MouseSource
from gazeplug.sources.profile import restore

ENTRY_POINTS = "gazeplug.sources"
"""The group in which another package names a callable `(address: str, **options) -> Source`."""

BUILT_IN = {
    "gazepoint": "gazeplug.sources.gazepoint:GazepointSource",
    "lsl": "gazeplug.sources.lsl.source:LslSource",
    "mouse": "gazeplug.sources.registry:open_mouse",
    "pupil": "gazeplug.sources.pupil:PupilSource",
    "replay": "gazeplug.sources.replay:ReplaySource",
    "tobii": "gazeplug.sources.tobii:TobiiSource",
    "udp": "gazeplug.sources.udp:UdpSource",
    "webcam": "gazeplug.sources.webcam.source:WebcamSource",
}
_UNCALIBRATED = ("mouse", "replay")
_OPTION = re.compile(r"\s*([A-Za-z_]+)\s*=(.*)")
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_log = logging.getLogger("gazeplug")


def open_source(name: str, **options: Any) -> Source:
    """Open a source of gaze. Whoever opens it closes it.

    A tracker that is not there yet is no error: the source keeps trying, and its `status` says why.

    Args:
        name: `KIND[:ADDRESS][,OPTION=VALUE...]`, such as "webcam:1" or "udp:4243,accuracy=0.5".
        options: the same options as Python values. Every kind takes `accuracy`, `latency`, `monitor` and
            `profile`, the name of the calibration whose accuracy it states.
    """
    kind, address, written = _split(name)
    opener = _opener(kind)
    own = dict(list(inspect.signature(opener).parameters.items())[1:])
    common = dict(list(inspect.signature(_adjust).parameters.items())[1:])
    parameters = common | own
    options = {key: _value(text, parameters.get(key)) for key, text in written.items()} | options
    unknown = sorted(options.keys() - parameters)
    if unknown and not any(each.kind is each.VAR_KEYWORD for each in own.values()):
        raise InputError(f"{kind} has no option {unknown[0]!r}. It has: {', '.join(sorted(parameters))}.")
    adjustments: dict[str, Any] = {key: options.pop(key) for key in common.keys() - own if key in options}
    if "profile" not in own and kind not in _UNCALIBRATED:
        adjustments.setdefault("profile", "default")
    source = opener(address, **options)
    if not isinstance(source, Source):
        raise SourceError(f"The package that adds {kind!r} gave {source!r}, which is not a gazeplug.Source.")
    try:
        _adjust(source, **adjustments)
    except BaseException:
        source.close()
        raise
    return source


def source_names() -> list[str]:
    """The kinds of source, with those that other packages add."""
    from importlib.metadata import entry_points

    return sorted({*BUILT_IN, *(name.lower() for name in entry_points(group=ENTRY_POINTS).names)})


def open_mouse(address: str = "", *, window: Any = None, seed: int | None = None) -> Source:
    """The pointer, exact or with the faults of the preset that `address` names."""
    if address and address.lower() not in PRESETS:
        raise InputError(f"mouse:{address} names no preset. Choose from: {', '.join(PRESETS)}.")
    if not (seed is None or (isinstance(seed, int) and seed >= 0)):
        raise InputError(f"seed is {seed!r}; it must be a whole number of at least 0.")
    mouse = MouseSource(window)
    return degrade(mouse, address.lower(), seed=seed) if address else mouse


def _adjust(
    source: Source,
    accuracy: float | Point | None = None,
    latency: float | None = None,
    monitor: Rect | None = None,
    profile: str | None = None,
) -> None:
    """Apply the options that every kind of source has."""
    if profile is not None:
        try:
            if not restore(source, profile) and profile != "default":
                _log.warning("%s has no profile %r yet. gazeplug calibrate makes it.", source.name, profile)
        except FileError as error:  # calibrating again is the mend, and that needs this source
            _log.warning("%s", error)
    if accuracy is not None:
        source.accuracy = accuracy
    if latency is not None:
        source.latency = latency
    if monitor is not None:
        if not isinstance(monitor, tuple | list) or len(monitor) != 4:
            raise InputError(
                f"monitor is {monitor!r}; it must be x, y, width, height, as in 1920x0x1280x1024."
            )
        source.monitor = Rect(*pair("monitor's corner", monitor[:2]), *pair("monitor's size", monitor[2:], 1))


def _split(name: str) -> tuple[str, str, dict[str, str]]:
    """The kind, address and options in a name. Options are taken from the end, as a path may hold commas."""
    if not isinstance(name, str):
        raise InputError(f'The source is {name!r}; it must be a name, such as "webcam" or "replay:FILE".')
    parts, written = name.split(","), {}
    while len(parts) > 1 and (option := _OPTION.fullmatch(parts[-1])):
        written[option[1].lower()] = option[2].strip()
        parts.pop()
    kind, _, address = ",".join(parts).partition(":")
    return kind.strip().lower(), address.strip(), written


def _opener(kind: str) -> Callable[..., object]:
    if kind in BUILT_IN:
        return pkgutil.resolve_name(BUILT_IN[kind])
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        if entry.name.lower() == kind:
            try:
                return entry.load()
            except Exception as error:
                raise SourceError(
                    f"The source {kind!r} cannot be loaded from {entry.value}: {error}. Reinstall it."
                ) from error
    raise SourceError(f"There is no source named {kind!r}. Choose from: {', '.join(source_names())}.")


def _value(text: str, parameter: inspect.Parameter | None) -> object:
    """An option as written in a name: text where the opener takes text, else a flag, a number or `AxB`."""
    if parameter and str in (parameter.annotation, *get_args(parameter.annotation)):
        return text
    try:
        numbers = tuple(int(part) if part.isdecimal() else float(part) for part in re.split("[xX×]", text))
    except ValueError:
        return _FLAGS.get(text.lower(), text)
    return numbers if len(numbers) > 1 else numbers[0]
