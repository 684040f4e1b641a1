"""Fits `Parameters`, a stage at a time. Each stage counts every set of runs equally."""
