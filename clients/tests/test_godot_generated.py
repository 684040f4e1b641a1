"""In generated scenes, gaze presses a button just where it is seen and a click reaches it."""

import itertools

import numpy as np

from clients.tests.godot import CLIENTS, godot
from clients.tests.player import until
from gazeplug.service.scene import Scene
from tests.service.serving import Eye, serving

SCRIPT, SIZE, AWAY = CLIENTS / "tests/generated.gd", (1100, 560), (1250, 750)
SEEDS = range(60)


def pressable(game, points, margin):
    """The button that is both seen and clicked at each point, or None. Points near an edge are left out."""
    around = [(0, 0), *itertools.product((-margin, margin), repeat=2)]
    probes = [[x + right, y + down] for x, y in points for right, down in around]
    seen, clicked = game.call("seen", probes), game.call("clicked", probes)
    game[:] = [line for line in game if not line.startswith("clicked")]
    found = {}
    for number, point in enumerate(points):
        near = slice(number * len(around), (number + 1) * len(around))
        if len(outcomes := set(zip(seen[near], clicked[near], strict=True))) == 1:
            [(shown, reached)] = outcomes
            found[point] = shown if shown == reached else None
    return found


def offered(game):
    """What the service takes the add-on's shapes to show: the button that can fire at a point, or None."""
    fields, scene = game.call("described"), Scene()
    keys = [None] + [key for key, settings in fields.get("objects", []) if settings.get("dwell") != "never"]
    scene.set_shapes(fields["shapes"], [])
    grid = scene.grid(SIZE, lambda key: keys.index(key) if key in keys else 0)

    def at(point):
        key = keys[grid.cells[point[1] // grid.stride, point[0] // grid.stride]]
        return key and key.rsplit("/", 1)[1]

    return at


def scattered(seed, count, margin):
    points = np.random.default_rng(seed).integers(margin, np.subtract(SIZE, margin), (count, 2))
    return [tuple(point) for point in points.tolist()]


def test_shapes_and_the_hit_test_agree_with_the_picture_and_with_clicks(desktop):
    wrong, missed, presses, blanks = [], [], 0, 0
    with godot(desktop["DISPLAY"], SCRIPT) as game:
        game.call("write", "draws_feedback", False)
        game.point_at((550, 280))
        for seed in SEEDS:
            game.call("build", seed)
            truth = pressable(game, scattered(seed, 150, 4), 3)
            shape_at, landings = offered(game), game.call("landings", list(truth))
            for (point, right), landed in zip(truth.items(), landings, strict=True):
                presses, blanks = presses + bool(right), blanks + (not right)
                if {shape_at(point), *landed} - {right, None}:
                    wrong.append((seed, point, right, shape_at(point), landed))
                elif right and (shape_at(point), landed) != (right, [right]):
                    missed.append((seed, point, right, shape_at(point), landed))
    print(f"{presses} points on buttons, {blanks} others, {len(wrong)} wrong, {len(missed)} missed")
    assert presses > 1000 and blanks > 1000
    assert not wrong and not missed


def test_between_scans_the_shapes_follow_each_change(desktop):
    followed = 0
    with godot(desktop["DISPLAY"], SCRIPT) as game:
        for seed in range(20):
            game.call("build", seed)
            for step in range(15):
                needed_no_scan, shapes, scanned = game.call("stirred")
                assert shapes == scanned, (seed, step)
                followed += needed_no_scan
    assert followed > 50


def test_a_simulated_eye_presses_what_the_real_pointer_does(desktop):
    pressed = 0
    with Eye() as eye, serving("--source", eye.source), godot(desktop["DISPLAY"], SCRIPT) as game:
        game.wait_for("ready")
        for seed in range(100, 110):
            game.look(eye, AWAY)
            game.point_at((550, 280))
            game.call("build", seed)
            places = {name: point for point, name in pressable(game, scattered(seed, 400, 30), 24).items()}
            for name, point in [each for each in places.items() if each[0]][:2]:
                game.look(eye, AWAY)
                game.play(0.7)
                before = len(game.said("dwelt"))
                game.look(eye, point)
                until(lambda before=before: game.said("dwelt")[before:])
                game.point_at(point)
                game.xdotool("click", 1)
                until(lambda name=name: name in game.said("clicked"))
                assert game.said("dwelt")[before:] == game.said("clicked")[-1:] == [name]
                pressed += 1
    assert pressed >= 8
