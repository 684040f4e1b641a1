"""Which trackers and cameras this computer has."""

import contextlib
import ctypes
import errno
import importlib.util
import json
import logging
import socket
import subprocess
import sys
import threading
import uuid
from concurrent.futures import Future
from pathlib import Path

from gazeplug.core.errors import SourceError
from gazeplug.sources import gazepoint, pupil
from gazeplug.sources.tobii import StreamEngine

_V4L2 = Path("/sys/class/video4linux")
_KSCATEGORY_VIDEO_CAMERA = uuid.UUID("e5323777-f976-4f5b-9b55-b94699c46e44")
_PRESENT_INTERFACES = 0x12  # DIGCF_PRESENT | DIGCF_DEVICEINTERFACE


class _DeviceInterface(ctypes.Structure):
    """SP_DEVICE_INTERFACE_DATA"""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("category", ctypes.c_byte * 16),
        ("flags", ctypes.c_uint32),
        ("reserved", ctypes.c_void_p),
    )


def find_sources() -> Future[list[str]]:
    """Start looking for the sources that are here. The result holds names for `open_source`, trackers first.

    It connects to nothing and switches no camera on. Gazepoint and Pupil Capture count as here when their
    usual port is taken. LSL and UDP senders are not looked for.
    """
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()
    threading.Thread(target=lambda: found.set_result(_search()), name="gazeplug search", daemon=True).start()
    return found


def _search() -> list[str]:
    names = []
    for look in (_tobii, _servers, _cameras):
        try:
            names += look()
        except Exception:  # a menu must get the rest, whatever one driver does
            logging.getLogger("gazeplug").debug("The search for sources failed in part", exc_info=True)
    return names


def _tobii() -> list[str]:
    with contextlib.suppress(SourceError), StreamEngine().session() as (_, urls):
        return ["tobii"] if urls else []
    return []


def _servers() -> list[str]:
    ports = {"gazepoint": gazepoint.PORT} | ({"pupil": pupil.PORT} if importlib.util.find_spec("zmq") else {})
    # Windows and macOS let the two addresses be bound apart.
    return [name for name, port in ports.items() if _taken("127.0.0.1", port) or _taken("0.0.0.0", port)]


def _taken(host: str, port: int) -> bool:
    """Binding answers at once and sends nothing. Windows takes seconds to refuse a connection."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # or a server that has just quit would count
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            return error.errno == errno.EADDRINUSE
    return False


def _cameras() -> list[str]:
    numbers: range | list[int]
    if sys.platform == "win32":
        numbers = range(_windows_cameras())
    elif sys.platform == "darwin":
        listing = subprocess.check_output(["system_profiler", "-json", "SPCameraDataType"], timeout=10)
        numbers = range(len(json.loads(listing)["SPCameraDataType"]))
    else:  # a camera's further nodes carry metadata, not pictures
        first = (index.parent for index in _V4L2.glob("video*/index") if index.read_text().strip() == "0")
        numbers = sorted(int(node.name.removeprefix("video")) for node in first)
    return [f"webcam:{number}" for number in numbers]


def _windows_cameras() -> int:
    """By SetupAPI, since Wine aborts a program that asks the configuration manager for the list."""
    setup, category = ctypes.CDLL("setupapi.dll"), _KSCATEGORY_VIDEO_CAMERA.bytes_le
    setup.SetupDiGetClassDevsW.restype = ctypes.c_void_p
    devices = ctypes.c_void_p(setup.SetupDiGetClassDevsW(category, None, None, _PRESENT_INTERFACES))
    interface, count = _DeviceInterface(ctypes.sizeof(_DeviceInterface)), 0
    while setup.SetupDiEnumDeviceInterfaces(devices, None, category, count, ctypes.byref(interface)):
        count += 1
    setup.SetupDiDestroyDeviceInfoList(devices)
    return count
