"""One step from samples and views to a `Focus`. It needs no GL, so it serves play, replay and fitting."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

from gazeplug.core.errors import InputError, number
from gazeplug.core.focus import Event, Focus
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
from gazeplug.estimate.fused.state import load_state, save_state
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

HOLD = 0.5
"""Seconds after the last good sample for which the point and object hold: longer than a blink."""
_DRAWN_LATELY = 0.25  # seconds since the game drew the feedback, within which it will draw markers too
_ON_A_DOT = 0.03  # the variance of an eye that rests on the recentring dot, in square degrees
_STRETCH = 0.1  # by how much a view's size in degrees may differ from the frame's, and still stand for it


class Pipeline:
    """What `GazeHook` does after the GPU. The arguments are the hook's; without a `tracker` it predicts."""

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
        self.snap, self._parameters = snap or Snap(), parameters
        self._snapper = Snapper(self.snap)
        self._selection, self._presence = Selection(parameters), PresenceDetector()
        self.dwell, self.certainty, self.markers = dwell, certainty, markers
        self._time = self._feedback_time = -math.inf
        self._held: Estimate | None = None
        self.retrack(tracker)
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
        if method != getattr(self, "_method", method):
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
        if drawn not in (True, False, None):
            raise InputError(f"markers is {drawn!r}; it must be True, False or None.")
        self._markers = None if drawn is None else bool(drawn)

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
        self._intake.reset()
        self._presence = PresenceDetector()
        self._cut = True

    def note_feedback(self) -> None:
        """Say that the game has drawn the latest step's feedback."""
        self._feedback_time = self._time

    def hint(self, id: int) -> None:
        """Say that the player is probably looking at `id`."""
        self._fused.hint(id)

    def save_state(self) -> dict[str, Any]:
        """What was learned of this player's tracker, as a small dict that `json` can write."""
        return save_state(self._fused.calibration, self._intake.eye.noise)

    def load_state(self, state: Mapping[str, Any]) -> None:
        """Start from what `save_state` gave."""
        load_state(state, self._fused.calibration, self._intake.eye.noise, self._parameters.same_player)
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
        elapsed, self._time = time - self._time, time
        if layout is None or not 0 <= elapsed <= PAUSE:
            self.reset()
        events, self._cut = self._selection.visits.end(time) if self._cut else (), False
        before = self.view
        self.view = next((view for view in [*views][::-1] if time - PAUSE <= view.time <= time), before)
        self._selection.gate.may_ask = self._may_ask(time, elapsed)
        self._intake.eye.led = self._selection.leads_eye
        raw = self._intake.follow(time, samples, layout.px_per_degree) if layout else None
        view = self.view
        if not (layout and view and ((fits := _fits(view.layout, layout)) or self._held)):
            return Focus(time, raw=raw, state="lost" if self.tracker else "predicted", events=events)
        if self.tracker is None:
            return self._focus(time, self._predict(view, layout, objects), None, (), layout, objects)

        blink = self._presence.follow(time, self._intake, self._selection.visits.present)
        seconds = self._intake.tracked(time, bool(raw and fits))
        if raw and fits:
            self.sitting.see_eye(time)
            found = self._estimate(time, view, objects, scaled(raw, layout, view.layout))
            belief = self._fused.belief if self._method == "fused" else None
            blinking = bool(blink) or self._presence.reopened
            now = Moment(
                time,
                seconds,
                self._intake.eye,
                self.tracker.latency,
                view,
                view is not before,
                objects,
                found,
                belief,
                blinking,
            )
            found, more, sighting = self._selection.step(now, blink)
            if sighting:
                self._fused.know(sighting.reading, sighting.target, sighting.variance, now.eye)
            self._held = _rescaled(found, view.layout, layout)
            self._presence.see(time, self._held, layout.size)
            return self._focus(time, self._held, raw, events + more, layout, objects)
        if held := self._hold(time, view, objects):
            events += self._selection.visits.move(time, held, 0, objects)
            return self._focus(time, held, raw, events, layout, objects)
        self._lose()
        events += self._selection.visits.end(time)
        details = Details(view, layout, None, self._importance_of(view))
        return Focus(time, events=events, presence=self._presence.presence, _details=details)

    def _note_recentring(self) -> None:
        if self._recentred:
            self._fused.know((0, 0), (0, 0), (_ON_A_DOT, _ON_A_DOT), self._intake.eye)

    def _may_ask(self, time: float, elapsed: float) -> bool:
        if self._markers is not None:
            return self._markers
        return 0 <= time - self._feedback_time <= max(_DRAWN_LATELY, elapsed) < math.inf

    def _predict(self, view: SceneView, layout: Layout, objects: ObjectTable) -> Estimate:
        if self._held is None or self._predicted != (view, objects, layout):
            before, self._predicted = self._held and self._held.object, (view, objects, layout)
            found = predict(self._prior_of(view), self._parameters, objects.for_frame(view.objects), before)
            self._held = _rescaled(found, view.layout, layout)
        return self._held

    def _focus(
        self,
        time: float,
        estimate: Estimate,
        raw: Point | None,
        events: tuple[Event, ...],
        layout: Layout,
        objects: ObjectTable,
    ) -> Focus:
        view, eye, visits = self.view, self._intake.eye, self._selection.visits
        assert view
        return Focus(
            time,
            estimate.point,
            raw,
            *estimate[1:4],
            eye.state if raw else "lost" if self.tracker else "predicted",
            visits.present.dwell if visits.present else 0.0,
            events,
            self._selection.progress,
            self._presence.presence,
            self._selection.markers(time, objects, layout.px_per_degree),
            Details(view, layout, estimate, self._importance_of(view)),
            objects.target,
        )

    def _estimate(self, time: float, view: SceneView, objects: ObjectTable, raw: Point) -> Estimate:
        tracker = self.tracker
        assert tracker
        if self._method == "fused":
            latency = tracker.latency + self._selection.follower.latency
            return self._fused.estimate(time, self._intake.eye, latency, self._prior_of(view), objects)
        (across, down), objects = view.layout.px_per_degree, objects.for_frame(view.objects)
        accuracy = tracker.accuracy[0] * across, tracker.accuracy[1] * down
        if self._method == "snap":
            return self._snapper.estimate(time, view, objects, raw, accuracy)
        return with_likelihood(view, objects, raw, accuracy, raw, object_at(view, objects, raw))

    def _hold(self, time: float, view: SceneView, objects: ObjectTable) -> Estimate | None:
        """The last estimate, less and less sure, while the eye is lost and its object is still there."""
        held, lost_for = self._held, time - self._intake.seen
        if held is None or lost_for >= HOLD:
            return None
        id, chances = held.object, {id: each for id, each in held.chances.items() if objects.can_focus(id)}
        if id is not None and not (
            objects.can_focus(id) and self._selection.visits.is_same(id, objects) and id in view.grid.ids
        ):
            chances.pop(id, None)
            held = held._replace(object=None, confidence=0.0)
        self._held = held = held._replace(chances=chances)
        sure = 1 - 0.5 * lost_for / HOLD
        return held._replace(
            confidence=held.confidence * sure, chances={id: each * sure for id, each in chances.items()}
        )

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


def _fits(old: Layout, new: Layout) -> bool:
    """Whether a view can stand for a later frame. Under dynamic resolution, none has the present size."""
    return old.size == new.size or all(
        abs(was / now - 1) < _STRETCH for was, now in zip(scaled(old.size, old, new), new.size, strict=True)
    )


def _rescaled(estimate: Estimate, old: Layout, new: Layout) -> Estimate:
    if old.size == new.size:
        return estimate
    return Estimate(scaled(estimate.point, old, new), scaled(estimate.uncertainty, old, new), *estimate[2:])
