"""Offline work on recordings: fitting, metrics, reports and replays. Needs no GL."""
