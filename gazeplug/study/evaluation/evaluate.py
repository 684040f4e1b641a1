"""Scores maps on participants that they were not learned from (Bernhard et al. 2010, section 7.3)."""

import itertools
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from gazeplug.core.errors import InputError
from gazeplug.importance.features import Names
from gazeplug.importance.map import ImportanceMap
from gazeplug.importance.rules import Rules
from gazeplug.study.evaluation.metrics import Score, score
from gazeplug.study.evaluation.results import Evaluation
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.learning.learn import Learner, recipe_for
from gazeplug.study.learning.tally import Model, Recipe, Tally, Visibility, tally
from gazeplug.study.study import Name, Study

Script = Rules | Name | None


def evaluate(
    recordings: Name | Iterable[Name],
    rules: Script | Sequence[Script] = None,
    *,
    model: Model | Sequence[Model] = "choice",
    visibility: Visibility = "count",
    maps: Sequence[ImportanceMap | Name] = (),
    **options: Any,
) -> Evaluation:
    """Leave each participant out in turn: learn from the others, and score the map on them.

    Args:
        rules: a script, or several to compare. `None` stands for tags alone, and `[]` learns nothing.
        model: a model, or several to compare.
        maps: finished maps, or their files, which are scored as they are.

    The other arguments are those of `learn`.
    """
    study = Study(recordings, **options)
    models = list(dict.fromkeys([model] if isinstance(model, str) else model))
    recipes = [
        recipe_for(study, script, each, "count" if each == "choice" and "table" in models else visibility)
        for script in ([rules] if isinstance(rules, Rules | str | os.PathLike | None) else rules)
        for each in models
    ]
    finished = [each if isinstance(each, ImportanceMap) else ImportanceMap.load(each) for each in maps]
    names = [f"{recipe.rules.name if recipe.rules else 'tags'}, {recipe.model}" for recipe in recipes]
    names += ["map" if isinstance(each, ImportanceMap) else Path(each).name for each in maps]
    if not names:
        raise InputError("There is nothing to evaluate. Give rules, None for tags alone, or maps.")

    tallies = list(study.map(_tallies, itertools.repeat(recipes), "Learning")) if recipes else []
    if len(everyone := {each[0].participant for each in tallies}) == 1:
        raise InputError(
            f"All recordings are of {everyone.pop()!r}, and evaluation leaves one participant "
            "out. Add another participant's, or score a finished map with --map."
        )
    learners = [Learner([each[place] for each in tallies], recipe) for place, recipe in enumerate(recipes)]

    @lru_cache(maxsize=1)
    def held_out(participant: str) -> list[ImportanceMap]:
        return [learner.without(participant) for learner in learners] + finished

    tasks = (held_out(each[0].participant) for each in tallies) if tallies else itertools.repeat(finished)
    scores: list[dict[tuple[str, str], Score]] = [defaultdict(Score) for _ in names]
    levels: list[dict[tuple[str, str], Score]] = [defaultdict(Score) for _ in names]
    tags, numbers = set[str](), set[str]()
    scored = study.map(_scores, tasks, "Scoring")
    for (participant, results, (own_tags, own_numbers)), about in zip(scored, study.labels(), strict=True):
        tags, numbers = tags | own_tags, numbers | own_numbers
        for by_phase, by_level, phases in zip(scores, levels, results, strict=True):
            for phase, result in phases.items():
                by_phase[participant, phase] += result
                if level := phase if about.level is None else about.level:
                    by_level[level, participant] += result
    notes = [note for learner in learners for note in (*learner.notes(), *learner.unused(study))]
    for name, each in zip(names[len(recipes) :], finished, strict=True):
        notes += (f"{name}: {note}" for note in each.missing(tags, numbers))
    names = _distinct(names)
    return Evaluation(
        scores=dict(zip(names, map(dict, scores), strict=True)),
        notes=tuple(dict.fromkeys(notes)),
        by=study.by,
        levels=dict(zip(names, map(dict, levels), strict=True)),
        learned=frozenset(names[: len(recipes)]),
    )


def _tallies(choices: Choices, recipes: list[Recipe]) -> list[Tally]:
    return [tally(choices, recipe) for recipe in recipes]


def _scores(choices: Choices, maps: list[ImportanceMap]) -> tuple[str, list[dict[str, Score]], Names]:
    features = choices.features
    return choices.participant, [score(choices, each.rate(features)) for each in maps], features.names


def _distinct(names: list[str]) -> list[str]:
    """Files in two folders may share a name."""
    return [f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]
