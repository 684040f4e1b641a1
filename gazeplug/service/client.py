"""One client's messages and their answers. It knows nothing of sockets."""

import math
from time import perf_counter
from typing import Any

from gazeplug.calibration.procedure import Calibration
from gazeplug.core.errors import ContextError, InputError, pair
from gazeplug.core.focus import Focus
from gazeplug.core.objects import numbers
from gazeplug.core.samples import Sample
from gazeplug.core.screen import Screen
from gazeplug.service.scene import Scene, checked_key
from gazeplug.service.tracker import SharedTracker

PROTOCOL = 1
MAX_OBJECTS, MAX_NAMES = 20_000, 64
"""Objects that have settings; tags on one object, and names of properties on all."""
_SETTINGS = ("dwell", "certainty", "markers", "method")
_FIELDS = {"seq", "size", "window", "monitor", "shapes", "rects", "objects", "player", "pointer", *_SETTINGS}
_FIELDS |= {"reset", "hint", "calibrate", "phase", "mark", "protocol", "token"}
_DESCRIPTION = {"tags", "background", "properties", "dwell", "repeat", "certainty"}
_OF_A_MARKER = "target", "point", "box", "line_start", "colour"
_THUMBNAIL_LASTS = 0.25  # seconds, after which it no longer fits the shapes

Message = dict[str, Any]


