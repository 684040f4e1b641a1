"""Tobii's gaming trackers, through the Stream Engine library that Tobii's own software installs."""

import ctypes
import ctypes.util
import math
import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ctypes import byref, c_char_p, c_float, c_int, c_int64, c_void_p
from pathlib import Path
from time import perf_counter
from typing import Any

from gazeplug.core.errors import SourceError
from gazeplug.sources.background import BackgroundSource, Stream
from gazeplug.sources.clock import Stamped

_INTERACTIVE = _VALID = 1
# Polled, as Tobii's reference allows, because tobii_wait_for_callbacks changed its arguments in version 3.
_POLL_EVERY = 0.003
_SYNCHRONISE_EVERY = 30.0
# Not a literal in the call, or PyInstaller would bundle the library, which Tobii's licence does not allow.
_LIBRARY = "tobii_stream_engine"
_ADVICE = "Check that the tracker is plugged in and that Tobii's own software sees it."
_PYTHON_BITS = 8 * ctypes.sizeof(c_void_p)


class _GazePoint(ctypes.Structure):
    _fields_ = (("microseconds", c_int64), ("validity", c_int), ("x", c_float), ("y", c_float))


_OnUrl = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)
_OnGaze = ctypes.CFUNCTYPE(None, ctypes.POINTER(_GazePoint), c_void_p)


class TobiiSource(BackgroundSource):
    """`tobii:LIBRARY`, by default the Stream Engine in Tobii's usual folders."""

    name = "tobii"
    advice = _ADVICE
    recording_ban = (
        "Tobii's licence for interactive use forbids storing the gaze of its gaming trackers. "
        "To record, use a tracker that is licensed for analysis, such as a Tobii Pro through the UDP bridge."
    )

    def __init__(self, address: str = "") -> None:
        super().__init__()
        self._engine = StreamEngine(address)
        self.start()

    def stream(self) -> Stream:
        engine, device, now = self._engine, c_void_p(), c_int64()
        readings: list[Stamped] = []

        @_OnGaze
        def on_gaze(pointer: Any, _: object) -> None:
            gaze = pointer.contents
            readings.append(
                (gaze.microseconds / 1e6, gaze.x if gaze.validity == _VALID else math.nan, gaze.y)
            )

        def read_clock() -> float:
            engine.call("system_clock", api, byref(now))
            return now.value / 1e6

        with engine.session() as (api, urls), ExitStack() as undo:
            if not urls:
                raise SourceError(f"tobii finds no tracker. {self.advice}")
            engine.call("device_create", api, urls[0], *engine.field_of_use, byref(device))
            undo.callback(engine.library.tobii_device_destroy, device)
            engine.call("gaze_point_subscribe", device, on_gaze, None)
            undo.callback(engine.library.tobii_gaze_point_unsubscribe, device)
            while True:
                self.clock.measure(read_clock)
                until = perf_counter() + _SYNCHRONISE_EVERY
                while perf_counter() < until:
                    engine.call("device_process_callbacks", device)
                    yield readings
                    readings.clear()
                    self._closing.wait(_POLL_EVERY)
                engine.library.tobii_update_timesync(device)  # it may fail by design; the next will do


class StreamEngine:
    """The library at `address`, or else the installed one. Raises `SourceError` if it cannot be used."""

    def __init__(self, address: str = "") -> None:
        path, version = Path(address).expanduser().absolute() if address else find_library(), (c_int * 4)()
        if path is None:
            raise SourceError(
                "Tobii's Stream Engine is not found. Install Tobii's software, or name it with tobii:PATH."
            )
        if (bits := _bits(path)) != _PYTHON_BITS:
            raise SourceError(
                f"{path} is a {bits}-bit library, which this {_PYTHON_BITS}-bit program cannot load. "
                f"Name a {_PYTHON_BITS}-bit copy of it with tobii:PATH."
            )
        try:
            self.library = ctypes.CDLL(str(path))
            self.library.tobii_error_message.restype = c_char_p
            self.call("get_api_version", version)
        except (AttributeError, OSError, ValueError) as error:
            raise SourceError(
                f"{path} cannot be loaded as Tobii's Stream Engine: {error}. Name it with tobii:PATH."
            ) from error
        # Version 4 added this argument, and the wrong number of them crashes.
        self.field_of_use = [_INTERACTIVE] if version[0] >= 4 else []

    def call(self, name: str, *arguments: object) -> None:
        if code := getattr(self.library, f"tobii_{name}")(*arguments):
            reason = self.library.tobii_error_message(code).decode(errors="replace")
            raise SourceError(f"tobii_{name} failed with {reason}. {_ADVICE}")

    @contextmanager
    def session(self) -> Iterator[tuple[c_void_p, list[bytes]]]:
        """An API handle, and the addresses of the trackers that are plugged in."""
        api = c_void_p()
        urls: list[bytes] = []
        self.call("api_create", byref(api), None, None)
        try:
            self.call("enumerate_local_device_urls", api, _OnUrl(lambda url, _: urls.append(url)), None)
            yield api, urls
        finally:
            self.library.tobii_api_destroy(api)


def find_library() -> Path | None:
    """Where Stream Engine is installed, if it is. A copy that this program can load comes first."""
    places = [Path(f"/usr/lib/tobii/lib{_LIBRARY}.so")]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "PROGRAMW6432"):
        if programs := os.environ.get(variable):
            places += sorted(Path(programs, "Tobii").rglob(f"{_LIBRARY}.dll"))
    files = sorted(filter(Path.is_file, places), key=lambda path: _bits(path) != _PYTHON_BITS)
    found = files[0] if files else ctypes.util.find_library(_LIBRARY)
    return Path(found) if found else None


def _bits(path: Path) -> int:
    """Whether a Windows library is of 32 or 64 bits, by its PE header. Any other file is taken to suit."""
    with suppress(OSError, ValueError, struct.error), path.open("rb") as file:
        start, header = struct.unpack("<2s58xI", file.read(64))
        file.seek(header)
        signature, machine = struct.unpack("<4sH", file.read(6))
        if (start, signature) == (b"MZ", b"PE\0\0"):
            return 32 if machine == 0x14C else 64
    return _PYTHON_BITS
