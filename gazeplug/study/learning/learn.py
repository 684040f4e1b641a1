"""Learns an importance map from recordings (Bernhard et al. 2010, section 5.2)."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.core.grid import Floats
from gazeplug.importance.content import Entry
from gazeplug.importance.map import ImportanceMap
from gazeplug.importance.measures import PLAYER
from gazeplug.importance.rules import Rules
from gazeplug.importance.terms import TERMS
from gazeplug.study.conditions.statistics import compare_levels
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.learning.models import Choice, Fit, Table
from gazeplug.study.learning.pooled import MAX_PROPERTIES, Pooled
from gazeplug.study.learning.tally import STUDY_ROWS, Model, Recipe, Tally, Visibility, tally
from gazeplug.study.study import Name, Study

MAX_COMBINATIONS = 20_000


def learn(
    recordings: Name | Iterable[Name],
    rules: Rules | Name | None = None,
    *,
    model: Model = "choice",
    visibility: Visibility = "count",
    background: bool = False,
    **options: Any,
) -> ImportanceMap:
    """Learn what draws the eye.

    Args:
        recordings: files, and folders to search for them.
        rules: a script or its file. With none, the properties are the tags and the player's flags.
        model: "choice", or the paper's "table".
        visibility: how the table counts what was visible: each object ("count", Eq. 6), once a frame
            ("frames"), by its part of the frame ("area"), or by its part of the visible objects ("share").
        background: learn the background objects too, as Fig. 7 does. In play they still score 0.
        options: those of `Study`. With `by`, the map has `levels` and `conditions`.
    """
    study = Study(recordings, **options)
    recipe = recipe_for(study, rules, model, visibility)._replace(background=background)
    learner = Learner(list(study.map(tally, itertools.repeat(recipe), "Learning")), recipe)
    learned = learner.map()
    learned = replace(learned, notes=(*learned.notes, *learner.unused(study)))
    return _with_levels(learned, study, recipe) if study.by else learned


def _with_levels(learned: ImportanceMap, study: Study, recipe: Recipe) -> ImportanceMap:
    """Adds a map for each level, and compares the participants' own importances under one common model."""
    tasks = ((recipe, about.level) for about in study.labels())
    levels: dict[str, list[Tally]] = {}
    for each in study.map(_level_tallies, tasks, "Comparing"):
        for level, one in each.items():
            levels.setdefault(level, []).extend([one] if one.combinations else [])
    tallies = [(level, one) for level, own in levels.items() for one in own]
    units = {repr((level, one.participant)): (level, one.participant) for level, one in tallies}
    common = Learner(
        [replace(one, participant=repr((level, one.participant))) for level, one in tallies], recipe
    )
    importances = (
        ("importance", entry.label, {units[unit]: value for unit, value in entry.participants.items()})
        for entry in common.map().entries
    )
    maps = {level: Learner(own, recipe).map() for level, own in sorted(levels.items()) if own}
    return replace(learned, levels=maps, conditions=compare_levels(study.by or "", importances))


def _level_tallies(choices: Choices, task: tuple[Recipe, str | None]) -> dict[str, Tally]:
    return {level: tally(own, task[0]) for level, own in choices.by_level(task[1]).items()}


def recipe_for(study: Study, rules: Rules | Name | None, model: Model, visibility: Visibility) -> Recipe:
    for name, value, kind in (("model", model, Model), ("visibility", visibility, Visibility)):
        if value not in get_args(kind):
            raise InputError(f"{name} is {value!r}; it must be one of {', '.join(get_args(kind))}.")
    if model == "choice" and visibility != "count":
        raise InputError(f"Visibility by {visibility} is a setting of the table. Add --model table.")
    script = rules if rules is None or isinstance(rules, Rules) else Rules.load(rules)
    return Recipe(
        script,
        model,
        visibility,
        crosshair=study.fixations.crosshair is not None,
        rows=STUDY_ROWS // len(study.paths),
    )


