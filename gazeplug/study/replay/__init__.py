"""A recording as a video."""
