"""Asks the eye which object is meant, with one round of markers."""

import math
from enum import Enum, auto

import numpy as np

from gazeplug.core.focus import Marker
from gazeplug.core.grid import Floats, Indices, find
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.fused import markers
from gazeplug.estimate.fused.decision import evidence
from gazeplug.estimate.fused.estimator import Belief
from gazeplug.estimate.fused.follower import Follower, Sighting
from gazeplug.estimate.fused.matcher import Matcher
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.pipeline.doubt import Doubt
from gazeplug.pipeline.gate import By, Claim, Gate
from gazeplug.pipeline.looks import Look, reach
from gazeplug.pipeline.moment import Moment

COLOURS = (255, 196, 40), (86, 200, 255), (255, 120, 200), (60, 220, 150), (255, 255, 255), (255, 110, 50)
"""One for each marker of a round. They are brighter forms of Okabe and Ito's, for colour-blind players."""
_UNLIKELY = 0.01  # of the likeliest object's weight; a less likely one gets no marker
_FARTHEST = 7.0  # degrees from the gaze at which the marker of a large object starts
_BEFORE = 0.2  # seconds of the resting eye before a round that are matched too
_COVERED = 0.5  # the share of its area below which an object is no longer the one that was asked about
_OVERSHOOT = 4.0  # degrees by which a following eye, as a tracker reads it, may be beyond its marker
_GONE = 0.15  # seconds farther away than that, after which the player has moved on
_HOPELESS = 0.01  # the chance that a marker is being followed, below which the round ends


class Reply(Enum):
    """What the eye has done in a round: too little to tell yet, nothing, or something that is no answer."""

    OPEN = auto()
    IGNORED = auto()
    UNCLEAR = auto()


