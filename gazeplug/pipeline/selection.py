"""From estimates to events. docs/embedding.md has the diagram of this state machine."""

import math
from typing import NamedTuple

from gazeplug.core.focus import Event, Marker
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, contenders
from gazeplug.estimate.fused import markers
from gazeplug.estimate.fused.decision import stricter
from gazeplug.estimate.fused.estimator import Fused
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.changepoint import Eye
from gazeplug.pipeline.asking import Question
from gazeplug.pipeline.looks import GLANCE, Looks, Press
from gazeplug.pipeline.presence import Blink
from gazeplug.pipeline.visits import Settings, Visits

STEADY = 0.33
"""Seconds after which a look is steady: longer than a reader's fixation."""
ROUNDS = 3
"""Of markers in one look. A player who follows none then gets the dwell that a game without them would."""
_HELD_BACK = 1.0  # seconds until `unsure`
_PLAIN = 0.3  # the chance of some object at which a look is plainly at one; with less, asking waits longer
_BESIDE = 0.1  # the weight that a look beside an object has in that
_VIEW_WAIT = 0.15  # seconds for which a dwell that is due keeps the focus, while it waits for a view
_SLIPPED = 0.5  # degrees by which an object may draw away from the gaze between two views, and still fire


class Moment(NamedTuple):
    """One step in which the eye was tracked for `seconds` more.

    Attributes:
        fresh: whether `view` has just arrived.
        fused: the estimator, if it is in use.
    """

    time: float
    seconds: float
    eye: Eye
    latency: float
    view: SceneView
    fresh: bool
    objects: ObjectTable
    fused: Fused | None


Outcome = tuple[Estimate, tuple[Event, ...]]


