"""An evaluation's figures, per participant and phase, with their tests."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gazeplug.study.conditions.statistics import cautions, compare_levels, t_test
from gazeplug.study.evaluation.metrics import BINS, Score, kl_distance


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`scores` holds, under each map's name, a score for each participant and phase.

    With `by`, `levels` holds one for each level of that condition and participant. `learned` names the maps
    that were learned with each participant left out in turn.
    """

    scores: Mapping[str, Mapping[tuple[str, str], Score]]
    notes: tuple[str, ...] = ()
    by: str | None = None
    levels: Mapping[str, Mapping[tuple[str, str], Score]] = field(default_factory=dict)
    learned: frozenset[str] = frozenset()

    def figures(self) -> dict[str, Any]:
        """Everything as plain values; docs/reference.md gives the shape. NaN is undefined."""
        keys = [key for scores in self.scores.values() for key in scores]
        phases = list(dict.fromkeys(phase for _, phase in keys))
        phases = [] if phases == [""] else phases
        maps = [
            {
                "name": name,
                "overall": _summary(self._of(name, None), name in self.learned),
                "phases": {phase: _summary(self._of(name, phase), name in self.learned) for phase in phases},
            }
            for name in self.scores
        ]
        pairs = itertools.combinations(self.scores, 2)
        comparisons = [self._compared(*pair, phase) for pair in pairs for phase in (None, *phases)]
        notes = list(self.notes)
        if len({sum(score.fixations for score in each.values()) for each in self.scores.values()}) > 1:
            notes.append(
                "These maps exclude different objects, so their NIFs are not over the same fixations."
            )
        participants = sorted({participant for participant, _ in keys})
        nifs = (
            ("nif", name, {unit: it.nif for unit, it in own.items()}) for name, own in self.levels.items()
        )
        return {
            "participants": participants,
            "phases": phases,
            "notes": notes,
            "cautions": cautions(len(participants)),
            "maps": maps,
            "comparisons": comparisons,
            "conditions": compare_levels(self.by, nifs) if self.by else None,
        }

    def _of(self, name: str, phase: str | None) -> dict[str, Score]:
        """Each participant's score in one phase, or in all."""
        sums: dict[str, Score] = {}
        for participant, its_phase in sorted(self.scores[name]):
            if phase in (None, its_phase):
                sums[participant] = sums.get(participant, Score()) + self.scores[name][participant, its_phase]
        return sums

    def _compared(self, first: str, second: str, phase: str | None) -> dict[str, Any]:
        ours, theirs = self._of(first, phase), self._of(second, phase)
        gaps = [score.nif - theirs.get(participant, Score()).nif for participant, score in ours.items()]
        gaps = [gap for gap in gaps if not math.isnan(gap)]
        difference = sum(gaps) / len(gaps) if gaps else math.nan
        return {
            "first": first,
            "second": second,
            "phase": phase,
            "difference": difference,
            **t_test(gaps, left_out=not self.learned.isdisjoint((first, second)))._asdict(),
        }


def _summary(scores: Mapping[str, Score], left_out: bool) -> dict[str, Any]:
    whole = sum(scores.values(), Score())
    # Each participant's histograms weigh the same, as in the paper's Table II.
    histograms = [score.histograms for score in scores.values()] or [np.full((3, BINS), np.nan)]
    fixated, objects, pixels = np.mean(histograms, axis=0)
    nifs = [score.nif for score in scores.values() if score.fixations]
    chance = {"objects": objects, "pixels": pixels}
    return {
        **_nif(whole),
        "chance": t_test(nifs, left_out=left_out)._asdict(),
        "participants": {participant: _nif(score) for participant, score in scores.items()},
        "histograms": {"fixated": fixated.tolist(), **{name: each.tolist() for name, each in chance.items()}},
        "ratios": {
            name: (fixated / np.where(each > 0, each, np.nan)).tolist() for name, each in chance.items()
        },
        "kl": {
            name: kl_distance(each, fixated, whole.binned) if scores else math.nan
            for name, each in chance.items()
        },
    }


def _nif(score: Score) -> dict[str, float]:
    return {"nif": score.nif, "spread": score.spread, "fixations": score.fixations}
