"""The study of Bernhard et al. 2010 (section 7): record simulated players, then learn and test maps."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from scipy import stats

import gazeplug as gp
from demo_game.engine import Input, Session
from demo_game.experiments.runs import run_all
from demo_game.files import ASSETS
from demo_game.fps.demo import fps_demo
from demo_game.fps.level import load_level
from demo_game.fps.sights import TASTES
from demo_game.options import Options
from demo_game.players import Person

SCRIPTS = ("semantics", "eccentricity", "both")
MODELS: tuple[Literal["table", "choice"], ...] = ("table", "choice")
_KNOW_KINDS = (("semantics", MODELS[0]), ("semantics", MODELS[1]), ("both", MODELS[1]))
_SIZE = (400, 225)  # the hook's id grid for a 16:9 frame is about this fine at any size
_STEP = 1 / 15  # a recording keeps no more frames than this; the eye and the tracker run at their own rates


class Playtest(NamedTuple):
    """One simulated player's game on one level."""

    level: str
    seed: int
    tracker: str
    data: Path | None
    seconds: float
    folder: Path


def record(playtest: Playtest) -> Path:
    """Play and record the game, unless the folder already holds it."""
    level, seed, tracker, data, seconds, folder = playtest
    participant = f"simulated-{seed + 1:02}"
    path = folder / f"{level}-{participant}-{tracker}-{seconds:g}s.gaze"
    if not path.exists():
        draft = path.with_suffix(".part")  # so that a game that was cut short is never taken for a whole one
        draft.unlink(missing_ok=True)
        options = Options(
            seed=seed, tracker=tracker, data=data, method="raw", size=_SIZE, seconds=seconds,
            record=draft, participant=participant,
        )  # fmt: skip
        with Session(fps_demo(load_level(level)), options) as session:
            while not (session.game.over or session.out_of_time):
                session.step(session.time + _STEP, Input())
        if session.recording and session.recording.error:
            raise gp.FileError(str(session.recording.error))
        draft.replace(path)
    return path


def run(
    players: int, tracker: str, data: Path | None, seconds: float, folder: Path, jobs: int
) -> tuple[dict[str, Any], gp.ImportanceMap]:
    """The figures, and the map to ship. Half as many other players play the second level."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise gp.FileError(f"{folder} cannot be made: {error.strerror}. Choose another place.") from error
    levels = ["foundry"] * players + ["archive"] * max(players // 2, 2)
    playtests = [Playtest(level, seed, tracker, data, seconds, folder) for seed, level in enumerate(levels)]
    paths = run_all(record, playtests, "Playing", jobs)
    first, second = paths[:players], paths[players:]
    scripts = {name: gp.Rules.load(ASSETS / "rules" / f"{name}.rules") for name in SCRIPTS}
    maps = {
        (name, model): gp.learn(first, rules, model=model, jobs=jobs)
        for name, rules in scripts.items()
        for model in MODELS
    }

    def recover(name: str, model: Literal["table", "choice"]) -> dict[str, Any]:
        anew = gp.learn(second, scripts[name], model=model, jobs=jobs)
        others = recovery(anew, range(players, len(paths)))["rank_correlation"]
        return {**recovery(maps[name, model], range(players)), "on_second_level": others}

    names = [f"{name}, {model}" for name, model in maps]
    figures = {
        "simulated": True,
        "players": players,
        "other_players": len(second),
        "tracker": tracker,
        "first_level": _named(gp.evaluate(first, list(scripts.values()), model=MODELS, jobs=jobs), names),
        "second_level": _named(gp.evaluate(second, [], maps=list(maps.values()), jobs=jobs), names),
        "tastes": {f"{name}, {model}": recover(name, model) for name, model in _KNOW_KINDS},
    }
    return figures, maps["both", "choice"]


def recovery(learned: gp.ImportanceMap, seeds: Sequence[int]) -> dict[str, Any]:
    """How well a map ranks the kinds of thing as these players' tastes do."""
    weights = {name: factor for names, factor in learned.effects.items() if len(names) == 1 for name in names}
    weights |= {entry.label: entry.importance for entry in learned.entries}
    kinds = [kind for kind in TASTES if kind in weights]
    put_in = [TASTES[kind] * stats.gmean([Person.draw(seed).taste(kind) for seed in seeds]) for kind in kinds]
    return {
        "rank_correlation": stats.spearmanr(put_in, [weights[kind] for kind in kinds]).statistic,
        "put_in": dict(zip(kinds, put_in, strict=True)),
        "learned": {kind: weights[kind] for kind in kinds},
    }


def _named(evaluation: Any, names: list[str]) -> dict[str, Any]:
    """An evaluation's figures, with its maps under our names."""
    figures = evaluation.figures()
    ours = {each["name"]: name for each, name in zip(figures["maps"], names, strict=True)}
    return {
        "maps": {ours[each["name"]]: {**each["phases"], "all": each["overall"]} for each in figures["maps"]},
        "comparisons": [
            {**each, "first": ours[each["first"]], "second": ours[each["second"]]}
            for each in figures["comparisons"]
        ],
    }