class Learner:
    """Makes maps from tallies: of all participants, or of all but one."""

    def __init__(self, tallies: Sequence[Tally], recipe: Recipe) -> None:
        self._recipe, self._pooled = recipe, Pooled(tallies)
        if not (count := len(self._pooled.combinations)):
            raise InputError(
                "No fixation is on an object that counts, so there is nothing to learn. "
                "Check that the game gives the hook its ids, and that the rules do not exclude everything."
            )
        if count > MAX_COMBINATIONS:
            raise InputError(
                f"There are {count} combinations of properties, and a map may have {MAX_COMBINATIONS}. "
                "Select fewer properties in a rule file."
            )
        self._model = Table(self._pooled) if recipe.model == "table" else Choice(self._pooled)

    def map(self) -> ImportanceMap:
        everyone, recipe = self._pooled.participants, self._recipe
        fit, sums = self._model.fit(everyone), self._pooled.sums(everyone)
        own = {participant: self._model.own(fit, participant) for participant in everyone}
        result = self._map(fit, sums, self._model.interval(fit), own)
        plain = [result.weights.log_weight(result.weights.plain(each)) for each in self._pooled.combinations]
        learned = {
            "from": "crosshair" if recipe.crosshair else "gaze",
            "recordings": len(self._pooled.tallies),
            "participants": len(everyone),
            "fixations": int(sums[0].sum()),
            "seconds": round(float(sums[1].sum()), 3),
            **({"visibility": recipe.visibility} if recipe.model == "table" else {}),
        }
        typical = math.exp(np.average(plain, weights=sums[2]))
        return replace(result, typical=typical, learned=learned, notes=self.notes())

    def without(self, participant: str) -> ImportanceMap:
        """The map learned from the others, only for scoring: it has no intervals."""
        others = [other for other in self._pooled.participants if other != participant]
        if not (sums := self._pooled.sums(others)).any():
            raise InputError(
                f"Only {participant} has fixations that count. Evaluation needs two participants."
            )
        return self._map(self._model.fit(others), sums, np.zeros((2, sums.shape[1])), {})

    def notes(self) -> tuple[str, ...]:
        tallies, rules = self._pooled.tallies, self._recipe.rules
        tags = frozenset().union(*(each.tags for each in tallies))
        notes = rules.missing(tags, frozenset().union(*(each.numbers for each in tallies))) if rules else []
        if dropped := self._pooled.dropped:
            notes.append(f"A map holds {MAX_PROPERTIES} properties, so the {dropped} rarest were ignored.")
        return tuple(notes)

    def unused(self, study: Study) -> list[str]:
        """A sentence for each recording that added nothing."""
        pairs = zip(study.paths, self._pooled.tallies, strict=True)
        return [
            f"{path} has no fixation on an object that counts."
            for path, each in pairs
            if not each.combinations
        ]

    def _map(self, fit: Fit, sums: Floats, interval: Floats, own: dict[str, Floats]) -> ImportanceMap:
        weights = np.exp(fit.weights)
        # The prior centres on the average property, which may well lie above the average object.
        unproven = self._without_evidence(sums[1])
        average = sums[1].sum() / sums[2].sum() if self._recipe.model == "table" else 1.0
        weights[unproven] = np.minimum(weights[unproven], average)
        entries = []
        for place in np.argsort(-weights, kind="stable").tolist():
            count, fixated, visible = sums[:, place].tolist()
            low, high = interval[:, place].tolist()
            weight = weights.item(place)
            each = {name: float(values[place]) for name, values in own.items() if values[place] >= 0}
            properties = tuple(sorted(self._pooled.combinations[place]))
            entries.append(
                Entry(properties, weight, min(low, weight), high, int(count), fixated, visible, each)
            )
        effects = {names: math.exp(log) for names, log in fit.effects.items()}
        terms = dict(zip(TERMS, fit.coefficients.tolist(), strict=False))
        return ImportanceMap(self._recipe.model, self._recipe.rules, tuple(entries), effects, terms)

    def _without_evidence(self, fixated: Floats) -> NDArray[np.bool_]:
        """The combinations that drew no fixation, and share no property of an object with one that did."""
        rules, combinations = self._recipe.rules, self._pooled.combinations
        of_place = rules.geometric if rules else frozenset()
        own = [{name for name in each - of_place if not name.startswith(PLAYER)} for each in combinations]
        proven = set().union(*itertools.compress(own, fixated))
        return (fixated == 0) & np.array([proven.isdisjoint(each) for each in own])
