"""What an importance map, learned on one stretch of Space Fortress, adds to `fused` on the other.

python -m benchmarks.accuracy.fortress_map --data FOLDER
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import gazeplug as gp
from benchmarks.accuracy import real
from benchmarks.accuracy.measure import parameters_for, print_figures
from benchmarks.accuracy.runs import Run, with_views
from benchmarks.accuracy.scoring import Answers, figures, replay
from gazeplug.recording.recorder import Recorder

_TAGS = ("ship", "fortress", "mine", "bonus", *["score"] * 8)


def tagged(run: Run, known: dict) -> Run:
    objects = gp.Objects()
    for id, tag in enumerate(_TAGS, 1):
        objects.add(id, [tag])
    run, table = with_views(run, known), objects.table()
    return replace(run, views=[view and replace(view, objects=table) for view in run.views])


def learned(run: Run, path: Path) -> gp.ImportanceMap:
    """From a recording of the run's true gaze, which is a lab tracker's."""
    with Recorder(path, tracker=gp.Tracker("lab", (0.5, 0.5))) as recorder:
        for time, (x, y), view in zip(run.time.tolist(), run.true.tolist(), run.views, strict=True):
            recorder.add(gp.Focus(time), run.views[0].layout, [gp.Sample(time, x, y)], [view] if view else [])
    return gp.learn([path])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data, known, maps = parser.parse_args().data, {}, {}
    for tracker in real.ACCURACY:
        runs = [tagged(run, known) for run in real.game(data, "fortress", tracker)]
        with tempfile.TemporaryDirectory() as folder:
            for run in runs:
                if run.person % 2 not in maps:
                    maps[run.person % 2] = learned(run, Path(folder, f"{run.person}.gaze"))
        found = {}
        for name, of_stretch in (("no map", {}), ("the other stretch's map", maps)):
            answers = []
            for run in runs:
                importance, p = of_stretch.get(1 - run.person % 2), parameters_for("fortress", run)
                answers.append(
                    Answers.of(replay(run, gp.Pipeline(run.tracker, importance=importance, parameters=p)))
                )
            found[name] = figures(runs, answers)
        print_figures(f"fortress {tracker}", found)


if __name__ == "__main__":
    main()
