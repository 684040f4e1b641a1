"""Scores maps and methods."""
