"""The webcam tracker: its errors on real eyes and faces, its chain on a synthetic player, and its speed."""

import argparse
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from gazeplug.calibration.points import sweep
from gazeplug.cli.output import print_json, print_table
from gazeplug.sources.webcam.gaze_model import REGRESSORS
from gazeplug.sources.webcam.models import find_models
from gazeplug.sources.webcam.processor import PictureProcessor
from tests.sources.webcam import fetch_models, portrait, session, sittings

FOLDS = 8
DEFAULT_PARTS = ["eyes", "sittings", "synthetic", "speed"]


def errors(method, eyes, targets, other_eyes, other_targets):
    """Pixels by which a regressor that learnt on `eyes` misses on `other_eyes`. A lone crop has no cues."""
    regressor = REGRESSORS[method].fit(eyes, np.empty((len(eyes), 0)), targets.astype(float))
    return np.hypot(*(regressor.predict(other_eyes, np.empty((len(other_eyes), 0))) - other_targets).T)


def on_test(path):
    data = np.load(path)
    parts = [data[name] for name in ("learn", "learn_target", "test", "test_target")]
    return {method: summary(errors(method, *parts)) for method in REGRESSORS}


def on_left_out_targets(path):
    """The figure to tune by. Targets that nearly coincide leave together."""
    data = np.load(path)
    eyes, targets = data["learn"], data["learn_target"]
    groups = np.unique(np.round(targets / (200, 130)), axis=0, return_inverse=True)[1]
    folds = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS
    outs = [folds == fold for fold in range(FOLDS)]
    return {
        method: summary(
            np.concatenate(
                [errors(method, eyes[~out], targets[~out], eyes[out], targets[out]) for out in outs]
            )
        )
        for method in REGRESSORS
    }


def summary(misses):
    return {"mean px": misses.mean(), "median px": np.median(misses)}


def on_sittings(path):
    """Mean absolute errors per axis, beside the accuracy that the source states."""
    return {
        f"person {person}, {name}": sittings.score(path, person, pairs)
        for (person, name), pairs in sittings.CASES.items()
    }


def synthetic(models, folder):
    processor, path = session.training(models, folder, portrait.RATE)
    fitted = {method: session.fit(processor, path, method)["fitted"] for method in REGRESSORS}
    return {
        name: {
            f"{method} {axis}°": error
            for method, model in fitted.items()
            for axis, error in zip("xy", session.trial(models, folder, model, head)[0], strict=True)
        }
        for name, head in session.POSES.items()
    }


def speed(models, folder):
    """From a decoded 640×480 picture to gaze, on one thread."""
    processor, path = session.training(models, folder, portrait.RATE)
    began = time.perf_counter()
    model = session.fit(processor, path)["fitted"]
    fitting = (time.perf_counter() - began) * 1000
    playing = [portrait.picture(sweep(n / 150), session.turning(n / 150), seed=n) for n in range(150)]
    figures = {}
    for name, pictures in (("a face", playing), ("nobody in view", [portrait.empty_room()] * 150)):
        processor, spent = PictureProcessor(models), []
        processor.handle({"model": model})
        for number, picture in enumerate(pictures * 2):
            began = time.perf_counter()
            processor.process(number / portrait.RATE, picture)
            spent.append((time.perf_counter() - began) * 1000)
        figures[name] = {"median ms": np.median(spent), "95th percentile ms": np.percentile(spent, 95)}
    return figures | {"one fit": dict.fromkeys(figures["a face"], fitting)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(DEFAULT_PARTS)}; or validate")
    parser.add_argument("--data", type=Path, help="the folder that holds eyes.npz and sittings.npz")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    on_data = {
        "eyes": (on_test, "eyes.npz"),
        "validate": (on_left_out_targets, "eyes.npz"),
        "sittings": (on_sittings, "sittings.npz"),
    }
    on_video = {"synthetic": synthetic, "speed": speed}
    figures = {}
    for part in options.parts or DEFAULT_PARTS:
        if part in on_video:
            with tempfile.TemporaryDirectory() as folder:
                figures[part] = on_video[part](find_models(str(fetch_models.FOLDER), print), Path(folder))
        elif part in on_data and options.data:
            measure, file = on_data[part]
            figures[part] = measure(options.data / file)
        else:
            parser.error(f"{part} needs --data" if part in on_data else f"there is no part {part!r}")
    if options.json:
        print_json(figures)
        return
    for part, rows in figures.items():
        cells = [[name, *(f"{value:.2f}" for value in row.values())] for name, row in rows.items()]
        print_table(part, ["", *next(iter(rows.values()))], cells)


if __name__ == "__main__":
    main()
