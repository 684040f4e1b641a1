"""Joins trackers' exports to recordings."""
