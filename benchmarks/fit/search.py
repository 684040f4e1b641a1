"""Two optimisers for losses that are cheap."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from gazeplug.estimate.fused.parameters import Parameters

Loss = Callable[[Parameters], float]


def descend(p: Parameters, loss: Loss, positive: str, signed: str = "", steps: int = 25) -> Parameters:
    """L-BFGS over the named parameters; over their logarithms for the `positive` ones."""
    names, count = positive.split() + signed.split(), len(positive.split())

    def at(values: np.ndarray) -> Parameters:
        return replace(
            p, **dict(zip(names, [*np.exp(values[:count]).tolist(), *values[count:].tolist()], strict=True))
        )

    start = np.array([getattr(p, name) for name in names], float)
    start[:count] = np.log(start[:count])
    options = {"eps": 3e-3, "ftol": 1e-5, "maxiter": steps, "maxls": 12}
    bounds = [(-6, 6)] * count + [(-60, 60)] * (len(names) - count)
    found = minimize(
        lambda values: loss(at(values)), start, method="L-BFGS-B", bounds=bounds, options=options
    )
    return _reported(at(found.x), names, found.fun)


def climb(p: Parameters, loss: Loss, choices: dict[str, Sequence[float]], least: float = 0.003) -> Parameters:
    """Coordinate descent over rising `choices`, for losses that are slow or have no gradient.

    A step must gain `least`, so that the parameters do not follow the noise of a few runs.
    """
    best = loss(p)
    for name, values in choices.items():
        start = int(np.abs(np.subtract(values, getattr(p, name))).argmin())
        for way in (values[start + 1 :], values[:start][::-1]):
            before = p
            for value in way:
                if (tried := loss(trial := replace(p, **{name: value}))) > best - least:
                    break
                p, best = trial, tried
            if p is not before:
                break
    return _reported(p, list(choices), best)


def _reported(p: Parameters, names: list[str], loss: float) -> Parameters:
    values = {name: float(f"{getattr(p, name):.3g}") for name in names}
    print(
        f"loss {loss:.4f}:",
        *(f"{name}={value:g}" for name, value in values.items()),
        file=sys.stderr,
        flush=True,
    )
    return replace(p, **values)
