"""What selection is given in each step, and what it gives back."""

from typing import NamedTuple

from gazeplug.core.focus import Event
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate
from gazeplug.estimate.fused.estimator import Belief
from gazeplug.estimate.fused.follower import Sighting
from gazeplug.eye.online.changepoint import Eye


class Moment(NamedTuple):
    """One step in which the eye was tracked for `seconds` more. Selection changes none of it.

    Attributes:
        latency: what the tracker states.
        fresh: whether `view` has just arrived.
        belief: what lies behind `estimate`, if the method is `fused`.
        blinking: whether the eyes have just opened after what may be a deliberate blink.
    """

    time: float
    seconds: float
    eye: Eye
    latency: float
    view: SceneView
    fresh: bool
    objects: ObjectTable
    estimate: Estimate
    belief: Belief | None
    blinking: bool


class Outcome(NamedTuple):
    """
    Attributes:
        estimate: the one that stands. It has an earlier object while the hook asks or a dwell waits.
        sighting: what a followed marker has shown of the tracker, for the next step's calibration.
    """

    estimate: Estimate
    events: tuple[Event, ...] = ()
    sighting: Sighting | None = None
