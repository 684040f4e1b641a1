"""An optimiser for losses that are smooth and cheap."""

import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from gazeplug.estimate.fused.parameters import Parameters


def descend(
    p: Parameters, loss: Callable[[Parameters], float], names: list[str], steps: int = 25
) -> Parameters:
    """L-BFGS over the logarithms of factors on the named parameters, so that each keeps its sign."""

    def at(logs: np.ndarray) -> Parameters:
        return replace(
            p, **{name: getattr(p, name) * np.exp(log) for name, log in zip(names, logs, strict=True)}
        )

    options = {"eps": 3e-3, "ftol": 1e-5, "maxiter": steps, "maxls": 12}
    bounds = [(-2, 2)] * len(names)
    found = minimize(
        lambda logs: loss(at(logs)), np.zeros(len(names)), method="L-BFGS-B", bounds=bounds, options=options
    )
    values = {name: float(f"{getattr(at(found.x), name):.3g}") for name in names}
    print(f"loss {found.fun:.4f}:", *(f"{name}={value:g}" for name, value in values.items()), file=sys.stderr)
    return replace(p, **values)
