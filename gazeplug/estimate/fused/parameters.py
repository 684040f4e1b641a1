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
    asking_odds: float = 12.0
    """The factor on the odds of `certainty` while the hook may ask instead."""


DEFAULTS = Parameters()
