"""Small tables of objects and choices, written out by hand."""

import numpy as np

import gazeplug as gp
from gazeplug.importance.features import Features
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.learning.learn import Learner
from gazeplug.study.learning.tally import Recipe, tally

SIZE = (800, 600)
BOX = (100, 100, 140, 130)


def script(rules="", selection="A"):
    return gp.Rules.parse(f"begin Rules\n{rules}\nend\nbegin Selection\n{selection}\nend")


def frame(*things, player=None, **measured):
    """Each thing is its tags, as in "enemy boss", or a dict of `tags`, `box`, `background` and properties."""
    objects, boxes = gp.Objects(), []
    for id, thing in enumerate(things, 1):
        thing = {"tags": thing} if isinstance(thing, str) else dict(thing)
        boxes.append(thing.pop("box", BOX))
        objects.add(id, thing.pop("tags", "").split(), thing.pop("background", False), thing)
    return Features.of_boxes(objects, range(1, len(things) + 1), boxes, SIZE, player, **measured)


def choices(frames, fixations, participant="p"):
    """Each fixation is a list of (frame, the fixated object's place in it, seconds)."""
    features = Features.concatenate(frames)
    flat = [(number, *moment) for number, moments in enumerate(fixations) for moment in moments]
    fixation, at, place, seconds = map(np.array, zip(*flat, strict=True))
    return Choices(
        participant, ("",), features, fixation, fixation * 0, at, features.starts[at] + place, seconds
    )


def learner(*recordings, **options):
    recipe = Recipe(**options)
    return Learner([tally(each, recipe) for each in recordings], recipe)


def entries(importance):
    return {entry.label: entry for entry in importance.entries}