class Client:
    """`take` each message as it comes, and `answer` the latest frame when there is time."""

    def __init__(self, tracker: SharedTracker, hello: Message) -> None:
        if "size" not in hello:
            raise InputError("The first message needs the frame's size, as [width, height].")
        self._tracker, self._scene, self._screen = tracker, Scene(), Screen()
        self._hook, self._recorder = tracker.hook(self._screen), None
        self._calibration: Calibration | None = None
        self._player: Any = None
        self._properties: set[str] = set()
        self._pictured, self._has_gl, self._active = -math.inf, True, False
        self.seq: int | None = None
        try:
            self.take(hello)
            self._recorder = tracker.record(self._hook)
        except BaseException:
            self.close()
            raise

    def welcome(self) -> Message:
        source = self._tracker.source
        return {
            "protocol": PROTOCOL,
            "source": source.name,
            "pointer": self._tracker.is_mouse,
            "needs_calibration": Calibration.needed(source),
            "recording": self._recorder is not None,
        }

    def take(self, message: Message | bytes) -> None:
        """Apply a message. If it is a frame, `seq` becomes its number."""
        if isinstance(message, bytes):
            self._scene.set_buffer(message)
            self._pictured = perf_counter() if message.startswith(b"RGBA") else self._pictured
            return
        if unknown := message.keys() - _FIELDS:
            raise InputError(f"There is no field {min(unknown)!r:.80}. See the protocol's page.")
        if type(seq := message.get("seq", 0)) not in (int, float) or not math.isfinite(seq):
            raise InputError("seq must be a number.")
        self._place(message)
        if "shapes" in message or "rects" in message:
            self._scene.set_shapes(message.get("shapes", []), message.get("rects", []))
        for name in message.keys() & _SETTINGS:
            setattr(self._hook, name, message[name])
        for key, description in message.get("objects", ()):
            self._describe(checked_key(key), description)
        self._command(message)
        self.seq = message.get("seq", self.seq)

    def answer(self) -> Message:
        """The focus now, for the latest frame."""
        seq, self.seq, scene, source = self.seq, None, self._scene, self._tracker.source
        answer: Message = {"seq": seq, "status": source.status.message}
        assert scene.size
        if self._calibration:
            step = self._calibration.step(scene.size)
            names = "phase", "message", "target", "closing", "progress"
            answer["calibration"] = {name: getattr(step, name) for name in names}
            if step.finished:
                self._end_calibration()
        thumbnail = (
            scene.thumbnail if self._has_gl and perf_counter() < self._pictured + _THUMBNAIL_LASTS else None
        )
        try:
            scene.hidden = self._tracker.calibration is not None  # the eye is on a dot, and means no object
            focus = self._hook.update(thumbnail, scene, player=self._player)
        except ContextError as error:
            self._has_gl = False
            raise InputError(f"Thumbnails are ignored from now on. {error}") from error
        if focus.events:
            self._active = True
            self._tracker.keep(self._hook)
        degree = self._screen.layout(scene.size).px_per_degree[1]
        return answer | _serialised(focus) | {"degree": degree, "wants_shapes": self._hook.wants_ids}

    def end_recording(self) -> None:
        """It waits for the disk, and may be called from another thread."""
        if self._recorder:
            self._recorder.close()

    def close(self) -> None:
        self._end_calibration()
        if self._active:
            self._tracker.keep(self._hook)
        self._hook.close()

    def _place(self, message: Message) -> None:
        if "size" in message:
            width, height = pair("size", message["size"], 1, 16_384)
            self._scene.size = round(width), round(height)
        assert self._scene.size
        if "window" in message:
            self._screen.place(message["window"], message.get("monitor"))
        if "pointer" in message and self._tracker.is_mouse:
            self._tracker.pointer = None
            if message["pointer"] is not None:
                corners = [Sample(0, 0, 0), Sample(0, 1, 1)]
                low, high = self._screen.layout(self._scene.size).to_frame(corners, "monitor")
                x, y = pair("pointer", message["pointer"])
                self._tracker.pointer = (x - low.x) / (high.x - low.x), (y - low.y) / (high.y - low.y)

    def _describe(self, key: str | int | None, description: Message | None) -> None:
        objects = self._hook.objects
        if description is None:
            objects.remove(key)
            return
        if unknown := description.keys() - _DESCRIPTION:
            raise InputError(
                f"An object has no setting {min(unknown)!r:.80}. It has: {sorted(_DESCRIPTION)}."
            )
        names, tags = (
            self._properties | set(description.get("properties") or ()),
            description.get("tags") or (),
        )
        if len(names) > MAX_NAMES or (isinstance(tags, list) and len(tags) > MAX_NAMES):
            raise InputError(f"The limit is {MAX_NAMES} tags on an object, and as many names of properties.")
        self._properties = names
        if description.get("dwell") == "never":
            description["dwell"] = math.inf
        (objects.update if description.keys() == {"properties"} else objects.add)(key, **description)

    def _command(self, message: Message) -> None:
        if "objects" in message and len(self._hook.objects) > MAX_OBJECTS:
            raise TooMuch(f"More than {MAX_OBJECTS:,} objects have settings. Remove those that are gone.")
        if "player" in message:
            self._player = numbers("player", message["player"])
        if message.get("reset"):
            self._hook.reset()
        if "hint" in message:
            self._hook.hint(checked_key(message["hint"]))
        for kind in message.keys() & {"phase", "mark"} if self._recorder else ():
            getattr(self._recorder, kind)(checked_key(message[kind]))
        if "calibrate" in message:
            self._calibrate(message["calibrate"])

    def _calibrate(self, how: object) -> None:
        if how not in ("recentre", "full", "cancel"):
            raise InputError('calibrate must be "recentre", "full" or "cancel".')
        self._end_calibration()
        if how == "cancel":
            return
        if self._tracker.calibration:
            raise InputError("Another client is calibrating the tracker.")
        source, screen = self._tracker.source, self._screen
        begun = (
            Calibration.recentre(source, screen)
            if how == "recentre"
            else Calibration(source, screen, save=False)
        )
        self._tracker.calibration = self._calibration = begun

    def _end_calibration(self) -> None:
        if self._calibration:
            self._calibration.cancel()
            self._tracker.calibration = self._calibration = None


class TooMuch(InputError):
    """A limit was passed for which the client is disconnected."""


def _serialised(focus: Focus) -> Message:
    names = "point", "raw", "target", "confidence", "progress", "ring", "presence", "state"
    return {name: getattr(focus, name) for name in names} | {
        "events": [{"kind": event.kind, "target": event.target} for event in focus.events],
        "markers": [{name: getattr(marker, name) for name in _OF_A_MARKER} for marker in focus.markers],
    }