class Round:
    """Positions inside are degrees from the frame's centre, and arrays are for `ids`.

    Attributes:
        ids: the objects that have a marker, likeliest first.
        chances: the probability that each is meant, given what the eye has done so far.
        heard: the likelihood that this round and the look's earlier ones give each object.
    """

    def __init__(self, doubt: Doubt, follower: Follower, now: Moment, p: Parameters) -> None:
        assert now.belief
        self._p = p
        self._began = self._in_reach_at = now.time
        self._place = doubt.look.place
        self.heard = self._heard_before = doubt.look.heard
        # The hook asks only where the calibration is in doubt, so its chances are tempered.
        chances = doubt.chances | doubt.early
        weights = {id: each**p.asking_temper * self.heard.get(id, 1.0) for id, each in chances.items()}
        ranked = sorted(weights, key=lambda id: -weights[id])[: len(COLOURS)]
        self.ids = [id for id in ranked if weights[id] > _UNLIKELY * weights[ranked[0]]]
        self._serials = [now.objects.serial_of(id) for id in self.ids]
        self._weights = np.array([weights[id] for id in self.ids]) / sum(weights.values())
        self._meaning = doubt.meaning
        self.chances: Floats = np.zeros(len(self.ids))

        prior = now.belief.prior
        columns = self._columns(now.belief)
        self._cells = prior.cells
        self._first_centres = prior.centre.take(columns, 1)
        self._first_areas = prior.area.take(columns)
        self._paths = markers.Paths(self._origins(now.belief), prior.cells.middle)
        self._matcher = Matcher(self._paths, now.eye.noise, follower, p)
        self._read_until = now.time + now.latency - _BEFORE
        self._see(now.belief)

    def stands(self, now: Moment, gate: Gate) -> bool:
        """Whether the objects are all there still: the same ones, not covered, and not put to rest."""
        if not all(gate.allows(gate.settings(id, now.objects)) for id in self.ids):
            return False
        if now.belief is None or now.belief.prior.cells.middle != self._cells.middle:
            return False
        columns = self._columns(now.belief)
        if columns.min() < 0 or (now.belief.prior.area.take(columns) < _COVERED * self._first_areas).any():
            return False
        return all(map(now.objects.is_still, self.ids, self._serials))

    def listen(self, now: Moment) -> Reply:
        """Take in the step's view and readings."""
        p = self._p
        seconds = now.time - self._began
        half_x, half_y = self._cells.middle
        if now.fresh and now.belief:
            self._see(now.belief)
        self._matcher.move(seconds, self._moved(now.time))
        for time, x, y in reversed(now.eye.since(self._read_until)):
            self._matcher.read(time - now.latency - self._began, x - half_x, y - half_y)
            self._read_until = time

        # A player may follow another object's marker by mistake, or follow one and mean nothing.
        match = self._matcher.match()
        lapse = self._meaning * p.lapse * float(match.followed.mean())
        followed = self._meaning * self._weights * (match.followed + lapse)
        unmarked = 1 - self._weights.sum()
        stayed = (p.ignoring + unmarked) * match.stayed
        left = p.leaving * match.left
        total = followed.sum() + lapse + stayed + left
        self.chances = followed / total
        if self._is_within_reach(now):
            self._in_reach_at = now.time
        gone = now.time - self._in_reach_at > _GONE
        if self.chances.sum() > _HOPELESS and seconds < markers.SECONDS and not gone:
            return Reply.OPEN

        # What a later round inherits, relative to an object that had no marker.
        unanswered = stayed + left
        likelihoods = (match.followed + p.ignoring * unanswered) / (match.followed.mean() + unanswered)
        news = zip(self.ids, np.maximum(likelihoods, p.ignoring).tolist(), strict=True)
        self.heard = self._heard_before | {id: self._heard_before.get(id, 1.0) * each for id, each in news}
        return Reply.IGNORED if stayed > 0.5 * total and not gone else Reply.UNCLEAR

    def claim(self, look: Look, now: Moment) -> Claim | None:
        """The case for the likeliest object, in a step that can decide the round."""
        if not now.fresh or now.time - self._began < self._p.earliest_answer:
            return None
        at = int(self.chances.argmax())
        id = self.ids[at]
        chance = self.chances.item(at)
        origin = (self._paths.origins + self._seen_moved + self._cells.half) / self._cells.per_pixel
        estimate = now.estimate._replace(
            point=(origin.item(0, at), origin.item(1, at)),
            object=id,
            confidence=chance,
            chances=dict(zip(self.ids, self.chances.tolist(), strict=True)),
        )
        found = evidence(chance, float(self.chances.sum()) - chance, math.inf, self._p)
        return Claim(By.MARKER, id, self._serials[at], found, now.time, now.view, estimate, look.place)

    def sighting(self, id: int) -> Sighting:
        """What was learned, if this object's marker was followed."""
        at = self.ids.index(id)
        anywhere_on_it = self._sizes[:, at] ** 2 / 12
        return self._matcher.sighting(at, anywhere_on_it + (self._p.aim / 2) ** 2)

    def reading_of(self, id: int, time: float, sighting: Sighting) -> Point:
        """What the tracker reads for an eye on a marker at `time`, in degrees from the frame's top left."""
        place = self._paths.at(time - self._began, self._moved(time))[:, self.ids.index(id)]
        x, y = (sighting.reading + sighting.gain * (place - sighting.target) + self._cells.middle).tolist()
        return x, y

    def markers(self, time: float, objects: ObjectTable, px_per_degree: Point) -> tuple[Marker, ...]:
        """What to draw at `time`."""
        if time - self._began > markers.SECONDS:
            return ()
        scale = np.array(px_per_degree)[:, None]
        half = self._cells.half
        moved = self._moved(time)
        points = (self._paths.at(time - self._began, moved) + half) * scale
        origins = (self._paths.origins + moved + half) * scale
        boxes = np.vstack([(self._corners + moved + half) * scale, self._sizes * scale])
        rows = zip(self.ids, points.T.tolist(), origins.T.tolist(), boxes.T.tolist(), COLOURS, strict=False)
        return tuple(
            Marker(id, objects.target(id), tuple(point), tuple(box), _exit(origin, point, box), colour)
            for id, point, origin, box, colour in rows
            if objects.can_focus(id)
        )

    def _is_within_reach(self, now: Moment) -> bool:
        """Whether any marker could have brought the eye to where it is."""
        assert now.eye.fixation
        travelled = min(markers.SPEED * (now.time - self._began), markers.REACH)
        carried = float(np.hypot(*self._seen_moved).max())
        slack = _OVERSHOOT + max(reach(now.eye.noise.wander))
        return math.dist(now.eye.fixation.mean, self._place) < travelled + carried + slack

    def _columns(self, belief: Belief) -> Indices:
        return find(belief.prior.view.grid.ids, np.array(self.ids, np.uint32))

    def _origins(self, belief: Belief) -> Floats:
        """Each object's visible place that is nearest to its centre, where the eye most likely rests."""
        cells = self._cells
        gaze = np.array(belief.posterior.point)[:, None]
        wanted = np.clip(self._first_centres, gaze - _FARTHEST, gaze + _FARTHEST)
        pixels = ((wanted + cells.half) / cells.per_pixel).T.tolist()
        on_objects = list(map(belief.prior.view.grid.nearest, self.ids, pixels))
        return np.array(on_objects).T * cells.per_pixel - cells.half

    def _see(self, belief: Belief) -> None:
        """Note where the objects are in a new view."""
        prior = belief.prior
        columns = self._columns(belief)
        self._seen_at = prior.view.time
        self._seen_moved = prior.centre.take(columns, 1) - self._first_centres
        self._velocities = belief.velocities.take(columns, 1)
        self._sizes = prior.size.take(columns, 1)
        corners = prior.view.grid.box[columns, :2].T * prior.cells.per_pixel - prior.cells.half
        self._corners = corners - self._seen_moved

    def _moved(self, time: float) -> Floats:
        """How far the objects have moved since the round began."""
        return self._seen_moved + self._velocities * (time - self._seen_at)


def _exit(start: list[float], end: list[float], box: list[float]) -> Point | None:
    """Where the line from `start`, which is in `box`, to `end` leaves the box."""
    share = math.inf
    for begins, ends, low, side in zip(start, end, box[:2], box[2:], strict=True):
        if ends != begins:
            edge = low + side if ends > begins else low
            share = min(share, (edge - begins) / (ends - begins))
    if share >= 1:
        return None
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
