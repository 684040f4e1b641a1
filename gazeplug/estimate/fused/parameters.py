"""The parameters of `fused`. docs/model.md states the model, and docs/validation.md the fit."""

from dataclasses import dataclass

from gazeplug.core.parameter import by_hand, fitted
from gazeplug.eye.online.parameters import EyeParameters


@dataclass(frozen=True, eq=False)
class Parameters(EyeParameters):
    """Angles are degrees."""

    # The tracker at the start
    offset_scale: float = by_hand(1.15)
    """The standard deviation of an uncalibrated tracker's offset, over its stated accuracy."""
    calibrated_scale: float = fitted(0.223)
    """The factor on that for a tracker that is well calibrated."""
    calibrated_accuracy: float = by_hand(1.4)
    """The stated accuracy at which both are equally likely."""
    calibrated_power: float = by_hand(4.0)
    """The power of the stated accuracy by which the odds of a good calibration fall."""
    gain_scale: float = by_hand(0.026)
    """How much an uncalibrated tracker shrinks the gaze, for each degree of stated accuracy."""
    misstated: float = by_hand(0.01)
    """The odds that a tracker is far worse than it states."""
    scaled: float = by_hand(0.3)
    """The share of such trackers that shrink both axes alike, as with a wrong distance or monitor."""
    same_player: float = by_hand(0.7)
    """The chance that a state from another sitting still holds: too little to press one of two neighbours."""
    shrinkage: float = by_hand(0.7)
    """The variances that an error's square must reach for `focus.point` to be corrected by half of it."""

    # The tracker over time
    memory: float = fitted(52.9)
    """Seconds of fixation in which evidence of the calibration fades to 1/e."""
    shift_rate: float = fitted(0.00579)
    """Sudden changes of the miss in a second."""
    shift_interval: float = by_hand(3.0)
    """Seconds of fixation between new hypotheses of a change, in which each can prove itself."""
    shift_share: float = fitted(0.798)
    """The share of them in which the tracker has moved. In the rest, the player has changed a habit."""
    shift_size: float = by_hand(2.5)
    """The standard deviation of such a move on each axis."""
    shift_pooling: float = by_hand(0.8)
    """When a fixation is evidence of a change, the weight of all kinds' offset in each kind's prior."""
    shift_outliers: float = fitted(0.0448)
    """Such a fixation's least likelihood, over its greatest."""
    shift_revisits: float = by_hand(10.0)
    """As such evidence, a place with n earlier segments counts 1 / (1 + n / this)."""
    shift_later: float = by_hand(0.3)
    """And a fixation's later segments count this much."""
    absence_time: float = by_hand(15.0)
    """Seconds without the eye in which a new sitting is to be expected."""
    head_travel: float = by_hand(150.0)
    """Millimetres of the head's travel in which a change is to be expected."""

    # Where the eye goes
    size_exponent: float = by_hand(0.62)
    """An object's prior weight is its area to this power."""
    fovea: float = by_hand(3.14)
    """Square degrees that are added to each area, since no eye rests on a point."""
    moving_gain: float = fitted(4.51)
    """The further prior weight of a moving object."""
    moving_speed: float = by_hand(1.0)
    """Degrees a second at which an object counts as half moving."""
    centred: float = fitted(0.654)
    """The share of looks at an object that aim at its centre, and not anywhere on it."""
    centred_by_clutter: float = by_hand(40.0)
    """How fast its logarithm falls with the share of the ground that has detail."""
    scatter: float = fitted(0.148)
    """The scatter of those looks, over the object's size."""
    aim: float = by_hand(0.35)
    """The scatter that even a point has."""
    beside: float = fitted(0.201)
    """The prior weight beside, ahead of and between objects, over that on them."""
    beside_spread: float = by_hand(3.2)
    """How far that reaches."""
    salient: float = fitted(8.14)
    """The prior weight of salient detail without an id, over that of an object of its area."""
    salient_contrast: float = by_hand(0.067)
    """The local contrast of saliency that counts as half a cell of detail."""
    anywhere: float = by_hand(4.5)
    """The prior weight of the whole frame."""
    centre_bias: float = by_hand(0.87)
    """The logarithm by which `attention` falls from the centre to a side."""
    naming_odds: float = fitted(0.321)
    """The factor on objects' weights when one is named. The calibration also gains from near misses."""

    # The player
    object_odds: float = by_hand(2.0)
    """The odds of a look at an object that the weights give in a usual scene."""
    least_object_share: float = by_hand(0.01)
    """The least share of looks at objects that a player is believed to have."""
    most_object_share: float = by_hand(0.8)
    """The greatest."""
    object_share_looks: float = by_hand(10.0)
    """The fixations over which that share is followed."""
    kind_ratio: float = by_hand(2.5)
    """Objects are of one kind if no side, plus a degree, differs by this factor."""
    habit_inside: float = by_hand(0.5)
    """On each axis, the share of habits that favour any part of an object, not its centre."""
    habit_centre: float = by_hand(0.4)
    """The scatter of the others, over that of single looks."""
    habit_beside: float = by_hand(0.22)
    """The share of habits that favour a place beside a still object."""
    habit_diagonal: float = by_hand(0.1)
    """The share of those that are beside it on both axes."""
    habit_anywhere: float = by_hand(0.02)
    """The share that could be anywhere."""
    evidence_weight: float = fitted(1.51)
    """Fixations are not independent, so each counts this much."""
    outlier_share: float = fitted(0.135)
    """The least likelihood of a fixation, over the greatest: any place may have something that has no id."""
    coincidence: float = by_hand(5.4)
    """A kind that was looked at in n different places counts n² / (n² + this)."""
    revisits: float = by_hand(7.0)
    """A place with n earlier segments counts (1 + n / this)⁻²."""
    known_odds: float = by_hand(300.0)
    """The most by which a followed marker or the recentring dot favours a calibration."""
    hint_odds: float = by_hand(6.0)
    """The same for a click."""

    # The eye on a moving object
    path_noise: float = by_hand(0.8)
    """The variance of a step of the gaze, over that which jitter alone would give it."""
    path_drift: float = by_hand(0.1)
    """The deviation of a still eye's step."""
    slip: float = by_hand(0.17)
    """By how much a following eye's step differs from its target's, over that step."""
    path_jumps: float = by_hand(0.25)
    """The odds that a step is a saccade."""
    path_jump: float = by_hand(2.5)
    """The scale of those."""
    path_memory: float = by_hand(0.75)
    """Seconds in which evidence of following fades to 1/e."""

    # The decision
    hysteresis: float = by_hand(1.5)
    """How much likelier another answer must be to replace the named one."""
    evidence_time: float = fitted(0.268)
    """Seconds over which the evidence for a dwell is averaged."""
    collapse: float = by_hand(0.4)
    """A chance that falls by this much, as when its object is covered, is not averaged."""
    rival_cost: float = by_hand(3.0)
    """What pressing another object costs, over pressing one when none was meant."""
    shift_stake: float = by_hand(11.0)
    """The later presses that a shift which goes unnoticed would spoil."""
    usual_dwell: float = by_hand(0.6)
    """Seconds. A shorter dwell time says that errors are cheaper."""
    certainty: float = by_hand(0.53)
    """The evidence that a dwell event needs, unless the game says otherwise."""
    held_odds: float = by_hand(20.0)
    """The factor on the odds of an object that repeats, in the look that has pressed it."""

    # Asking
    asking_price: float = by_hand(0.105)
    """What a round of markers costs, where a wrong press and a missed one together cost 1."""
    asking_margin: float = by_hand(0.15)
    """How far short of sure a dwell may be and still be given its time, before the hook asks."""
    asking_chance: float = by_hand(0.2)
    """The chance of some object at which a look that has just become steady is asked."""
    asking_temper: float = by_hand(0.7)
    """The power of the objects' chances that is their prior in a round."""
    earliest_answer: float = by_hand(0.6)
    """Seconds from the markers' start."""
    answer_certainty: float = by_hand(0.95)
    """The least evidence on which a followed marker presses."""
    follows: float = by_hand(0.85)
    """The chance that a new player follows markers."""
    ignoring: float = by_hand(0.25)
    """The odds that such a player ignores a round all the same."""
    leaving: float = by_hand(0.3)
    """The odds that the eye goes elsewhere in a round."""
    lapse: float = by_hand(0.004)
    """The odds that it follows a marker whose object is not meant."""

    # The eye on a marker
    usual_lag: float = by_hand(0.12)
    """The mean and the deviation of the seconds by which readings trail a marker."""
    following_gain: float = fitted(0.904)
    """How far the readings move, over the marker."""
    gain_spread: float = by_hand(0.1)
    """The deviation of that."""
    following_jitter: float = fitted(0.401)
    """The jitter that following adds to a tracker's own."""
    following_drift: float = fitted(0.292)
    """The deviation that the error gains in a second."""
    following_wander: float = fitted(0.499)
    """The share of the wander's variance that it gains in a second too."""
    pursuit_slip: float = fitted(0.309)
    """The deviation that it gains in a degree of the path."""
    saccade_slip: float = by_hand(0.08)
    """That of a catch-up saccade, over its length."""
    jump_rate: float = fitted(0.691)
    """Other jumps of the reading in a second."""
    jump_size: float = by_hand(0.5)
    """Their scale."""
    scanning_rate: float = fitted(1.16)
    """Saccades a second of an eye that goes elsewhere."""
    scanning_size: float = by_hand(1.75)
    """Their scale."""
    other_pursuit: float = fitted(1.96)
    """The deviation that an eye which pursues something else gains in a second."""
    following_weight: float = fitted(0.844)
    """The power of the likelihoods."""
    sighting_error: float = by_hand(1.0)
    """The deviation of the offset as a followed path alone shows it."""
    prior_rounds: float = by_hand(2.0)
    """The answered rounds that the usual lag and gain are worth."""
    wander_rounds: float = by_hand(4.0)
    """Those that the eye filter's guess of the wander is worth."""
    remembered_rounds: float = by_hand(12.0)
    """Those after which what one taught has faded to 1/e."""


DEFAULTS = Parameters()
