"""Ablations: for each part of `fused`, the parameters that switch it off."""

WITHOUT: dict[str, dict[str, float]] = {
    "averaging": {"averaging_time": 1e-3},
    "self-calibration": {"likelihood_exponent": 0},
    "revisits": {"revisit_count": 1e9},
    "surprise in revisits": {"revisit_by_surprise": 0},
    "revisits in pursuit": {"pursuit_count": 0},
    "shifts": {"shift_rate": 0},
    "the player's bias": {"bias": 0},
    "the player's weights": {"player_spread": 0.01},
    "saliency": {"salient": 0, "salient_gain": 0, "salient_contrast": 1e3},
    "the floor on objects": {"object_floor": 0, "posterior_object_floor": 0},
    "motion": {"moving_gain": 0, "followed_share": 0, "claim_by_motion": 0},
    "steadiness": {"dwell_gap": 1e3, "dwell_sweep": 1e3},
    "the evidence for a dwell": {"certainty": 0},
}
