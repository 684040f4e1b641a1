"""Lines up the tallies of many recordings, and chooses the effects that a model of them has."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.importance.combinations import Combination
from gazeplug.importance.measures import PLAYER
from gazeplug.study.learning.logit import Block
from gazeplug.study.learning.tally import Tally

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_PROPERTIES = 500
MAX_PAIRS = 200
MAX_OWN = 300

# Prior standard deviations of a log weight. A property alone may matter much, and the player's task may
# change that. What an object's properties add together needs more evidence, as few objects show it.
_ALONE, _WITH_PLAYER, _TOGETHER = 1.0, 0.7, 0.15


class Pooled:
    """Tallies over one list of `combinations`.

    Attributes:
        effects: single properties, then pairs of them; only the most often visible.
        dropped: how many properties were too many, and too rare, to keep.
    """

    def __init__(self, tallies: Sequence[Tally]) -> None:
        self.tallies = tallies
        seen: Counter[str] = Counter()
        for tally in tallies:
            for combination, visible in zip(tally.combinations, tally.sums[2].tolist(), strict=True):
                seen.update(dict.fromkeys(combination, visible))
        graded = frozenset().union(*(tally.graded for tally in tallies))
        ranked = sorted(seen.keys() - graded, key=lambda name: (-seen[name], name))
        names, self.dropped = sorted(ranked[:MAX_PROPERTIES]), len(ranked[MAX_PROPERTIES:])
        kept = frozenset(names)
        self.combinations = sorted(
            {each & kept for tally in tallies for each in tally.combinations}, key=sorted
        )
        place = {combination: place for place, combination in enumerate(self.combinations)}
        self._places = [
            np.array([place[each & kept] for each in tally.combinations], int) for tally in tallies
        ]
        self._blocks = [
            tally.sample and tally.sample._replace(combination=places[tally.sample.combination])
            for tally, places in zip(tallies, self._places, strict=True)
        ]
        self.participants = sorted({tally.participant for tally in tallies})
        self.effects, self._design = self._effects(names)

    def sums(self, participants: Sequence[str]) -> Floats:
        """Fixations, Eq. 5 and Eq. 6 as (3, combinations)."""
        sums, chosen = np.zeros((len(self.combinations), 3)), set(participants)
        for tally, places in zip(self.tallies, self._places, strict=True):
            if tally.participant in chosen:
                np.add.at(sums, places, tally.sums.T)
        return sums.T

    def blocks(self, participants: Sequence[str]) -> list[Block]:
        chosen = set(participants)
        pairs = zip(self.tallies, self._blocks, strict=True)
        return [block for tally, block in pairs if block and tally.participant in chosen]

    def unit(self, participants: Sequence[str]) -> float:
        """The seconds that count as one observation: Kish's effective sample size, for unequal fixations."""
        chosen = [tally for tally in self.tallies if tally.participant in set(participants)]
        seconds = sum(tally.sums[1].sum() for tally in chosen)
        return sum(tally.squares for tally in chosen) / seconds if seconds else 1.0

    def design(self, own: bool) -> tuple["csr_array", Floats]:
        """Which effects each combination has, and their prior precisions.

        With `own`, the commonest combinations also have an effect of their own, after the `effects`.
        """
        from scipy.sparse import eye_array, hstack

        ranked = np.argsort(-self.sums(self.participants)[2], kind="stable")[: MAX_OWN if own else 0]
        # A pair or a single property is its own effect already.
        commonest = [place for place in ranked if self.combinations[place] not in self.effects]
        design = hstack([self._design, eye_array(len(self.combinations), format="csc")[:, commonest]], "csr")
        spread = [*map(_spread, self.effects)]
        return design, np.array(spread + [_TOGETHER] * len(commonest)) ** -2

    def _effects(self, names: list[str]) -> tuple[list[Combination], "csr_array"]:
        from scipy.sparse import csr_array, hstack

        column = {name: column for column, name in enumerate(names)}
        columns = np.array([column[name] for each in self.combinations for name in sorted(each)], int)
        starts = np.cumsum([0, *map(len, self.combinations)])
        has = csr_array(
            (np.ones(len(columns)), columns, starts), (len(self.combinations), len(names))
        ).tocsc()
        together = np.triu((has.T @ has.multiply(self.sums(self.participants)[2][:, None])).toarray(), 1)
        commonest = np.argsort(-together, axis=None, kind="stable")[
            : min(MAX_PAIRS, np.count_nonzero(together))
        ]
        first, second = np.divmod(np.sort(commonest), max(len(names), 1))
        pairs = [frozenset([names[a], names[b]]) for a, b in zip(first, second, strict=True)]
        design = hstack([has, has[:, first].multiply(has[:, second])], "csr")
        return [*(frozenset([name]) for name in names), *pairs], design


def _spread(effect: Combination) -> float:
    if len(effect) == 1:
        return _ALONE
    return _WITH_PLAYER if any(name.startswith(PLAYER) for name in effect) else _TOGETHER
