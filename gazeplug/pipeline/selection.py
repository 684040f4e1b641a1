"""From estimates to events: a state machine. docs/embedding.md has its diagram."""

import math
from typing import NamedTuple

from gazeplug.core.focus import Event, Kind, Marker
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate, chance_of
from gazeplug.estimate.fused.decision import favoured, name
from gazeplug.estimate.fused.follower import Follower, Sighting
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.pipeline.asking import Reply, Round
from gazeplug.pipeline.doubt import STEADY, doubt_of
from gazeplug.pipeline.gate import ROUNDS, By, Claim, Gate
from gazeplug.pipeline.looks import GLANCE, Looks, Press
from gazeplug.pipeline.moment import Moment, Outcome
from gazeplug.pipeline.presence import Blink
from gazeplug.pipeline.visits import Visits

_LEAST_SEEN = 0.1  # seconds of evidence that even a switch waits for
_VIEW_WAIT = 0.15  # seconds for which a dwell that is due keeps the focus, while it waits for a view
_EYE_WAIT = 0.5  # seconds for which a switch or a click waits for an eye that is not seen
_ALMOST = 0.999  # the progress of an event that is due and held back


class Watching(NamedTuple):
    """The focus follows the estimate, and dwell builds up."""


class Waiting(NamedTuple):
    """A dwell is due, and waits for a view that shows whether its object is still there."""

    claim: Claim


class Asking(NamedTuple):
    """Markers are out. The focus stays on the object of the estimate that was `asked` about."""

    round: Round
    asked: Estimate


State = Watching | Waiting | Asking
WATCHING = Watching()


