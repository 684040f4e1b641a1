"""What `gazeplug doctor` looks for on this computer."""

import importlib.metadata
import math
import os
import platform
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import gazeplug as gp
from gazeplug.sources.discovery import find_sources
from gazeplug.sources.registry import source_names
from gazeplug.sources.tobii import StreamEngine, find_library
from gazeplug.sources.webcam.models import local_models

_EXTRAS = {
    "study": ("exports and studies", "polars", "scipy"),
    "report": ("gazeplug report", "jinja2", "matplotlib"),
    "cluster": ("learning on a cluster", "distributed"),
    "pupil": ("Pupil Core", "pyzmq", "msgpack"),
    "lsl": ("Lab Streaming Layer", "pylsl"),
}


class Finding(NamedTuple):
    """One thing looked for. `mend` is empty unless it is a gap."""

    what: str
    found: str
    mend: str = ""


def look_around() -> tuple[list[Finding], tuple[int, int] | None]:
    """Every finding, and the main monitor's pixels if there is one."""
    monitors, pixels = _monitors()
    system = f"{gp.__version__} on Python {platform.python_version()}, {platform.platform(terse=True)}"
    findings = [
        Finding("gazeplug", system),
        _opengl(),
        *monitors,
        _viewing(),
        *_extras(),
        _face_models(),
        _tobii(),
        Finding("Sources", ", ".join(source_names())),
        Finding("Connected", ", ".join(find_sources().result()) or "no tracker or camera"),
    ]
    return findings, pixels


@contextmanager
def hidden_window(size: tuple[int, int]) -> Iterator[object]:
    """A glfw window, in which the mouse source finds the pointer."""
    import glfw

    glfw.window_hint(glfw.VISIBLE, False)
    glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
    window = glfw.create_window(*size, "gazeplug", None, None)
    try:
        yield window
    finally:
        glfw.destroy_window(window)


def _opengl() -> Finding:
    try:
        ctx = gp.headless_context()
    except gp.ContextError as error:
        return Finding("OpenGL", "none without a window", str(error))
    version, renderer = ctx.info["GL_VERSION"], ctx.info["GL_RENDERER"]
    ctx.release()
    software = any(name in renderer.lower() for name in ("llvmpipe", "softpipe", "software", "basic render"))
    mend = (
        "This is a software renderer: it works, but slowly. If there is a graphics card, install its driver."
    )
    return Finding("OpenGL", f"{version}, {renderer}", mend if software else "")


def _monitors() -> tuple[list[Finding], tuple[int, int] | None]:
    import glfw

    with warnings.catch_warnings(action="ignore"):
        monitors = glfw.get_monitors() if glfw.init() else []
    if not monitors:
        mend = "Run on a desktop to play or calibrate. Without one, give the demos --headless."
        return [Finding("Monitors", "none", mend)], None
    findings = []
    for place, monitor in enumerate(monitors, 1):
        (width, height), corner = glfw.get_video_mode(monitor).size, tuple(glfw.get_monitor_pos(monitor))
        inches = math.hypot(*glfw.get_monitor_physical_size(monitor)) / 25.4
        name = os.fsdecode(glfw.get_monitor_name(monitor))
        found = f"{name}: {width}x{height} at {corner}, {inches:.0f} inches by its own account"
        findings.append(Finding(f"Monitor {place}", found))
    if glfw.get_platform() == glfw.PLATFORM_WAYLAND:
        mend = "It tells no window where it is. Play full screen, or set PYGLFW_LIBRARY_VARIANT=x11."
        findings.append(Finding("Desktop", "Wayland", mend))
    width, height = glfw.get_video_mode(monitors[0]).size
    return findings, (width, height)


def _viewing() -> Finding:
    try:
        saved = gp.Monitor.saved()
    except gp.FileError as error:
        return Finding("Viewing distance", "unreadable", str(error))
    monitor = saved or gp.Monitor()
    found = f"{monitor.distance_mm / 10:.0f} cm from {monitor.diagonal_mm / 25.4:.0f} inches"
    if saved:
        return Finding("Viewing distance", found)
    return Finding("Viewing distance", f"{found}, assumed", "Run gazeplug calibrate to save your own.")


def _extras() -> Iterator[Finding]:
    for extra, (purpose, *packages) in _EXTRAS.items():
        try:
            found = ", ".join(f"{package} {importlib.metadata.version(package)}" for package in packages)
            yield Finding(f"Extra '{extra}'", found)
        except importlib.metadata.PackageNotFoundError as error:
            mend = f'For {purpose}, run pip install ".[{extra}]" in the gazeplug folder.'
            yield Finding(f"Extra '{extra}'", f"{error.name} is missing", mend)


def _face_models() -> Finding:
    mend = "For the webcam, run gazeplug calibrate, which downloads them once."
    try:
        if folder := local_models():
            return Finding("Face models", str(folder))
    except gp.SourceError as error:
        mend = str(error)
    return Finding("Face models", "not found", mend)


def _tobii() -> Finding:
    if library := find_library():
        try:
            StreamEngine()
        except gp.SourceError as error:
            return Finding("Tobii Stream Engine", "unusable", str(error))
        return Finding("Tobii Stream Engine", str(library))
    maker = "Tobii Experience" if sys.platform == "win32" else "Tobii's library"
    return Finding("Tobii Stream Engine", "not found", f"For a Tobii gaming tracker, install {maker}.")
