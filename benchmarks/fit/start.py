"""Where the fit starts: round values, chosen while the model was tried on the half that is fitted on."""

from gazeplug.estimate.fused.parameters import Parameters

WANDER = {
    "wander": 20,
    "wander_by_jitter": 1.2,
    "wander_by_accuracy": 1.4,
    "wander_vertical": 1.2,
    "smoothness_slope": 15,
    "smoothness_midpoint": -0.1,
}
FOLLOWING = {
    "following_gain": 0.8,
    "following_jitter": 0.4,
    "following_drift": 0.3,
    "following_wander": 0.5,
    "following_weight": 0.7,
    "pursuit_slip": 0.3,
    "jump_rate": 0.7,
    "scanning_rate": 1.1,
    "other_pursuit": 2,
}
END_TO_END = {
    "calibrated_scale": 0.2,
    "memory": 60,
    "shift_rate": 0.005,
    "shift_share": 0.8,
    "shift_outliers": 0.03,
    "moving_gain": 4,
    "centred": 0.65,
    "scatter": 0.15,
    "beside": 0.2,
    "salient": 8,
    "naming_odds": 0.45,
    "evidence_weight": 1.2,
    "outlier_share": 0.12,
    "evidence_time": 0.4,
}
START = Parameters(**WANDER, **FOLLOWING, **END_TO_END)