class Selection:
    def __init__(self, parameters: Parameters) -> None:
        self._p = parameters
        self.looks = Looks()
        self.visits = Visits(parameters)
        self.follower = Follower(parameters)
        self.gate = Gate(self.follower, parameters)
        self._state: State = WATCHING
        self._progress = 0.0
        # What the game has said, for the next step in which the eye is seen.
        self._clicked: int | None = None
        self._clicked_at = -math.inf
        self._switch_at = math.inf
        # What the present step has produced so far.
        self._events: list[Event] = []
        self._sighting: Sighting | None = None

    @property
    def progress(self) -> float:
        """Towards the present visit's next dwell event."""
        return self._progress if self.visits.present else 0.0

    @property
    def leads_eye(self) -> bool:
        """Whether a marker has put the eye where it is, so that this says nothing of the scene."""
        return isinstance(self._state, Asking) or self.looks.is_led

    def markers(self, time: float, objects: ObjectTable, px_per_degree: Point) -> tuple[Marker, ...]:
        if isinstance(self._state, Asking) and self.gate.may_ask:
            return self._state.round.markers(time, objects, px_per_degree)
        return ()

    def interrupt(self) -> None:
        """Drop a round, or a dwell that waits. The present look goes on, since the eye may not have moved."""
        self._state = WATCHING
        self.looks.present.steady = 0.0

    def use_up(self, clicked: int, time: float) -> None:
        """The present look has got its press from a click. So has the next step's, if that is another."""
        self.looks.present.use_up(Press(clicked, (0, 0), self.looks.present.place))
        if isinstance(self._state, Asking):
            self.looks.lead_away()
        self._clicked = clicked
        self._clicked_at = time
        self._state = WATCHING

    def switch(self, time: float, latency: float) -> None:
        """A switch was pressed after the step at `time`. Where the eye was then shows after the latency."""
        self._switch_at = min(self._switch_at, time + latency + self.follower.latency)

    def cancel_switch(self) -> None:
        """What the switch was pressed for is gone."""
        self._switch_at = math.inf
        self.looks.cancel_switch()

    def step(self, now: Moment, blink: Blink | None) -> Outcome:
        """`blink` is a deliberate one that has just been completed."""
        self._events = []
        self._sighting = None
        self._state, estimate = self._transition(self._state, now, blink)
        return Outcome(estimate, tuple(self._events), self._sighting)

    def _transition(self, state: State, now: Moment, blink: Blink | None) -> tuple[State, Estimate]:
        """The next state, and the estimate that stands."""
        if isinstance(state, Asking) and not blink:
            held = now.estimate.with_object_of(state.asked)
            self._switch_at = math.inf  # the round is the answer to it
            if not self.gate.may_ask:  # the game does not draw them, so this look must do without
                self.looks.present.rounds = ROUNDS
            if not (self.gate.may_ask and state.round.stands(now, self.gate)):
                self.looks.lead_away()
                return WATCHING, held
            reply = self._listen(state.round, now)
            if answer := self._answer(state.round, now):
                return WATCHING, answer
            if reply is Reply.OPEN:
                return state, held
            self._give_up(state.round, reply)
            return WATCHING, held

        self.looks.see(now.eye, now.seconds, now.estimate.chances)
        self._take_input(now)
        estimate = self._with_repeating_object(now)
        waiting = state.claim if isinstance(state, Waiting) else None
        if waiting and waiting.object != estimate.object:
            if _keeps_focus(waiting, now):
                return state, estimate.with_object_of(waiting.estimate)
            self._move_on(waiting, estimate, now)
            waiting = None
        else:
            self._events += self._move(estimate, now)

        if blink:
            self._blink(blink, now)
        if now.blinking:
            return WATCHING, estimate
        if claim := self._build_up(estimate, now):
            if not (now.fresh and now.seconds):
                return Waiting(claim), estimate
            self._dwell(waiting or claim, now)
            return WATCHING, estimate
        doubt = doubt_of(self.looks.present, self.looks.gaze, self.visits.present, self.gate, now, self._p)
        if doubt:
            if doubt.is_held_back and not doubt.look.unsure:
                doubt.look.unsure = True
                self._emit("unsure", estimate.object or doubt.likeliest, now)
            if self.gate.can_ask(doubt.look) and doubt.is_worth_asking(self.follower, self._p):
                return Asking(Round(doubt, self.follower, now, self._p), estimate), estimate
        return WATCHING, estimate

    def _take_input(self, now: Moment) -> None:
        look = self.looks.present
        if self._clicked and now.time - self._clicked_at < _EYE_WAIT:
            look.use_up(Press.on(self._clicked, now.estimate.point, now.view, self.looks.gaze))
        self._clicked = None
        if now.time >= self._switch_at and now.eye.state != "saccade":
            waited = now.time - self._switch_at
            if waited < _EYE_WAIT and waited <= look.age + now.seconds / 2:  # or it was for an earlier look
                look.switch()
                self.visits.reopen()
            self._switch_at = math.inf

    def _press(self, claim: Claim, now: Moment) -> bool:
        """Take a claim through the gate. If it passes, its look is used up and its dwell events are made."""
        look = self.looks.at(claim.gaze)
        if not self.gate.admits(claim, look, now):
            return False
        if claim.by is By.DWELL:
            self.follower.dwelt(look.ignored)
        settings = look.settings_for(claim.object, self.gate.settings(claim.object, now.objects))
        look.use_up(Press.on(claim.object, claim.estimate.point, now.view, claim.gaze))
        if claim.by is By.MARKER:
            self._events += self.visits.move(now.time, claim.estimate, 0.0, now.objects)
        if claim.by is not By.BLINK and self.visits.present:
            for _ in range(self.visits.present.fire(settings)):
                self._emit("dwell", claim.object, now)
            self._progress = 1.0
        return True

    def _move(self, estimate: Estimate, now: Moment) -> tuple[Event, ...]:
        if now.eye.state != "saccade":  # one reading at a new place may be a spike, and is no evidence
            self.visits.weigh(estimate.chances, self._shift_to_settle(now), now.seconds)
        return self.visits.move(now.time, estimate, now.seconds, now.objects)

    def _shift_to_settle(self, now: Moment) -> float:
        """The chance that the tracker has moved unnoticed, and that a round of markers would show it."""
        if now.belief is None or not self.gate.can_ask(self.looks.present):
            return 0.0
        return now.belief.unsettled * self.follower.follows_after(self.looks.present.ignored)

    def _emit(self, kind: Kind, id: int | None, now: Moment, duration: float = 0.0) -> None:
        self._events.append(Event(kind, id, now.time, duration, now.objects.target))

    # Dwells and blinks

    def _build_up(self, estimate: Estimate, now: Moment) -> Claim | None:
        """Bring `progress` up to date, and give the present visit's claim if that is complete."""
        visit = self.visits.present
        look = self.looks.present
        if visit is None or visit.serial is None:
            return None
        settings = self.gate.settings(visit.id, now.objects)
        if visit.fired is not None and not settings.repeats:
            self._progress = 1.0
            return None
        again = visit.fired is not None or (settings.repeats and look.pressed == visit.id)
        by = By.REPEAT if again else By.DWELL
        evidence = self.gate.evidence(visit, settings)
        claim = Claim(by, visit.id, visit.serial, evidence, now.time, now.view, estimate, self.looks.gaze)
        if not self.gate.is_open(claim, settings, look, now.view):
            visit.hold_back(settings)
            self._progress = 0.0
            return None
        needed = self.gate.needed(by, settings, look, now)
        sureness = evidence / needed if evidence < needed else 1.0
        if look.switched and visit.seen < _LEAST_SEEN:
            sureness = 0.0
        progress = visit.elapsed(look.settings_for(visit.id, settings)) * sureness
        self._progress = min(progress, _ALMOST)
        return claim if progress >= 1 else None

    def _dwell(self, claim: Claim, now: Moment) -> None:
        """A dwell whose object has slipped away is set back by a glance."""
        if not self._press(claim, now) and self.visits.present:
            self.visits.present.dwell = max(self.visits.present.dwell - GLANCE, 0)

    def _move_on(self, claim: Claim, estimate: Estimate, now: Moment) -> None:
        """The eye left while a dwell waited. That still fires, and the next visit loses no time by it."""
        pressed = now.fresh and self._press(claim, now)
        self._events += self._move(estimate, now)
        if pressed and self.visits.present:
            self.visits.present.dwell += max(now.time - claim.time - now.seconds, 0)

    def _blink(self, blink: Blink, now: Moment) -> None:
        """It uses up the look. Given a dwell's evidence, it names what the eyes closed and opened on."""
        before, after = blink.visit, self.visits.present
        gaze = self.looks.gaze
        named = None
        if before and after and before.id == after.id and before.serial is not None:
            settings = self.gate.settings(after.id, now.objects)
            evidence = min(self.gate.evidence(before, settings), self.gate.evidence(after, settings))
            claim = Claim(By.BLINK, after.id, before.serial, evidence, now.time, now.view, now.estimate, gaze)
            named = after.id if self._press(claim, now) else None
        if named is None:
            self.looks.present.use_up(Press.on(now.estimate.object, now.estimate.point, now.view, gaze))
        if named or self.gate.allows(self.gate.defaults):
            self._emit("blink", named, now, blink.opened - blink.closed)

    def _with_repeating_object(self, now: Moment) -> Estimate:
        """A look that has pressed an object which repeats is probably still on it, if the tracker wanders."""
        look = self.looks.present
        estimate = now.estimate
        id = look.pressed
        if id is None or id not in estimate.chances or look.led or now.belief is None:
            return estimate
        if not self.gate.settings(id, now.objects).repeats:
            return estimate
        chances = favoured(estimate.chances, id, self._p.held_odds)
        named = name(chances, id, self._p)
        return estimate._replace(object=named, confidence=chance_of(named, chances), chances=chances)

    # Markers

    def _listen(self, round: Round, now: Moment) -> Reply:
        self.looks.stay(now.seconds)
        if self.visits.present:
            self.visits.present.dwell += now.seconds
        return round.listen(now)

    def _answer(self, round: Round, now: Moment) -> Estimate | None:
        """Press the object whose marker was followed, if that passes the gate, and give its estimate."""
        look = self.looks.present
        claim = round.claim(look, now)
        if claim is None or look.overdue(claim.object, self.gate.settings(claim.object, now.objects)) < 0:
            return None
        if not self._press(claim, now):
            return None
        self._sighting = round.sighting(claim.object)
        self.follower.answered(self._sighting)
        self.looks.lead_away(round.reading_of(claim.object, now.time, self._sighting))
        return claim.estimate

    def _give_up(self, round: Round, reply: Reply) -> None:
        look = self.looks.present
        look.rounds += 1
        look.steady = min(look.steady, STEADY / 2)
        look.heard = round.heard
        if reply is Reply.IGNORED:
            look.ignored += 1
        else:
            self.looks.lead_away()


def _keeps_focus(claim: Claim, now: Moment) -> bool:
    return not now.fresh and now.time - claim.time < _VIEW_WAIT and now.objects.can_focus(claim.object)
