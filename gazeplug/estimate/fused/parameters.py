"""The parameters of `fused`. `python -m benchmarks.fit` writes the defaults; do not edit them by hand."""

from dataclasses import dataclass

from gazeplug.eye.online.parameters import EyeParameters


@dataclass(frozen=True, eq=False)
class Parameters(EyeParameters):
    """Angles are degrees. docs/model.md states the model."""

    # The tracker
    offset_scale: float = 1.15
    """The standard deviation of an uncalibrated tracker's offset, over its stated accuracy."""
    calibrated_scale: float = 0.2
    """The factor on that for a tracker that is well calibrated."""
    calibrated_accuracy: float = 1.38
    """The stated accuracy at which both are equally likely."""
    gain_scale: float = 0.0262
    """How much an uncalibrated tracker shrinks the gaze, for each degree of stated accuracy."""
    memory: float = 61.9
    """Seconds in which evidence of the calibration fades to 1/e."""
    shift_rate: float = 0.00963
    """Sudden changes a second, as when the head shifts."""

    # Where the eye goes
    size_exponent: float = 0.622
    """An object's prior weight is its area to this power."""
    moving_gain: float = 4.05
    """The further prior weight of a moving object."""
    centred: float = 0.659
    """The share of looks at an object that aim at its centre, and not anywhere on it."""
    centred_by_clutter: float = 42.1
    """How fast its logarithm falls with the share of the ground that has detail."""
    scatter: float = 0.15
    """The scatter of those looks, over the object's size."""
    aim: float = 0.35
    """The scatter that even a point has."""
    beside: float = 0.2
    """The prior weight beside, ahead of and between objects, over that on them."""
    beside_spread: float = 3.2
    """How far that reaches."""
    salient: float = 6.64
    """The prior weight of salient detail without an id, over that of an object of its area."""
    salient_contrast: float = 0.0667
    """The local contrast of saliency that counts as half a cell of detail."""
    anywhere: float = 4.52
    """The prior weight of the whole frame."""
    centre_bias: float = 0.868
    """The logarithm by which `attention` falls from the centre to a side."""

    # The player
    object_odds: float = 2.08
    """The odds of a look at an object that those weights give in a usual scene."""
    habit_inside: float = 0.49
    """On each axis, the share of habits that favour any part of an object, not its centre."""
    habit_beside: float = 0.22
    """The share of habits that favour a place beside a still object."""
    evidence_weight: float = 1.2
    """Fixations are not independent, so each counts this much."""
    outlier_share: float = 0.123
    """The least likelihood of a fixation, over the greatest: any place may have something that has no id."""
    coincidence: float = 5.42
    """A kind that was looked at in n different places counts n² / (n² + this)."""
    revisits: float = 6.92
    """A place with n earlier segments counts (1 + n / this)⁻²."""

    # Following
    path_noise: float = 0.791
    """The variance of a step of the gaze, over that which jitter alone would give it."""
    slip: float = 0.174
    """By how much a following eye's step differs from its target's, over that step."""
    path_memory: float = 0.767
    """Seconds in which evidence of following fades to 1/e."""

    # The decision
    evidence_time: float = 0.436
    """Seconds over which the evidence for a dwell is averaged."""
    rival_cost: float = 3.08
    """What pressing another object costs, over pressing one when none was meant."""
    certainty: float = 0.53
    """The evidence that a dwell event needs, unless the game says otherwise."""
    held_odds: float = 20.0
    """The factor on the odds of an object that repeats, in the look that has pressed it."""

    # Asking
    asking_price: float = 0.12
    """What a round of markers costs, where a wrong press and a missed one together cost 1."""
    asking_margin: float = 0.15
    """How far short of sure a dwell may be and still be given its time, before the hook asks."""
    asking_chance: float = 0.2
    """The chance of some object at which a look that has just become steady is asked."""
    asking_temper: float = 0.7
    """The power of the objects' chances that is their prior in a round."""
    earliest_answer: float = 0.6
    """Seconds from the markers' start."""
    answer_certainty: float = 0.9
    """The least evidence on which a followed marker presses."""
    follows: float = 0.85
    """The chance that a new player follows markers."""
    ignoring: float = 0.25
    """The odds that such a player ignores a round all the same."""
    leaving: float = 0.3
    """The odds that the eye goes elsewhere in a round."""
    lapse: float = 0.004
    """The odds that it follows a marker whose object is not meant."""

    # The eye on a marker
    usual_lag: float = 0.12
    """The mean and the deviation of the seconds by which readings trail a marker."""
    following_gain: float = 0.82
    """How far the readings move, over the marker."""
    gain_spread: float = 0.1
    """The deviation of that."""
    following_jitter: float = 0.38
    """The jitter that following adds to a tracker's own."""
    following_drift: float = 0.3
    """The deviation that the error gains in a second."""
    following_wander: float = 0.55
    """The share of the wander's variance that it gains too."""
    pursuit_slip: float = 0.27
    """The deviation that it gains in a degree of the path."""
    saccade_slip: float = 0.08
    """That of a catch-up saccade, over its length."""
    jump_rate: float = 0.67
    """Other jumps of the reading in a second."""
    jump_size: float = 0.5
    """Their scale."""
    scanning_rate: float = 1.1
    """Saccades a second of an eye that goes elsewhere."""
    scanning_size: float = 1.75
    """Their scale."""
    other_pursuit: float = 2.0
    """The deviation that an eye which pursues something else gains in a second."""
    following_weight: float = 0.71
    """The power of the likelihoods."""
    sighting_error: float = 1.0
    """The deviation of the offset as a followed path alone shows it."""
    prior_rounds: float = 2.0
    """The answered rounds that the usual lag and gain are worth."""
    wander_rounds: float = 4.0
    """Those that the eye filter's guess of the wander is worth."""
    remembered_rounds: float = 12.0
    """Those after which what one taught has faded to 1/e."""


DEFAULTS = Parameters()
