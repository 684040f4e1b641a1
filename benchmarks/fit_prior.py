"""Fits the prior's weights on the `learn` scenes, and scores the shipped ones at each saliency size.

python -m benchmarks.fit_prior --data FOLDER [--fit] [--json]
"""

import argparse
from collections.abc import Callable
from dataclasses import asdict, astuple
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import gazeplug as gp
from benchmarks.gaze_data import SCENE_SIZE, scan_paths, scene_views
from gazeplug.cli.output import print_json, print_table
from gazeplug.estimate.fused.prior import Prior, Weights

Scenes = list[tuple[gp.SceneView, np.ndarray]]


def load(data: Path, split: str, saliency_size: int) -> Scenes:
    """Each scene's view, and its fixations as fractions of the frame."""
    paths = scan_paths(data, split)
    return [
        (view, np.clip(np.concatenate(paths[scene])[:, :2] / SCENE_SIZE, 0, 0.9999))
        for scene, view in scene_views(data, split, saliency_size).items()
    ]


def at(values: np.ndarray, points: np.ndarray) -> np.ndarray:
    columns, rows = (points * values.shape[::-1]).astype(int).T
    return values[rows, columns]


def log_likelihood(scenes: Scenes, weights: Weights) -> float:
    """Nats a fixation, over a flat prior."""
    densities = []
    for view, points in scenes:
        prior = Prior(view, weights)
        body = np.append(0, prior.body)[prior.places(at(view.grid.cells, points))]
        densities.append(at(prior.smooth, points) + body)
    return float(np.log(np.concatenate(densities)).mean())


def nss(scenes: Scenes, map_of: Callable[[gp.SceneView], np.ndarray]) -> float:
    maps = [(map_of(view), points) for view, points in scenes]
    return float(
        np.mean([(at(values, points).mean() - values.mean()) / values.std() for values, points in maps])
    )


def fit(scenes: Scenes) -> Weights:
    def loss(logs: np.ndarray) -> float:
        return -log_likelihood(scenes, Weights(*np.exp(logs).tolist()))

    start = np.log(np.full(len(astuple(Weights())), 0.5))
    found = minimize(loss, start, method="L-BFGS-B", options={"eps": 2e-3, "ftol": 1e-6})
    return Weights(*np.exp(found.x).round(3).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--fit", action="store_true", help="print new weights for gazeplug/estimate/prior.py")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.fit:
        return print_json(asdict(fit(load(options.data, "learn", 64))))
    figures = {}
    for split, size in ((split, size) for split in ("learn", "test") for size in (64, 128, 256)):
        scenes = load(options.data, split, size)
        figures[f"{split}, {size}"] = {
            "saliency_nss": nss(scenes, lambda view: view.saliency),
            "attention_nss": nss(scenes, gp.Pipeline(None).attention),
            "attention_nats": log_likelihood(scenes, Weights()),
        }
    if options.json:
        return print_json(figures)
    rows = ([name, *(f"{value:.2f}" for value in row.values())] for name, row in figures.items())
    return print_table("Real fixations", ["scenes, size", "saliency() NSS", "attention() NSS", "nats"], rows)


if __name__ == "__main__":
    main()
