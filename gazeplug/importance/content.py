"""The data of an importance map, which `stored` reads and writes and `map` applies."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from gazeplug.importance.combinations import Combination

if TYPE_CHECKING:
    from gazeplug.importance.rules import Rules


@dataclass(frozen=True)
class Entry:
    """What was learned for one combination of true properties.

    Attributes:
        importance: the table's Eq. 4, drawn towards similar entries where fixations are few; or the
            choice model's odds against an average object of the same size, saliency and place.
        low, high: the 95% interval of `importance`.
        fixations: how many fixations fell on such objects.
        fixated_s: Eq. 5, in seconds.
        visible_s: Eq. 6, in seconds times the chosen count of visibility.
        participants: each participant's own figure. It is not saved, since maps ship with games.
    """

    properties: tuple[str, ...]
    importance: float
    low: float
    high: float
    fixations: int
    fixated_s: float
    visible_s: float
    participants: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)

    @property
    def ratio(self) -> float:
        """Eq. 4 as the paper has it."""
        return self.fixated_s / self.visible_s if self.visible_s else 0.0

    @property
    def never_fixated(self) -> bool:
        """Whether it was on offer and drew no fixation. Its `importance` is then a guess, and no finding."""
        return self.visible_s > 0 and self.fixated_s == 0

    @property
    def label(self) -> str:
        return " & ".join(self.properties) or "(none)"


@dataclass(frozen=True, eq=False, repr=False)
class MapContent:
    """What a map holds.

    An object's weight is that of its combination of properties, times `exp(coefficient × term)` for
    each of `terms`.

    Attributes:
        model: "table", "choice" or "hand".
        rules: what turns raw properties into combinations; with none, they are tags and player flags.
        entries: the combinations seen in learning, most important first.
        effects: factors whose product is the weight of any other combination.
        terms: the coefficients of size, saliency and place.
        typical: the weight of an average object.
        learned: how the map was made, for people to read.
        notes: what learning found amiss, such as names that occur in no recording.
        levels, conditions: if it was learned `by` a condition, a map for each level and their comparison.
            These three are not saved.
    """

    model: str
    rules: "Rules | None" = None
    entries: tuple[Entry, ...] = ()
    effects: Mapping[Combination, float] = field(default_factory=dict)
    terms: Mapping[str, float] = field(default_factory=dict)
    typical: float = 1.0
    learned: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    levels: Mapping[str, Self] = field(default_factory=dict)
    conditions: Mapping[str, Any] | None = None
