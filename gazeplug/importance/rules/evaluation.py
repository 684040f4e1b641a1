"""Evaluates a script's expression tree from the leaves up, each node for all objects at once."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gazeplug.importance.features import Features

Node = tuple[Any, Any, Any]
"""`(function, left, right)` with the places of earlier nodes; or a leaf, `(kind, name or value, None)`."""
_HELD_VALUES = 1 << 23  # which bounds the memory that a long script takes


@np.errstate(all="ignore")  # a division by zero gives a value that compares as it should
def evaluate(nodes: Sequence[Node], outputs: Sequence[int], features: Features) -> NDArray[np.bool_]:
    """The nodes at `outputs`, as (outputs, rows)."""
    found, size, tags = (
        np.empty((len(outputs), len(features)), bool),
        _HELD_VALUES // len(nodes),
        features.names[0],
    )
    for rows in (slice(start, start + size) for start in range(0, len(features), size)):
        values: list[Any] = []
        for kind, left, right in nodes:
            if right is not None:
                value = kind(values[left], values[right])
            elif kind == "tag":
                value = left in tags and np.array([left in each for each in features.kinds]).take(
                    features.kind[rows]
                )
            elif kind == "column":
                value = features.columns[left][rows] if left in features.columns else math.nan
            else:
                value = left
            # A NumPy scalar would force double precision on the column that it meets.
            values.append(value.item() if isinstance(value, np.generic) else value)
        for row, output in enumerate(outputs):
            found[row, rows] = values[output]
    return found
