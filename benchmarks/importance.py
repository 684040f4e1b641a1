"""How well learned maps predict real people's fixations, on the `scenes` and `tasks` sets.

python -m benchmarks.importance --data FOLDER [--json] [--save MAP]
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np

import gazeplug as gp
from gazeplug.cli.output import print_json, print_table
from gazeplug.importance.features import Features
from gazeplug.study.evaluation.metrics import Score, score
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.learning.learn import Learner
from gazeplug.study.learning.tally import Model, Recipe, tally

TASK_SCREEN = (1280, 1024)
# The paper's five rings of eccentricity.
RINGS = (0.05, 0.15, 0.3, 0.7)


def register(objects: gp.Objects, data: Path, scene: str | int) -> None:
    """Tell a hook's `objects` one scene's tags. Scenes reuse ids, so call it at each cut."""
    for id, tags in _tags(data)[str(scene)].items():
        objects.add(id, tags)


def scenes_map(data: Path) -> gp.ImportanceMap:
    """The default model, from the tags alone and the `learn` scenes alone."""
    return _learned(scene_choices(data, "learn"), Recipe())


@cache
def scene_choices(data: Path, split: str) -> Choices:
    """The hook's view of each scene, and the id under each fixation."""
    fixations = defaultdict(list)
    for row in _read(data / "scenes/fixations.csv"):
        if row["split"] == split:
            fixations[row["scene"]].append(row)
    views, picks = [], []
    with gp.GazeHook(None, screen=gp.Screen(px_per_degree=24), method="raw", blocking=True) as hook:
        for frame, (scene, rows) in enumerate(fixations.items()):
            ids = cv2.imread(str(data / f"scenes/{scene}.ids.png"), cv2.IMREAD_UNCHANGED)
            register(hook.objects, data, scene)
            hook.reset()
            hook.update(cv2.imread(str(data / f"scenes/{scene}.jpg"))[..., ::-1], ids, time=frame)
            views.append(Features.of(hook.view))
            picks.extend(_picks(frame, ids, rows))
    return _choices(split, Features.concatenate(views), picks)


def scenes(data: Path) -> dict:
    learn, test = scene_choices(data, "learn"), scene_choices(data, "test")
    tags = sorted(frozenset().union(*learn.features.kinds))
    windows = [f"bw_X > -{edge} and bw_x < {edge} and bw_Y > -{edge} and bw_y < {edge}" for edge in RINGS]
    rings = [f"if {inside} then Within{place}" for place, inside in enumerate(windows)]
    selected = [*(f'"{tag}"' for tag in tags), *(f"Within{place}" for place in range(len(RINGS)))]
    rules = gp.Rules.parse("\n".join(["begin Rules", *rings, "end begin Selection", *selected, "end"]))
    maps = {
        "table, tags": _learned(learn, Recipe(model="table")),
        "table, tags and eccentricity": _learned(learn, Recipe(rules, "table")),
        "choice, tags and eccentricity": _learned(learn, Recipe(rules)),
        "choice, tags": scenes_map(data),
    }
    importances = {name: each.rate(test.features) for name, each in maps.items()}
    seconds = np.bincount(test.row, test.seconds, len(test.features))
    importances["the test fixations themselves"] = (seconds + 1e-9) / (seconds.max() + 1e-9)
    return {name: _figures(score(test, importance)[""]) for name, importance in importances.items()}


def task_choices(data: Path) -> list[Choices]:
    """Each observer's choices. The pictures are not public, so the frames are blank, with boxes for ids."""
    boxes, fixations = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for row in _read(data / "tasks/objects.csv"):
        boxes[row["picture"]].append(row)
    for row in _read(data / "tasks/fixations.csv"):
        fixations[row["observer"]][row["picture"], row["task"]].append(row)
    blank, views, buffers = np.zeros((*TASK_SCREEN[::-1], 3), np.uint8), {}, {}
    with gp.GazeHook(None, screen=gp.Screen(px_per_degree=44.7), method="raw", blocking=True) as hook:
        for picture, task in sorted({key for each in fixations.values() for key in each}):
            buffers[picture] = _item_buffer(boxes[picture], hook.objects)
            hook.update(blank, buffers[picture], player={task: True})
            views[picture, task] = Features.of(hook.view)
    return [
        _choices(
            observer,
            Features.concatenate(views[key] for key in seen),
            [pick for frame, key in enumerate(seen) for pick in _picks(frame, buffers[key[0]], seen[key])],
        )
        for observer, seen in fixations.items()
    ]


