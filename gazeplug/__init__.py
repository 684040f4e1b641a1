"""What is the player looking at, how sure are we, and what will draw their eye? Start with `GazeHook`."""

import importlib
from typing import TYPE_CHECKING, Any

from gazeplug.core.errors import (
    ClosedError,
    ContextError,
    FileError,
    GazeplugError,
    InputError,
    MissingExtraError,
    SourceError,
)
from gazeplug.core.focus import Event, Focus, Marker
from gazeplug.core.grid import id_colour
from gazeplug.core.monitor import Monitor
from gazeplug.core.objects import Objects
from gazeplug.core.samples import Gaze, Sample, Tracker
from gazeplug.core.screen import Layout, Screen
from gazeplug.core.storage import config_folder
from gazeplug.core.things import Part
from gazeplug.core.view import SceneView
from gazeplug.estimate.snap import Snap
from gazeplug.gpu.context import headless_context
from gazeplug.gpu.glsl import id_snippet
from gazeplug.gpu.inputs import GLTexture
from gazeplug.gpu.item_buffer import ItemBuffer, clear_ids
from gazeplug.hook import GazeHook
from gazeplug.pipeline.step import Pipeline
from gazeplug.rest import RestButton
from gazeplug.shapes import Shapes
from gazeplug.sources.base import HeadPose, Source, Status
from gazeplug.sources.degraded import TrackerModel, degrade
from gazeplug.sources.mouse import MouseSource
from gazeplug.sources.push import PushSource
from gazeplug.stats import Stats

if TYPE_CHECKING:
    from gazeplug.calibration.procedure import Calibration, CalibrationStep
    from gazeplug.calibration.renderer import CalibrationRenderer
    from gazeplug.exports import read_gaze
    from gazeplug.hosts.calibrate import calibrate
    from gazeplug.importance.map import ImportanceMap
    from gazeplug.importance.rules import RuleError, Rules
    from gazeplug.recording.reader import Recording
    from gazeplug.sources.discovery import find_sources
    from gazeplug.sources.registry import open_source
    from gazeplug.study.evaluation.evaluate import evaluate
    from gazeplug.study.learning.learn import learn
    from gazeplug.study.tables import tables

__version__ = "0.4.0"
__all__ = [
    "Calibration",
    "CalibrationRenderer",
    "CalibrationStep",
    "ClosedError",
    "ContextError",
    "Event",
    "FileError",
    "Focus",
    "GLTexture",
    "Gaze",
    "GazeHook",
    "GazeplugError",
    "HeadPose",
    "ImportanceMap",
    "InputError",
    "ItemBuffer",
    "Layout",
    "Marker",
    "MissingExtraError",
    "Monitor",
    "MouseSource",
    "Objects",
    "Part",
    "Pipeline",
    "PushSource",
    "Recording",
    "RestButton",
    "RuleError",
    "Rules",
    "Sample",
    "SceneView",
    "Screen",
    "Shapes",
    "Snap",
    "Source",
    "SourceError",
    "Stats",
    "Status",
    "Tracker",
    "TrackerModel",
    "calibrate",
    "clear_ids",
    "config_folder",
    "degrade",
    "evaluate",
    "find_sources",
    "headless_context",
    "id_colour",
    "id_snippet",
    "learn",
    "open_source",
    "read_gaze",
    "tables",
]

# A game that does not use these should not pay for importing them.
_LAZY = {
    "Calibration": "calibration.procedure",
    "ImportanceMap": "importance.map",
    "Recording": "recording.reader",
    "Rules": "importance.rules",
    "CalibrationStep": "calibration.procedure",
    "CalibrationRenderer": "calibration.renderer",
    "calibrate": "hosts.calibrate",
    "RuleError": "importance.rules",
    "evaluate": "study.evaluation.evaluate",
    "learn": "study.learning.learn",
    "find_sources": "sources.discovery",
    "open_source": "sources.registry",
    "read_gaze": "exports",
    "tables": "study.tables",
}


def _from_glfw(
    window: Any, px_per_degree: float | tuple[float, float] | None = None, *, monitor: Monitor | None = None
) -> Screen:
    """A screen that follows a glfw window as it moves, is resized or changes monitor."""
    from gazeplug.hosts.glfw import GlfwScreen

    return GlfwScreen(window, px_per_degree, monitor=monitor)


Screen.from_glfw = staticmethod(_from_glfw)


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gazeplug' has no attribute {name!r}")
    return getattr(importlib.import_module(f"gazeplug.{_LAZY[name]}"), name)
