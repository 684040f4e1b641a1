"""One client's messages and their answers. It knows nothing of sockets."""

import math
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from gazeplug.calibration.procedure import Calibration
from gazeplug.core.errors import ContextError, InputError
from gazeplug.core.focus import Focus
from gazeplug.core.objects import numbers
from gazeplug.core.samples import Sample
from gazeplug.service import answers, placement
from gazeplug.service.answers import Condition, Message
from gazeplug.service.descriptions import Descriptions, TooMuch
from gazeplug.service.placement import Placement
from gazeplug.service.scene import Scene, checked_key
from gazeplug.service.tracker import SharedTracker

PROTOCOL = 1
_SETTINGS = "dwell", "certainty", "markers", "method", "resting"
_THUMBNAIL_LASTS = 0.25  # seconds, after which it no longer fits the shapes
_STALLED = 0.5  # seconds without a frame, after which another client gets the look
_ABANDONED = 2.0  # and after which this one's calibration ends


class Client:
    """`take` each message as it comes, and `answer` the latest frame when there is time.

    Attributes:
        seq: the number of the frame that waits for its answer.
        activated: when it connected, or its window last came to the front.
    """

    def __init__(self, tracker: SharedTracker, hello: Message) -> None:
        if "size" not in hello:
            raise InputError("The first message needs the frame's size, as [width, height].")
        self.seq: int | None = None
        self.activated = self._answered = self._had_look_at = perf_counter()
        self._tracker = tracker
        self._placement = Placement(hello["size"])
        self._scene = Scene()
        self._hook = tracker.hook(self._placement.screen)
        self._recorder = None
        self._descriptions = Descriptions(self._hook, None)
        self._calibration: Calibration | None = None
        self._player: Any = None
        self._pictured = -math.inf
        self._has_gl = True
        self._had_look = self._has_learned = self._warned = False
        tracker.clients.append(self)
        try:
            # Objects come last, since their names go to the recording, and a refused hello must leave none.
            self.take({name: value for name, value in hello.items() if name != "objects"})
            self._recorder = tracker.record(self._hook)
            self._descriptions = Descriptions(self._hook, self._recorder)
            self._descriptions.take(hello.get("objects", []))
        except BaseException:
            self.close()
            raise

    @property
    def is_live(self) -> bool:
        """Whether its window is in front, and it is sending frames."""
        return self._placement.screen.active and perf_counter() - self._answered < _STALLED

    @property
    def wants_look(self) -> bool:
        return self.is_live and not self._scene.is_empty and self._is_placed

    @property
    def pointer(self) -> tuple[float, float] | None:
        return self._placement.pointer

    def shows(self, sample: Sample) -> bool:
        """Whether a sample of the source falls in its frame."""
        source, layout = self._tracker.source, self._placement.layout
        [(_, x, y)] = layout.to_frame([sample], source.space, source.monitor)
        return 0 <= x <= layout.size[0] and 0 <= y <= layout.size[1]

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
        """Apply a message. A bad field raises once the others are applied, and its frame is not answered."""
        if isinstance(message, bytes):
            self._scene.set_buffer(message)
            if message.startswith(b"RGBA"):
                self._pictured = perf_counter()
            return
        faults = []
        for apply in self._actions(message):
            try:
                apply()
            except TooMuch:
                raise
            except InputError as error:
                faults.append(error)
        if faults:
            raise faults[0]
        self.seq = message.get("seq", self.seq)

    def answer(self) -> Message:
        """The focus now, for the latest frame."""
        answer: Message = {"seq": self.seq}
        self.seq = None
        if perf_counter() - self._answered > _STALLED:  # it was paused, and another game may have been played
            self._placement.screen.interruptions += 1
        self._answered = perf_counter()
        if self._calibration:
            answer["calibration"] = self._step_calibration(self._calibration)
        focus = self._update()
        focus = self._descriptions.update(focus)
        condition = self._condition(focus)
        answer |= answers.of_focus(focus, self._hook.view)
        answer |= {
            "condition": condition,
            "status": self._sentence(condition),
            "resting": self._hook.resting,
            "degree": self._placement.layout.px_per_degree[1],
            "wants_shapes": self._hook.wants_ids,
        }
        if self._recorder and self._recorder.error and not self._warned:
            self._warned = True
            answer["warning"] = f"The recording has ended. {self._recorder.error}"
        return answer

    def watch(self) -> None:
        """Call it now and then. A calibration that nobody can see would keep the tracker from all others."""
        if self._calibration and not (
            self._placement.screen.active and perf_counter() - self._answered < _ABANDONED
        ):
            self._calibration.cancel()  # its next frame hears of that
            self._release_tracker()

    def end_recording(self) -> None:
        """It waits for the disk, and may be called from another thread."""
        if self._recorder:
            self._recorder.close()

    def leave(self) -> None:
        """Give up the look and the tracker."""
        if self in self._tracker.clients:
            self._end_calibration()
            self._tracker.clients.remove(self)
            if self._has_learned:
                self._tracker.keep(self._hook, self._had_look_at)

    def close(self) -> None:
        self.leave()
        self._hook.close()

    # Messages

    def _actions(self, message: Message) -> list[Callable[[], object]]:
        """What a message asks for, in the order in which it is done."""
        if type(seq := message.get("seq", 0)) not in (int, float) or not math.isfinite(seq):
            raise InputError("seq must be a number.")
        commands: dict[str, Callable[[Any], object]] = {
            "active": self._activate,
            "pointer": self._placement.point_at,
            "objects": self._descriptions.take,
            "player": self._describe_player,
            "reset": lambda wanted: self._hook.reset() if wanted else None,
            "hint": self._hint,
            "press": self._press,
            "phase": lambda name: self._label("phase", name),
            "mark": lambda name: self._label("mark", name),
            "calibrate": self._calibrate,
        }
        actions: list[Callable[[], object]] = []
        if message.keys() & placement.FIELDS:
            actions.append(lambda: self._placement.take(message))
        if "shapes" in message or "rects" in message:
            actions.append(
                lambda: self._scene.set_shapes(message.get("shapes", []), message.get("rects", []))
            )
        actions += [partial(self._set, name, message[name]) for name in _SETTINGS if name in message]
        actions += [partial(command, message[name]) for name, command in commands.items() if name in message]
        known = {"seq", "protocol", "token", "shapes", "rects", *placement.FIELDS, *_SETTINGS, *commands}
        return actions + [partial(_refuse_field, name) for name in message.keys() - known]

    def _set(self, name: str, value: object) -> None:
        setattr(self._hook, name, math.inf if (name, value) == ("dwell", "never") else value)

    def _activate(self, active: object) -> None:
        if type(active) is not bool:
            raise InputError("active must be true or false.")
        if active and not self._placement.screen.active:
            self.activated = perf_counter()
        self._placement.screen.active = active
        self.watch()

    def _describe_player(self, player: Any) -> None:
        self._player = numbers("player", player)

    def _hint(self, key: object) -> None:
        self._hook.hint(checked_key(key))
        if key and self._placement.screen.active:
            self._tracker.look.spend(perf_counter())

    def _press(self, pressed: object) -> None:
        if pressed:
            self._hook.armed = True  # a switch is meant, whatever the look has pressed before
            self._hook.press()

    def _label(self, kind: str, name: object) -> None:
        if self._recorder:
            getattr(self._recorder, kind)(checked_key(name))

    # Frames

    @property
    def _is_placed(self) -> bool:
        return self._placement.is_known or self._tracker.is_mouse  # the pointer comes in the frame's pixels

    def _update(self) -> Focus:
        tracker, hook, scene = self._tracker, self._hook, self._scene
        has_look = tracker.calibration is None and tracker.front() is self
        if has_look and not self._had_look:
            tracker.teach(hook)
            hook.armed = False  # until the look is one that has pressed nothing elsewhere
        self._had_look = has_look
        if has_look:
            self._had_look_at = perf_counter()
        tracker.look.follow(perf_counter())
        hook.armed = hook.armed or not tracker.look.spent

        scene.size = self._placement.size
        scene.hidden = not has_look
        pictured = self._has_gl and perf_counter() < self._pictured + _THUMBNAIL_LASTS
        try:
            focus = hook.update(scene.thumbnail if pictured else None, scene, player=self._player)
        except ContextError as error:
            self._has_gl = False
            raise InputError(f"Thumbnails are ignored from now on. {error}") from error
        if any(event.kind in ("dwell", "blink") for event in focus.events):
            tracker.look.spend(focus.time)
            tracker.keep(hook, self._had_look_at)
        self._has_learned = self._has_learned or bool(focus.events)
        return focus

    def _condition(self, focus: Focus) -> Condition:
        if not self._placement.screen.active:
            return "inactive"
        if self._tracker.calibration:
            return "calibrating"
        if Calibration.needed(self._tracker.source):
            return "not calibrated"
        if focus.presence == "absent" or self._tracker.source.status.message:
            return "no eye"
        return "ready" if self._is_placed else "place unknown"

    def _sentence(self, condition: Condition) -> str:
        if condition == "no eye":
            usual = answers.NO_POINTER if self._tracker.is_mouse else answers.SENTENCES[condition]
            return self._tracker.source.status.message or usual
        return answers.SENTENCES.get(condition, "")

    # Calibration

    def _calibrate(self, how: object) -> None:
        if how not in ("recentre", "full", "cancel"):
            raise InputError('calibrate must be "recentre", "full" or "cancel".')
        self._end_calibration()
        if how == "cancel":
            return
        if self._tracker.calibration:
            raise InputError("Another client is calibrating the tracker.")
        source, screen = self._tracker.source, self._placement.screen
        if how == "recentre":
            begun = Calibration.recentre(source, screen, apply=not self._finds_place)
        else:
            begun = Calibration(source, screen, save=self._tracker.saves_calibration)
        self._tracker.calibration = self._calibration = begun
        self._answered = perf_counter()

    @property
    def _finds_place(self) -> bool:
        """Whether the recentring dot shows where the window is, and not how far the tracker has drifted."""
        return self._placement.is_guessed and not self._tracker.is_mouse

    def _step_calibration(self, calibration: Calibration) -> Message:
        step = calibration.step(self._placement.size)
        if step.phase == "done" and self._finds_place:
            # A whole calibration has fitted the tracker to the guess, which is then as good as true.
            self._placement.locate(*(step.points[0] if step.accuracy is None else ((0, 0), (0, 0))))
        if step.accuracy:
            self._tracker.calibrated = calibration
        if step.finished:
            self._end_calibration()
        return answers.of_step(step)

    def _end_calibration(self) -> None:
        if self._calibration:
            self._calibration.cancel()
            self._release_tracker()
            self._calibration = None

    def _release_tracker(self) -> None:
        if self._tracker.calibration is self._calibration:
            self._tracker.calibration = None
            self._tracker.look.spend(perf_counter())


def _refuse_field(name: str) -> None:
    raise InputError(f"There is no field {name!r:.80}. See the protocol's page.")
