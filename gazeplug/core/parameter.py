"""Marks each of the model's parameters with how its default was chosen."""

from dataclasses import field


def fitted(value: float) -> float:
    """`python -m benchmarks.fit` wrote this value. Do not edit it."""
    return field(default=value, metadata={"fitted": True})


def by_hand(value: float) -> float:
    """A round value from the literature or from judgement, with the data that is fitted on in view."""
    return field(default=value, metadata={"fitted": False})
