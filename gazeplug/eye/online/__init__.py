"""Eye movements and tracker noise, sample by sample."""
