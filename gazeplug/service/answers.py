"""A focus, and how things stand, as a client gets them."""

from typing import Any, Literal

from gazeplug.calibration.step import CalibrationStep
from gazeplug.core.focus import Event, Focus
from gazeplug.core.view import SceneView

Message = dict[str, Any]
Condition = Literal["ready", "inactive", "calibrating", "not calibrated", "place unknown", "no eye"]

SENTENCES: dict[Condition, str] = {
    "not calibrated": "The eye tracker needs to be calibrated.",
    "place unknown": "Gaze waits until this window is found. Move the pointer over it, or recentre.",
    "no eye": "Your eyes are not seen. Face the tracker.",
}
NO_POINTER = "The pointer stands in for your eyes. Move it into the window."
_OF_A_FOCUS = "point", "raw", "target", "anchor", "confidence", "progress", "ring", "presence", "state"
_OF_A_MARKER = "target", "point", "box", "line_start", "colour"
_OF_A_STEP = "phase", "message", "target", "closing", "progress"
_CANDIDATES, _IMPORTANT = 8, 100  # the most that are sent


def of_focus(focus: Focus, view: SceneView | None) -> Message:
    answer = _fields(focus, _OF_A_FOCUS)
    answer["events"] = [_of_event(event, focus, view) for event in focus.events]
    answer["markers"] = [_fields(marker, _OF_A_MARKER) for marker in focus.markers]
    answer["candidates"] = [[each.target, each.probability] for each in focus.candidates[:_CANDIDATES]]
    if focus.importance and view:
        ranked = sorted(focus.importance.items(), key=lambda each: -each[1])[:_IMPORTANT]
        answer["importance"] = [[view.objects.target(id), value] for id, value in ranked]
    return answer


def of_step(step: CalibrationStep) -> Message:
    return _fields(step, _OF_A_STEP)


def _of_event(event: Event, focus: Focus, view: SceneView | None) -> Message:
    """A press says where it falls, so that the client can check that a click would reach the object there."""
    answer = {"kind": event.kind, "target": event.target}
    if event.kind in ("dwell", "blink") and event.object and focus.point and view:
        answer["anchor"] = view.grid.nearest(event.object, focus.point)
    return answer


def _fields(of: object, names: tuple[str, ...]) -> Message:
    return {name: getattr(of, name) for name in names}
