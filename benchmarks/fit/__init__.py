"""Fits `Parameters` on the half of the people who are not reported on."""
