"""One step from samples and views to a `Focus`. It needs no GL, so it serves play, replay and fitting."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from gazeplug.core.errors import InputError, number
from gazeplug.core.focus import Event, Focus, State
from gazeplug.core.objects import checked_dwell
from gazeplug.core.samples import Point, Sample, Tracker
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import PAUSE, SceneView
from gazeplug.estimate.base import Estimate, object_at, scaled
from gazeplug.estimate.fused.estimator import Fused
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import DEFAULTS, Parameters
from gazeplug.estimate.fused.predict import attention, predict
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.state import Learned, load_state, save_state
from gazeplug.estimate.raw import with_likelihood
from gazeplug.estimate.snap import Snap, Snapper
from gazeplug.pipeline.details import Details, Scores
from gazeplug.pipeline.intake import Intake
from gazeplug.pipeline.moment import Moment
from gazeplug.pipeline.presence import PresenceDetector
from gazeplug.pipeline.selection import Selection
from gazeplug.pipeline.sitting import Sitting

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap

Method = Literal["raw", "snap", "fused"]
Events = tuple[Event, ...]

HOLD = 0.5
"""Seconds after the last good sample for which the point and object hold: longer than a blink."""
_DRAWN_LATELY = 0.25  # seconds since the game drew the feedback, within which it will draw markers too
_ON_A_DOT = 0.03  # the variance of an eye that rests on the recentring dot, in square degrees
_STRETCH = 0.1  # by how much a view's size in degrees may differ from the frame's, and still stand for it


class _Frame(NamedTuple):
    """`view` stands for the frame at `time`, and is `fresh` if it has just arrived."""

    time: float
    layout: Layout
    view: SceneView
    fresh: bool
    objects: ObjectTable


class Pipeline:
    """What `GazeHook` does after the GPU. The arguments are the hook's; without a `tracker` it predicts.

    Attributes:
        active: whether the player can see the frame. If not, no gaze is taken in.
        view: the latest.
    """

    def __init__(
        self,
        tracker: Tracker | None,
        *,
        method: Method = "fused",
        importance: "ImportanceMap | None" = None,
        dwell: float = 0.6,
        certainty: float | None = None,
        markers: bool | None = None,
        snap: Snap | None = None,
        parameters: Parameters = DEFAULTS,
    ) -> None:
        if not isinstance(snap, Snap | None):
            raise InputError(f"snap is {snap!r}; it must be a gp.Snap, such as gp.Snap(window_scale=2).")
        self.snap = snap or Snap()
        self._parameters = parameters
        self._snapper = Snapper(self.snap)
        self._selection = Selection(parameters)
        self._presence = PresenceDetector()
        self._time = self._feedback_time = -math.inf
        self._held: Estimate | None = None  # the latest estimate, in the pixels of the latest frame
        self._method: Method = "fused"
        self.active = True
        self.retrack(tracker)
        self.dwell = dwell
        self.certainty = certainty
        self.markers = markers
        self.method = method
        self.importance = importance
        self.reset()

    @property
    def method(self) -> Method:
        return self._method

    @method.setter
    def method(self, method: Method) -> None:
        if method not in get_args(Method):
            raise InputError(f"method is {method!r}; it must be one of {get_args(Method)}.")
        if method != self._method:
            self._snapper.interrupt()
            self._fused.interrupt()
            self._selection.interrupt()
        self._method = method

    @property
    def dwell(self) -> float:
        return self._selection.gate.defaults.dwell

    @dwell.setter
    def dwell(self, seconds: float) -> None:
        self._selection.gate.defaults = self._selection.gate.defaults._replace(dwell=checked_dwell(seconds))

    @property
    def certainty(self) -> float:
        return self._selection.gate.defaults.certainty

    @certainty.setter
    def certainty(self, certainty: float | None) -> None:
        checked = self._parameters.certainty if certainty is None else number("certainty", certainty, 0, 1)
        self._selection.gate.defaults = self._selection.gate.defaults._replace(certainty=checked)

    @property
    def markers(self) -> bool | None:
        return self._markers

    @markers.setter
    def markers(self, drawn: bool | None) -> None:
        self._markers = None if drawn is None else _flag("markers", drawn)

    @property
    def resting(self) -> bool:
        return self._selection.gate.resting

    @resting.setter
    def resting(self, resting: bool) -> None:
        if _flag("resting", resting) != self.resting:
            self._selection.cancel_switch()
        self._selection.gate.resting = bool(resting)

    @property
    def armed(self) -> bool:
        return self._selection.gate.armed

    @armed.setter
    def armed(self, armed: bool) -> None:
        self._selection.gate.armed = _flag("armed", armed)

    @property
    def importance(self) -> "ImportanceMap | None":
        return self._importance

    @importance.setter
    def importance(self, importance: "ImportanceMap | None") -> None:
        if importance is not None and not hasattr(importance, "semantic"):
            raise InputError(f"importance is {importance!r}; pass a map, from gp.ImportanceMap.load(path).")
        self._importance = importance
        self._prior: Prior | None = None
        self._scored: Scores | None = None
        self._predicted: tuple[SceneView, ObjectTable, Layout] | None = None

    def retrack(self, tracker: Tracker | None, recentred: bool = False) -> None:
        """Go on with a tracker that was calibrated or `recentred`, and forget its errors."""
        self.tracker = tracker
        accuracy = tracker.accuracy if tracker else (1.0, 1.0)
        self._intake = Intake(accuracy, self._parameters)
        self._fused = Fused(accuracy, self._parameters)
        self.sitting = Sitting(accuracy, self._fused.calibration)
        self._recentred = recentred
        self._note_recentring()
        self._selection.interrupt()

    def reset(self) -> None:
        """Forget the scene and the eye's path, but not what was learned of the tracker."""
        self.view: SceneView | None = None
        self._lose()
        self._selection.cancel_switch()
        self._intake.reset()
        self._presence = PresenceDetector()
        self._cut = True

    def note_feedback(self) -> None:
        """Say that the game has drawn the latest step's feedback."""
        self._feedback_time = self._time

    def hint(self, id: int) -> None:
        """Say that the player has clicked `id`, and so probably looks at it. That uses up the look."""
        if self.active:
            self._fused.hint(id)
            self._selection.use_up(id, self._time)

    def press(self) -> None:
        """Say that a switch was pressed."""
        if self.active and self.tracker:
            self._selection.switch(self._time, self.tracker.latency)

    def save_state(self) -> dict[str, Any]:
        """What was learned of this player's tracker, as a small dict that `json` can write."""
        return save_state(self._learned())

    def load_state(self, state: Mapping[str, Any], *, age: float | None = None) -> None:
        """Start from what `save_state` gave, `age` seconds ago."""
        seconds = math.inf if age is None else number("age", age, 0)
        load_state(state, self._learned(), seconds, self._parameters)
        self._note_recentring()

    def attention(self, view: SceneView) -> Map:
        """The prior of a view: each cell's chance of being looked at."""
        return attention(self._prior_of(view), self._parameters)

    def step(
        self,
        time: float,
        layout: Layout | None,
        samples: Sequence[Sample],
        views: Iterable[SceneView],
        objects: ObjectTable,
    ) -> Focus:
        """Advance to `time`, with the samples and views that have arrived since the step before.

        `samples` are in frame pixels with the tracker's own stamps. `layout` is None when the frame has no
        pixels. `objects` is the present table, which may be newer than the views'. A dwell event that is due
        waits for a step that brings a view, so that it cannot fire on an object that has left.
        """
        # A pause, a clock that began again and a window that is covered each end what was going on.
        elapsed = time - self._time
        self._time = time
        if layout is None or not 0 <= elapsed <= PAUSE or not self.active:
            self.reset()
        ended = self._selection.visits.end(time) if self._cut else ()
        self._cut = False

        # Take in the views and the samples.
        before = self.view
        for view in views:
            if time - PAUSE <= view.time <= time:
                self.view = view
        self._selection.gate.may_ask = self._may_ask(time, elapsed)
        self._intake.eye.led = self._selection.leads_eye
        raw = self._intake.follow(time, samples, layout.px_per_degree) if layout and self.active else None

        # Answer, as far as there is a frame, a tracker and an eye.
        if not self.active:
            return Focus(time, events=ended, presence="away")
        if not (layout and self.view and (self._held or _fits(self.view.layout, layout))):
            return Focus(time, raw=raw, state="lost" if self.tracker else "predicted", events=ended)
        frame = _Frame(time, layout, self.view, self.view is not before, objects)
        if self.tracker is None:
            return self._focus(frame, self._predict(frame), None, ())
        estimate, events = self._track(frame, raw, self.tracker)
        return self._focus(frame, estimate, raw, ended + events)

    def _track(self, frame: _Frame, raw: Point | None, tracker: Tracker) -> tuple[Estimate | None, Events]:
        """Estimate and select while the eye is seen, and hold the last answer for a while when it is not."""
        time, layout, view, fresh, objects = frame
        if not _fits(view.layout, layout):
            raw = None
        blink = self._presence.follow(time, self._intake, self._selection.visits.present)
        seconds = self._intake.tracked(time, raw is not None)
        if raw is None:
            if held := self._hold(frame):
                return held, self._selection.visits.move(time, held, 0, objects)
            self._lose()
            return None, self._selection.visits.end(time)

        self.sitting.see_eye(time)
        estimate = self._estimate(frame, scaled(raw, layout, view.layout), tracker)
        belief = self._fused.belief if self._method == "fused" else None
        blinking = bool(blink) or self._presence.reopened
        eye = self._intake.eye
        now = Moment(time, seconds, eye, tracker.latency, view, fresh, objects, estimate, belief, blinking)
        estimate, events, sighting = self._selection.step(now, blink)
        if sighting:  # for the next step
            self._fused.know(sighting.reading, sighting.target, sighting.variance, eye)
        self._held = _rescaled(estimate, view.layout, layout)
        self._presence.see(time, self._held, layout.size)
        return self._held, events

    def _learned(self) -> Learned:
        return Learned(self._fused.calibration, self._intake.eye.noise, self._selection.follower)

    def _note_recentring(self) -> None:
        if self._recentred:
            self._fused.know((0, 0), (0, 0), (_ON_A_DOT, _ON_A_DOT), self._intake.eye)

    def _may_ask(self, time: float, elapsed: float) -> bool:
        if self._markers is not None:
            return self._markers
        return 0 <= time - self._feedback_time <= max(_DRAWN_LATELY, elapsed) < math.inf

    def _predict(self, frame: _Frame) -> Estimate:
        _, layout, view, _, objects = frame
        if self._held is None or self._predicted != (view, objects, layout):
            self._predicted = view, objects, layout
            before = self._held.object if self._held else None
            found = predict(self._prior_of(view), self._parameters, objects.for_frame(view.objects), before)
            self._held = _rescaled(found, view.layout, layout)
        return self._held

    def _focus(self, frame: _Frame, estimate: Estimate | None, raw: Point | None, events: Events) -> Focus:
        time, layout, view, _, objects = frame
        details = Details(view, layout, estimate, self._importance_of(view))
        if estimate is None:
            return Focus(time, events=events, presence=self._presence.presence, _details=details)
        visit = self._selection.visits.present
        unseen: State = "lost" if self.tracker else "predicted"
        return Focus(
            time=time,
            point=estimate.point,
            raw=raw,
            uncertainty=estimate.uncertainty,
            object=estimate.object,
            confidence=estimate.confidence,
            state=self._intake.eye.state if raw else unseen,
            dwell=visit.dwell if visit else 0.0,
            events=events,
            progress=self._selection.progress,
            presence=self._presence.presence,
            markers=self._selection.markers(time, objects, layout.px_per_degree),
            _details=details,
            _target=objects.target,
        )

    def _estimate(self, frame: _Frame, raw: Point, tracker: Tracker) -> Estimate:
        time, _, view, _, objects = frame
        if self._method == "fused":
            latency = tracker.latency + self._selection.follower.latency
            return self._fused.estimate(time, self._intake.eye, latency, self._prior_of(view), objects)
        objects = objects.for_frame(view.objects)
        across, down = view.layout.px_per_degree
        accuracy = tracker.accuracy[0] * across, tracker.accuracy[1] * down
        if self._method == "snap":
            return self._snapper.estimate(time, view, objects, raw, accuracy)
        return with_likelihood(view, objects, raw, accuracy, raw, object_at(view, objects, raw))

    def _hold(self, frame: _Frame) -> Estimate | None:
        """The last estimate, less and less sure, while the eye is lost and its object is still there."""
        time, _, view, _, objects = frame
        held = self._held
        lost_for = time - self._intake.seen
        if held is None or lost_for >= HOLD:
            return None
        id = held.object
        chances = {each: chance for each, chance in held.chances.items() if objects.can_focus(each)}
        if id is not None:
            stays = (
                objects.can_focus(id) and self._selection.visits.is_same(id, objects) and id in view.grid.ids
            )
            if not stays:
                chances.pop(id, None)
                held = held._replace(object=None, confidence=0.0)
        self._held = held = held._replace(chances=chances)
        sure = 1 - 0.5 * lost_for / HOLD
        faded = {each: chance * sure for each, chance in chances.items()}
        return held._replace(confidence=held.confidence * sure, chances=faded)

    def _lose(self) -> None:
        self._held = None
        self._intake.lose()
        self._presence.lose()
        self._selection.interrupt()
        self._snapper.interrupt()
        self._fused.interrupt()

    def _prior_of(self, view: SceneView) -> Prior:
        if self._prior is None or self._prior.view is not view:
            semantic = self._importance.semantic(view) if self._importance else None
            self._prior = Prior(view, self._parameters, semantic, self._prior)
        return self._prior

    def _importance_of(self, view: SceneView) -> Scores | None:
        if self._importance and (self._scored is None or self._scored.view is not view.outline):
            self._scored = Scores(self._importance, view.outline)
        return self._scored


def _flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} is {value!r}; it must be True or False.")
    return bool(value)


def _fits(old: Layout, new: Layout) -> bool:
    """Whether a view can stand for a later frame. Under dynamic resolution, none has the present size."""
    return old.size == new.size or all(
        abs(was / now - 1) < _STRETCH for was, now in zip(scaled(old.size, old, new), new.size, strict=True)
    )


def _rescaled(estimate: Estimate, old: Layout, new: Layout) -> Estimate:
    if old.size == new.size:
        return estimate
    point = scaled(estimate.point, old, new)
    return estimate._replace(point=point, uncertainty=scaled(estimate.uncertainty, old, new))
