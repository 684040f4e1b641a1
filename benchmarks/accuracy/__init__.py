"""How well each method finds the gaze and its object, and the fit of `fused`."""
