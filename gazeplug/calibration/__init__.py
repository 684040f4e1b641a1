"""The calibration procedure and its renderer."""
