"""One step from samples and views to a `Focus`. It needs no GL, so it serves play, replay and fitting."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

from gazeplug.core.errors import InputError, number
from gazeplug.core.focus import Event, Focus, Pairs, State
from gazeplug.core.history import History
from gazeplug.core.objects import checked_dwell
from gazeplug.core.samples import Point, Sample, Tracker
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, object_at, scaled
from gazeplug.estimate.fused.estimator import Fused
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import DEFAULTS, Parameters
from gazeplug.estimate.fused.predict import predict
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.state import load_state, save_state
from gazeplug.estimate.raw import with_likelihood
from gazeplug.estimate.snap import Snap, Snapper
from gazeplug.pipeline.intake import Intake
from gazeplug.pipeline.lazy import Deferred, pairs
from gazeplug.pipeline.presence import DELIBERATE, Attendance
from gazeplug.pipeline.surface import surface
from gazeplug.pipeline.visits import Visits

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap

Method = Literal["raw", "snap", "fused"]

HOLD = 0.5
"""Seconds after the last good sample for which the point and object hold: longer than a blink."""
PAUSE = 1.0
"""A longer gap between frames is a pause, and counts as a `reset`."""
_PATIENCE = 0.1  # seconds for which dwell runs on without a sample: longer than a 15 Hz tracker's gaps
_SHORT_FRAME, _NEAR = 1 / 45, 0.8  # seconds, and progress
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
        snap: Snap | None = None,
        parameters: Parameters = DEFAULTS,
    ) -> None:
        if not isinstance(snap, Snap | None):
            raise InputError(f"snap is {snap!r}; it must be a gp.Snap, such as gp.Snap(window_scale=2).")
        self.snap, self._parameters = snap or Snap(), parameters
        self._snapper = Snapper(self.snap)
        certainty = number("certainty", parameters.certainty if certainty is None else certainty, 0, 1)
        self._visits = Visits(checked_dwell(dwell), certainty)
        self._attendance = Attendance()
        self._history = History()
        self._deferred = Deferred()
        self._time = self._heard = self._counted = -math.inf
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
        self._method = method

    @property
    def importance(self) -> "ImportanceMap | None":
        return self._importance

    @importance.setter
    def importance(self, importance: "ImportanceMap | None") -> None:
        if importance is not None and not hasattr(importance, "semantic"):
            raise InputError(f"importance is {importance!r}; pass a map, from gp.ImportanceMap.load(path).")
        self._importance = importance
        self._prior: Prior | None = None
        self._scored: tuple[SceneView, Pairs] | None = None
        self._predicted: tuple[SceneView, ObjectTable, Layout] | None = None

    @property
    def view(self) -> SceneView | None:
        """The newest view."""
        return self._waiting or self._history.newest

    def retrack(self, tracker: Tracker | None) -> None:
        """Go on with a tracker that was calibrated anew, forgetting what was learned of its errors."""
        self.tracker = tracker
        accuracy = tracker.accuracy if tracker else (1.0, 1.0)
        self._intake = Intake(accuracy, self._parameters)
        self._fused = Fused(accuracy, self._parameters, self._prior_of)

    def reset(self) -> None:
        """Forget the scene and the eye's path, but not what was learned of the tracker."""
        self._history.clear()
        self._waiting: SceneView | None = None
        self._lose()
        self._intake.reset()
        self._before_blink: tuple[int | None, ObjectTable] | None = None
        self._cut = True
        self._counted = self._time

    def hint(self, id: int) -> None:
        """Say that the player is probably looking at `id`."""
        self._fused.hint(id)

    def save_state(self) -> dict[str, Any]:
        """What was learned of this player's tracker, as a small dict that `json` can write."""
        return save_state(self._fused.calibration, self._intake.eye.noise)

    def load_state(self, state: Mapping[str, Any]) -> None:
        """Start from what `save_state` gave."""
        load_state(state, self._fused.calibration, self._intake.eye.noise)

    def attention(self, view: SceneView) -> Map:
        """The prior of a view: each cell's chance of being looked at."""
        density = self._prior_of(view).mixed(self._fused.calibration.player.chances)[0]
        return density / density.sum()

    def step(
        self,
        time: float,
        layout: Layout | None,
        samples: Sequence[Sample],
        views: Iterable[SceneView],
        objects: ObjectTable,
        may_fire: bool = True,
    ) -> Focus:
        """Advance to `time`, with the samples and views that have arrived since the step before.

        `samples` are in frame pixels with the tracker's own stamps. `layout` is None when the frame has no
        pixels. `objects` is the present table, which may be newer than the views'. Without `may_fire`,
        a dwell event that is due waits for a later step.
        """
        elapsed, self._time = time - self._time, time
        if layout is None or not 0 <= elapsed <= PAUSE:
            self.reset()
        events = self._visits.end(time) if self._cut else ()
        self._cut = False
        self._take(time, elapsed, views)
        seen = self._intake.seen
        raw = self._intake.follow(time, samples, layout.px_per_degree) if layout else None
        if self._intake.seen != seen:
            self._heard = time
        view = self._history.newest
        fits = layout and view and _fits(view.layout, layout)
        if layout is None or view is None or not (fits or self._held):
            return Focus(time, raw=raw, state="lost" if self.tracker else "predicted", events=events)
        if self.tracker is None:
            if self._held is None or self._predicted != (view, objects, layout):
                before, self._predicted = self._held and self._held.object, (view, objects, layout)
                found = predict(
                    self._prior_of(view),
                    self._fused.calibration.player.chances,
                    objects.for_frame(view.objects),
                    before,
                )
                self._held = _rescaled(found, view.layout, layout)
            return self._focus(time, self._held, None, "predicted", (), view, layout, objects)

        estimate: Estimate | None
        if raw and fits:
            found = self._estimate(time, view, objects, scaled(raw, layout, view.layout), self.tracker)
            self._held = estimate = _rescaled(found, view.layout, layout)
            # A tracker that is late is waited for, and the wait counts once it speaks again.
            counted = max(min(time, self._heard + _PATIENCE), self._counted)
            # Of a hitch only the present fixation counts: no frame saw where the earlier ones fell.
            fixation = self._intake.eye.fixation
            longest = max(time - fixation.began if fixation else 0, _PATIENCE)
            watched, self._counted = min(counted - self._counted, longest), counted
            self._attendance.see(time, estimate, layout.size)
            events += self._blink(time, view, objects)
            settled = self._attendance.settled(time) and self._intake.eye.state != "saccade"
            if self._heard == time:
                self._before_blink = (estimate.object, objects) if settled else None
        else:
            estimate, watched, self._counted = self._hold(time, view, objects), 0, time
        events += self._visits.step(time, estimate, watched, may_fire and not self._waiting, objects)
        if estimate is None:
            return Focus(time, events=events, _importance=self._importance_of(view))
        state = self._intake.eye.state if raw else "lost"
        return self._focus(time, estimate, raw, state, events, view, layout, objects)

    def _take(self, time: float, elapsed: float, views: Iterable[SceneView]) -> None:
        if self._waiting:
            self._history.add(self._waiting)
        self._waiting = None
        for view in views:
            if time - PAUSE <= view.time <= time:
                self._waiting = view if elapsed < _SHORT_FRAME and self._can_wait(view) else None
                if self._waiting is None:
                    self._history.add(view)

    def _can_wait(self, view: SceneView) -> bool:
        """Whether `fused` may take a view a frame late, so that one frame does not both read and weigh it.

        It may if views are rare, no dwell event is near, and the id under the gaze has not changed.
        """
        newest, held = self._history.newest, self._held
        if not (
            newest and held and self.tracker and self._method == "fused" and view.layout is newest.layout
        ):
            return False
        if view.time - newest.time < 3 * _SHORT_FRAME or _NEAR <= self._visits.progress < 1:
            return False
        under = object_at(view, view.objects, held.point)
        return under == held.object == object_at(newest, view.objects, held.point)

    def _focus(
        self,
        time: float,
        estimate: Estimate,
        raw: Point | None,
        state: State,
        events: tuple[Event, ...],
        view: SceneView,
        layout: Layout,
        objects: ObjectTable,
    ) -> Focus:
        return Focus(
            time,
            estimate.point,
            raw,
            *estimate[1:4],
            state,
            self._visits.dwell,
            events,
            self._visits.progress,
            self._attendance.presence,
            estimate.chances.items,
            self._importance_of(view),
            self._deferred(surface, view, layout, estimate),
            objects.target,
        )

    def _blink(self, time: float, view: SceneView, objects: ObjectTable) -> tuple[Event, ...]:
        """The event of eyes that have just opened again, with the object on which they closed."""
        duration = self._intake.reopened
        if not (
            self._before_blink and DELIBERATE[0] <= duration <= DELIBERATE[1] and self._attendance.inside
        ):
            return ()
        id, then = self._before_blink
        if id and not (
            objects.can_focus(id)
            and objects.serial[objects.row(id)] == then.serial[then.row(id)]
            and id in view.grid.ids
        ):
            id = None
        return (Event("blink", id, time, duration, objects.target),)

    def _estimate(
        self, time: float, view: SceneView, objects: ObjectTable, raw: Point, tracker: Tracker
    ) -> Estimate:
        if self._method == "fused":
            return self._fused.estimate(time, self._intake.eye, tracker.latency, self._history, objects)
        (across, down), objects = view.layout.px_per_degree, objects.for_frame(view.objects)
        accuracy = tracker.accuracy[0] * across, tracker.accuracy[1] * down
        if self._method == "snap":
            return self._snapper.estimate(time, view, objects, raw, accuracy)
        return with_likelihood(view, objects, raw, accuracy, raw, object_at(view, objects, raw))

    def _hold(self, time: float, view: SceneView, objects: ObjectTable) -> Estimate | None:
        """The last estimate, less and less sure, while the eye is lost and its object is still there."""
        held, lost_for = self._held, time - self._intake.seen
        if held is None or lost_for >= HOLD:
            self._lose()
            return None
        id, chances = held.object, {id: each for id, each in held.chances.items() if objects.can_focus(id)}
        if id is not None and not (
            objects.can_focus(id) and self._visits.is_same(id, objects) and id in view.grid.ids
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
        self._attendance.lose()
        self._snapper.interrupt()
        self._fused.interrupt()

    def _prior_of(self, view: SceneView) -> Prior:
        if self._prior is None or self._prior.view is not view:
            semantic = self._importance.semantic(view) if self._importance else None
            self._prior = Prior(view, self._parameters, semantic, self._prior)
        return self._prior

    def _importance_of(self, view: SceneView) -> Pairs:
        if self._importance is None:
            return tuple
        if self._scored is None or self._scored[0] is not view:
            self._scored = view, self._deferred(_scores, self._importance, view)
        return self._scored[1]


def _scores(importance: "ImportanceMap", view: SceneView) -> list[tuple[int, float]]:
    return list(pairs(view.grid.ids, importance.scores(view)))


def _fits(old: Layout, new: Layout) -> bool:
    """Whether a view can stand for a later frame. Under dynamic resolution, none has the present size."""
    return old.size == new.size or all(
        abs(was / now - 1) < _STRETCH for was, now in zip(scaled(old.size, old, new), new.size, strict=True)
    )


def _rescaled(estimate: Estimate, old: Layout, new: Layout) -> Estimate:
    if old.size == new.size:
        return estimate
    return Estimate(scaled(estimate.point, old, new), scaled(estimate.uncertainty, old, new), *estimate[2:])
