"""Reduces one recording to what a model needs: Eq. 5 and 6, and a bounded sample of its choices."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.importance.combinations import Combination, Grouping
from gazeplug.importance.measures import PLAYER
from gazeplug.importance.rules import Rules
from gazeplug.importance.terms import TERMS, terms
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.learning.logit import Block

Model = Literal["choice", "table"]
Visibility = Literal["count", "frames", "area", "share"]

STUDY_ROWS = 400_000
"""How many passed-over objects the choice model keeps for a whole study, so that its memory is bounded."""


class Recipe(NamedTuple):
    """What to learn. `rows` is each recording's share of `STUDY_ROWS`."""

    rules: Rules | None = None
    model: Model = "choice"
    visibility: Visibility = "count"
    background: bool = False
    crosshair: bool = False
    rows: int = STUDY_ROWS


@dataclass(frozen=True, eq=False)
class Tally:
    """One recording's sums.

    Attributes:
        sums: for each of `combinations`, as (3, n): fixations, Eq. 5 and Eq. 6.
        squares: the sum of the fixations' squared durations.
        sample: the choice model's data, whose `combination` is a place in `combinations`.
        tags, numbers: the names that occur in it.
        graded: the player's properties that are neither 0 nor 1 at some time, and so are no flags.
    """

    participant: str
    combinations: list[Combination]
    sums: Floats
    squares: float
    sample: Block | None
    tags: frozenset[str]
    numbers: frozenset[str]
    graded: frozenset[str]


def tally(choices: Choices, recipe: Recipe) -> Tally:
    features, firsts = choices.features, choices.features.starts[choices.frame]
    player = {name: column[firsts] for name, column in features.columns.items() if name.startswith(PLAYER)}
    graded = frozenset(name for name, values in player.items() if ((values != 1) & (abs(values) > 0)).any())
    grouping = Grouping(features, recipe.rules, sorted(player.keys() - graded), recipe.background)
    choices = choices.where(grouping.counted[choices.row])  # section 5.3

    frame_seconds = np.bincount(choices.frame, choices.seconds, len(features.starts) - 1)
    frames = features.frames()
    rows = (grouping.counted & (frame_seconds > 0)[frames]).nonzero()[0]
    frames = frames[rows]
    combinations, places = grouping.distinct(rows)
    combination = np.full(len(features), -1)
    combination[rows] = places

    seconds = frame_seconds[frames].astype(float, copy=False)
    if recipe.visibility == "area":
        seconds *= features.columns["pixelCoverage"][rows]
    elif recipe.visibility != "count":
        groups = frames if recipe.visibility == "share" else frames * len(combinations) + places
        _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        seconds /= sizes[group]
    _, first, count = np.unique(choices.fixation, return_index=True, return_counts=True)
    middle, duration = first + count // 2, np.add.reduceat(choices.seconds, first)
    fixated = combination[choices.row]
    parts = ((fixated[middle], None), (fixated, choices.seconds), (places, seconds))
    return Tally(
        choices.participant,
        combinations,
        np.array([np.bincount(which, weight, len(combinations)) for which, weight in parts], float),
        float(duration @ duration),
        _sample(choices, middle, duration, combination, recipe) if recipe.model == "choice" else None,
        *features.names,
        frozenset() if recipe.rules else graded,
    )


def _sample(
    choices: Choices, middle: Indices, duration: Floats, combination: Indices, recipe: Recipe
) -> Block | None:
    """Each fixation's middle frame, with the chosen object and its alternatives.

    Past the recipe's `rows`, each alternative is kept by the same chance. That leaves the estimate consistent
    (McFadden 1978, the uniform conditioning property).
    """
    features, frames = choices.features, choices.frame[middle]
    rows, starts = features.rows(frames)
    group = np.arange(len(frames)).repeat(np.diff(starts))
    winner = rows == choices.row[middle][group]
    alternative = (combination[rows] >= 0) & ~winner
    if (alternatives := alternative.sum()) > recipe.rows:
        alternative &= np.random.default_rng(len(rows)).random(len(rows)) < recipe.rows / alternatives
    kept = alternative | (winner & (np.bincount(group[alternative], minlength=len(frames)) > 0)[group])
    if not kept.any():
        return None
    rows, group = rows[kept], group[kept]
    values = terms(features.columns, rows).astype(float)
    if recipe.crosshair:  # it is always in one place, which would explain every choice
        values[TERMS.index("eccentricity")] = 0
    starts = np.append(np.unique(group, return_index=True)[1], len(rows))
    return Block(starts, combination[rows], values, winner[kept] * duration[group])