class Selection:
    """
    Attributes:
        defaults: the settings of objects that have none of their own.
        may_ask: whether the game draws markers.
    """

    def __init__(self, parameters: Parameters) -> None:
        self._p, self.may_ask = parameters, False
        self.defaults = Settings(0.6, parameters.certainty)
        self.looks, self.visits = Looks(), Visits(parameters)
        self._settings: tuple[object, Settings] = None, self.defaults
        self.interrupt()

    def interrupt(self) -> None:
        """Drop what waits for the next view. The present look goes on, since the eye may not have moved."""
        self._question: tuple[Question, Estimate] | None = None
        self.looks.present.seconds = 0.0
        self._due: tuple[Estimate, SceneView, float, Point] | None = None

    def step(self, now: Moment, estimate: Estimate, blinking: bool) -> Outcome:
        """The estimate that stands, an earlier one while the hook asks or a dwell waits; and the events."""
        if self._question:
            return self._listen(now, estimate)
        looks, visits = self.looks, self.visits
        looks.see(now.eye, now.seconds, estimate.chances)
        events: tuple[Event, ...] = ()
        owed = 0.0
        if self._due:
            due, _, time, gaze = self._due
            left = estimate.object != due.object
            if (
                left
                and not now.fresh
                and now.time - time < _VIEW_WAIT
                and now.objects.can_focus(due.object or 0)
            ):
                return estimate._replace(object=due.object, confidence=due.confidence), ()
            if left and now.fresh and self._is_still_there(now):
                events, owed = self._fire(now, due, self._needs(now), gaze), now.time - time - now.seconds
        events += visits.move(now.time, estimate, now.seconds, now.objects)
        if visits.present:
            visits.present.dwell += max(owed, 0)
        if not (blinking or looks.excused > 0):
            events += self._dwell(now, estimate) or self._doubt(now, estimate)
        now.eye.led = bool(self._question or looks.excused)
        return estimate, events

    def blink(self, now: Moment, estimate: Estimate, blink: Blink) -> Event:
        """It names the object that the eyes closed on if they opened on it too, and uses up the look."""
        visit = self.visits.present
        self._press(now, estimate, self.looks.gaze)
        self.interrupt()
        id = blink.object if visit and (visit.id, visit.serial) == (blink.object, blink.serial) else None
        return Event("blink", id, now.time, blink.opened - blink.closed, now.objects.target)

    def markers(
        self, time: float, eye: Eye, objects: ObjectTable, px_per_degree: Point
    ) -> tuple[Marker, ...]:
        """Where they are now. The question is dropped if the player has moved on or an object has gone."""
        if self._question is None:
            return ()
        (question, _), (across, down) = self._question, px_per_degree
        points = (
            question.points(time, eye) if self.may_ask and all(map(objects.can_focus, question.ids)) else None
        )
        if points is None:
            self._question = None
            return ()
        pairs = zip(question.ids, points, strict=True)
        return tuple(Marker(id, objects.target(id), (x * across, y * down)) for id, (x, y) in pairs)

    def _dwell(self, now: Moment, estimate: Estimate) -> tuple[Event, ...]:
        visit = self.visits.present
        if not (visit and self.visits.is_due(needs := self._needs(now))):
            self._due = None
        elif not (now.fresh and now.seconds):
            self._due = estimate, now.view, now.time, self.looks.gaze
        elif self._is_still_there(now):
            return self._fire(now, estimate, needs, self.looks.gaze)
        else:
            self._due, visit.dwell = None, max(visit.dwell - GLANCE, 0)
        return ()

    def _is_still_there(self, now: Moment) -> bool:
        """Whether the object is as near to the gaze in the new view as in the one before."""
        if self._due is None:
            return True
        (estimate, before, time, _), after = self._due, now.view
        assert estimate.object
        (x, y), (speed_x, speed_y), gaps = estimate.point, estimate.velocity, []
        for view, ahead in ((before, before.time - time), (after, after.time - time), (after, 0)):
            point = x + speed_x * ahead, y + speed_y * ahead
            nearest = view.grid.nearest(estimate.object, point)
            gaps.append(math.dist(nearest, point) if nearest else math.inf)
        near = min(gaps[1:]) <= gaps[0] + _SLIPPED * after.layout.px_per_degree[0]
        return (
            near
            and now.objects.can_focus(estimate.object)
            and self.visits.is_same(estimate.object, now.objects)
        )

    def _fire(self, now: Moment, estimate: Estimate, settings: Settings, gaze: Point) -> tuple[Event, ...]:
        self._due = None
        self._press(now, estimate, gaze)
        return self.visits.fire(now.time, settings)

    def _press(self, now: Moment, estimate: Estimate, gaze: Point) -> None:
        id, (width, height) = estimate.object, now.view.layout.size
        x, y = (id and now.view.grid.nearest(id, estimate.point)) or (0, 0)
        self.looks.use_up(Press(id, (x / width, y / height), gaze))

    def _needs(self, now: Moment) -> Settings:
        """What the present visit's next dwell event waits for."""
        look, visit = self.looks.present, self.visits.present
        assert visit
        if self._settings[0] != (key := (visit.id, now.objects, self.defaults)):
            self._settings = key, self.defaults.of(visit.id, now.objects)
        dwell, certainty, repeat = self._settings[1]
        if now.fused is None:
            certainty = 0.0
        if visit.fired is None:
            repeats = repeat < math.inf and look.press and look.press.object == visit.id
            if not (repeats or self.looks.may_press(visit.id, now.view)):
                dwell, visit.dwell = math.inf, min(visit.dwell, dwell / 2)
            if self.may_ask and look.rounds < ROUNDS:
                certainty = stricter(certainty, self._p)
        return Settings(2 * dwell if visit.id in look.arrivals else dwell, certainty, repeat)

    def _doubt(self, now: Moment, estimate: Estimate) -> tuple[Event, ...]:
        """If a steady look will press nothing as things stand, ask; and say so once it has lasted."""
        look, visit, fused = self.looks.present, self.visits.present, now.fused
        if not (now.fresh and look.seconds >= STEADY and fused and fused.posterior):
            return ()
        if not self.looks.may_press(None, now.view):
            return ()
        pressed = look.press.object if look.press else visit.id if visit and visit.fired is not None else None
        if visit and visit.id != pressed and self.visits.evidence >= self._needs(now).certainty:
            return ()
        weights = fused.posterior.on + _BESIDE * fused.posterior.beside
        chances = contenders(now.view, now.objects.for_frame(now.view.objects), weights, 1e-4)
        late = {
            id: look.age - self.defaults.of(id, now.objects).dwell * (1 + (id in look.arrivals))
            for id in chances
        }
        # A round must not choose an object before its dwell time.
        due = {id: each for id, each in chances.items() if id != pressed and late[id] + markers.SECONDS >= 0}
        total = sum(due.values())
        if (
            self.may_ask
            and look.rounds < ROUNDS
            and total >= _PLAIN * max(STEADY / look.age, 0.5 if pressed else 0.1)
        ):
            self._question = Question(now.time, due, look, fused, self._p), estimate
        if total < _PLAIN or look.unsure or pressed or late[id := max(due, key=due.__getitem__)] < _HELD_BACK:
            return ()
        look.unsure = True
        return (Event("unsure", estimate.object or id, now.time, 0.0, now.objects.target),)

    def _listen(self, now: Moment, estimate: Estimate) -> Outcome:
        """The focus stays where it was while the eye follows a marker."""
        assert self._question
        (question, asked), look = self._question, self.looks.present
        look.age += now.seconds
        if self.visits.present:
            self.visits.present.dwell += now.seconds
        estimate = estimate._replace(object=asked.object, confidence=asked.confidence, chances=asked.chances)
        if not (now.fresh and now.fused and question.is_over(now.time, now.latency)):
            return estimate, ()
        self._question, look.rounds, id = None, look.rounds + 1, question.answer(now.eye, now.latency)
        self.looks.excuse(GLANCE - 0.05)
        if id is None or not now.objects.can_focus(id):
            return estimate, ()
        now.fused.object = id
        estimate = estimate._replace(object=id, confidence=1.0, chances={id: 1.0})
        events = self.visits.move(now.time, estimate, 0.0, now.objects)
        return estimate, events + self._fire(now, estimate, Settings(math.inf, 0), look.place)
