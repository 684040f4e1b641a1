"""The parameters of `fused`. `python -m benchmarks.fit` fits them, and writes the defaults here."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Parameters:
    """Angles are degrees. docs/how-it-works.md states the model."""

    # The eye's movements
    saccade_rate: float = 3.0
    """Saccades a second."""
    saccade_amplitude: float = 1.5
    """The scale of their amplitudes."""
    averaging_time: float = 0.3
    """Seconds over which a fixation's readings are averaged."""
    pursuit_share: float = 0.03
    """The share of the time in pursuit."""
    pursuit_speed: float = 8.0
    """The standard deviation of its velocity on each axis, per second."""
    pursuit_acceleration: float = 2.0
    """By how much that velocity changes in a second."""

    # The tracker
    wander_time: float = 1.0
    """Seconds in which the slow error forgets itself."""
    wander: float = 0.598
    """Its variance at unit jitter and accuracy."""
    wander_by_jitter: float = 1.16
    """The exponent of the jitter's variance in it."""
    wander_by_accuracy: float = 1.85
    """That of the claimed accuracy."""
    wander_by_autocorrelation: float = 7.6
    """The slope of its logarithm in the steps' autocorrelation."""
    wander_vertical: float = 1.34
    """Its vertical over its horizontal variance."""
    offset_scale: float = 1.25
    """The offset's standard deviation over the claimed accuracy."""
    better_scale: float = 0.2
    """The factor on that for a tracker that is better than it claims, and again for a much better one."""
    better_odds: float = 1.0
    """The odds of each of those steps."""
    gain_mean: float = 0.0407
    """How much a tracker shrinks the gaze, for each degree that it claims."""
    gain_spread: float = 0.0355
    """The standard deviation of that."""
    drift: float = 0.06
    """The offset's random walk per root of a second, over the claimed accuracy."""
    shift_rate: float = 0.03
    """Shifts of the head a second."""
    shift_size: float = 1.5
    """Their standard deviation."""

    # Where the eye goes
    size_exponent: float = 0.528
    """An object's pull is its area plus `least_area` to this power."""
    least_area: float = 5.06
    """In square degrees."""
    moving_gain: float = 12.6
    """The further pull of a moving object."""
    centre_spread: float = 0.188
    """The scatter about an object's centre, over its half-width."""
    aim: float = 0.452
    """The scatter that even a point has."""
    beside: float = 0.257
    """The pull beside, ahead of and between objects, over that on them."""
    beside_spread: float = 2.39
    """Its further scatter."""
    salient: float = 3.88
    """The pull of salient detail without an id, over an object's of its area."""
    salient_contrast: float = 0.0264
    """The local contrast of saliency that counts as half a cell of detail."""
    salient_spread: float = 1.13
    """The scatter about that detail."""
    salient_gain: float = 3.0
    """A place is as good a target as an object where this times the blurred detail reaches 1."""
    anywhere: float = 0.408
    """The pull of the whole frame."""
    central: float = 10.9
    """That of its centre."""
    centre_bias: float = 14.1
    """The logarithm by which that falls from the centre to a side."""
    clutter_centre_bias: float = 7.8
    """The same for objects and detail, for each unit of clutter."""
    off_screen: float = 0.403
    """The pull of what is outside the frame."""
    player_spread: float = 2.5
    """By how much players differ in the logarithms of these pulls."""
    player_memory: float = 100.0
    """The fixations for which a player stays the same."""
    bias: float = 0.45
    """By how much a player's gaze tends to one side of things, if never squarely on one."""

    # Self-calibration
    likelihood_exponent: float = 0.8
    """Fixations are not independent and the prior is not exact, so each counts this much."""
    exponent_by_accuracy: float = 0.75
    """The power of the claimed accuracy in that: the prior's faults matter less to a poor tracker."""
    surround_spread: float = 4.0
    """The scale beyond which the prior is no evidence."""
    surround_floor: float = 0.1
    """The density, over a flat one, below which its contrast is none."""
    outlier_share: float = 0.06
    """The least likelihood of a fixation, over the greatest."""
    object_floor: float = 0.6
    """What is added to that on an object or salient detail."""
    revisit_count: float = 2.0
    """A place with n earlier segments counts (1 + n / this)⁻²."""
    revisit_by_surprise: float = 1.3
    """What a segment adds to n for each nat by which it contradicted the calibration."""
    revisit_radius: float = 0.6
    """How near two fixations must be for one place."""
    revisit_object_radius: float = 1.5
    """And how near their nearest objects."""
    pursuit_radius: float = 1.5
    """How near, relative to a moving object."""
    pursuit_memory: float = 2.0
    """Seconds for which that lasts."""
    pursuit_count: float = 3.0
    """How many revisits one such segment is."""

    # The posterior
    prior_exponent: float = 0.5
    """Tempers the prior."""
    posterior_floor: float = 0.015
    """Its least density, over its greatest nearby."""
    posterior_object_floor: float = 0.4
    """What is added to that on an object or salient detail."""
    sharpness: float = 3.0
    """The point is the mean of the posterior to this power, between its mean and its mode."""
    close: float = 1.1
    """How far from an object gaze may be, and still be meant for it."""
    claim: float = 4.5
    """The log odds that gaze close to an object is meant for it."""
    claim_by_clutter: float = -55.0
    """Their slope in the clutter."""
    claim_by_area: float = -0.3
    """Their slope in the logarithm of the object's area."""
    claim_by_motion: float = 3.0
    """What a moving object adds to them."""
    claim_by_spread: float = 3.5
    """Their slope in the logarithm of the tracker's uncertainty."""
    followed_share: float = 0.5
    """The share of fixations on a moving object that keep pace with it."""
    slip: float = 0.7
    """By how much their velocity differs from its, per second."""
    leaving_rate: float = 1.5
    """How often a second the eye leaves an object while the tracker is late."""

    # The decision
    naming_odds: float = 1.1
    """An object is named if it is this many times likelier than none."""
    hold_rate: float = 1.0
    """By how much a second the odds of the named object grow."""
    switch_threshold: float = 0.01
    """The CUSUM's threshold for naming another, in nats × seconds."""
    evidence_time: float = 0.6
    """Seconds over which the evidence for a dwell is averaged."""
    rival_cost: float = 4.5
    """The cost of firing while the player looks at another target, over looking at none."""
    dwell_gap: float = 2.0
    """The distance of the corrected reading from an object at which the evidence falls to 1/e."""
    dwell_sweep: float = 2.0
    """The same for its motion across the object, in standard deviations of the fixation's position."""
    certainty: float = 0.4
    """The evidence that a dwell event needs, unless the game says otherwise."""


DEFAULTS = Parameters()