def tasks(data: Path) -> dict:
    observers = task_choices(data)
    figures = {}
    models: tuple[Model, ...] = ("table", "choice")
    for model in models:
        recipe = Recipe(model=model)
        learner = Learner([tally(each, recipe) for each in observers], recipe)
        held_out = (score(each, learner.without(each.participant).rate(each.features)) for each in observers)
        figures[model] = {
            **_figures(sum((each[""] for each in held_out), Score())),
            "entries": {
                entry.label: {"importance": entry.importance, "interval": [entry.low, entry.high]}
                for entry in sorted(learner.map().entries, key=lambda entry: entry.label)
            },
        }
    return figures


def _item_buffer(boxes: list[dict[str, str]], objects: gp.Objects) -> np.ndarray:
    """Where boxes overlap, the smaller is in front."""
    ids = np.zeros(TASK_SCREEN[::-1], np.uint8)
    for id, box in enumerate(sorted(boxes, key=lambda box: -float(box["width"]) * float(box["height"])), 1):
        x, y, width, height = (round(float(box[key])) for key in ("x", "y", "width", "height"))
        ids[max(y, 0) : y + height, max(x, 0) : x + width] = id
        objects.add(id, box["tags"].split())
    return ids


def _picks(frame: int, ids: np.ndarray, rows: Iterable[dict[str, str]]) -> Iterator[tuple[int, int, float]]:
    for row in rows:
        x, y = float(row["x"]), float(row["y"])
        if 0 <= x < ids.shape[1] and 0 <= y < ids.shape[0]:
            yield frame, int(ids[int(y), int(x)]), float(row["duration_ms"]) / 1000


def _choices(participant: str, features: Features, picks: list[tuple[int, int, float]]) -> Choices:
    frame, ids, seconds = map(np.array, zip(*picks, strict=True))
    row = features.find(frame, ids)
    return Choices(participant, ("",), features, np.arange(len(row)), row * 0, frame, row, seconds).where(
        row >= 0
    )


def _learned(choices: Choices, recipe: Recipe) -> gp.ImportanceMap:
    return Learner([tally(choices, recipe)], recipe).map()


def _figures(result: Score) -> dict:
    return {"nif": result.nif, "spread": result.spread, "fixations": result.fixations}


@cache
def _tags(data: Path) -> dict[str, dict[int, list[str]]]:
    tags: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for row in _read(data / "scenes/objects.csv"):
        tags[row["scene"]][int(row["id"])] = row["tags"].split()
    return tags


def _read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--save", type=Path, metavar="MAP", help="also write the scenes' default map")
    arguments = parser.parse_args()
    if arguments.save:
        scenes_map(arguments.data).save(arguments.save)
    figures = {"scenes": scenes(arguments.data), "tasks": tasks(arguments.data)}
    if arguments.json:
        return print_json(figures)
    for title, results in figures.items():
        rows = (
            (name, f"{each['nif']:.3f} ± {each['spread']:.2f}", each["fixations"])
            for name, each in results.items()
        )
        print_table(title, ("Map", "NIF", "Fixations"), rows)
    table, choice = (each["entries"] for each in figures["tasks"].values())
    shown = "{importance:.3g} ({interval[0]:.3g} to {interval[1]:.3g})".format_map
    rows = ((label, shown(table[label]), shown(choice[label])) for label in table)
    return print_table("tasks: importance", ("Properties", "Table", "Choice"), rows)


if __name__ == "__main__":
    main()
