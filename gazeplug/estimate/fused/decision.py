"""Stage 3: which object to name, how strong the evidence for its dwell is, and how strong it must be."""

from gazeplug.estimate.base import chance_of
from gazeplug.estimate.fused.parameters import Parameters


def likeliest(chances: dict[int, float]) -> int | None:
    """Of `chances` and none."""
    best = max(chances, key=chances.__getitem__, default=None)
    return best if chance_of(best, chances) > chance_of(None, chances) else None


def name(chances: dict[int, float], before: int | None, p: Parameters) -> int | None:
    """The answer `before` stands until another is clearly likelier."""
    best = likeliest(chances)
    return best if chance_of(best, chances) > p.hysteresis * chance_of(before, chances) else before


def favoured(chances: dict[int, float], id: int, odds: float) -> dict[int, float]:
    """`chances` after the prior odds of `id` have been multiplied by `odds`."""
    total = 1 + (odds - 1) * chances[id]
    return {each: chance * (odds if each == id else 1) / total for each, chance in chances.items()}


def evidence(chance: float, rivals: float, dwell: float, p: Parameters) -> float:
    """An object's chance, discounted by that of other objects. A short dwell says that errors are cheap."""
    cost = p.rival_cost * min(dwell / p.usual_dwell, 1) ** 2
    return chance / max(1 + (cost - 1) * rivals, chance, 1e-9)


def stricter(certainty: float, follows: float, p: Parameters) -> float:
    """The evidence that a dwell needs if the hook can ask. `follows` is the chance of an answer.

    A wrong press costs `certainty`. Asking pays if the loss that it is expected to prevent exceeds its price.
    """
    prevented = follows * certainty  # for each unit of doubt
    return max(certainty, 1 - p.asking_price / prevented) if prevented else certainty
