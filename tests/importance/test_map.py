import contextlib
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.importance.features import Features
from tests.importance.made import SIZE, frame, script
from tests.recording.synthetic import view

STORED = Path(__file__).with_name("version1.importance.json")


def objects(**tags):
    made = gp.Objects()
    for tag, id in tags.items():
        made.add(id, [tag], background=tag == "wall")
    return made


def test_the_properties_of_appendix_a2():
    game = gp.Objects()
    game.add(5, properties={"velocity": 3})
    first = view(0.0, {5: (388, 148, 588, 296)}, game)
    shown = view(
        0.5,
        {5: (400, 148, 600, 296), 6: (400, 148, 500, 296)},
        game,
        player={"hp": 7},
        before=(0.0, first.grid),
    )
    measured = {name: float(column[0]) for name, column in Features.of(shown).columns.items()}
    assert measured == pytest.approx(
        {
            "bw_x": 0.25,
            "bw_X": 0.5,
            "bw_y": 4 / 300,
            "bw_Y": 152 / 300,
            "size_x": 100 / 600,
            "size_y": 148 / 600,
            "pixelCoverage": 100 * 148 / (800 * 600),
            "eccentricity": np.hypot(0.375, 0.26),
            "saliency": 1,
            "screen_velocity": (550 - 488) / 24 / 0.5,
            "velocity": 3,
            "Player.hp": 7,
        },
        rel=0.03,
    )
    whole = frame({"box": (-50, -50, 900, 900)}).columns
    assert [whole[name][0] for name in ("bw_x", "bw_X", "size_x", "size_y")] == pytest.approx(
        [-1, 1, 4 / 3, 1]
    )


def test_eq_8_divides_by_the_frames_best_and_zeroes_the_rest():
    game = objects(enemy=1, rock=2, wall=3, sky=4, gone=5)
    game.remove(5)
    boxes = {id: (id * 100, 0, id * 100 + 40, 40) for id in range(1, 7)}
    importance = gp.ImportanceMap.from_tags(
        {"enemy": 8, "rock": 0.5}, script("if sky then Exclude", "enemy rock")
    )
    assert importance.scores(view(0, boxes, game)) == pytest.approx([1, 1 / 16, 0, 0, 0, 1 / 8])
    assert importance.semantic(view(0, boxes, game)) == pytest.approx([8, 0.5, 1, 1, 1, 1])
    del boxes[1]
    assert importance.scores(view(0, boxes, game)) == pytest.approx([0.5, 0, 0, 0, 1])
    assert importance.scores(view(0, {3: boxes[3]}, game)).tolist() == [0]
    assert importance.scores(view(0, {}, game)).shape == importance.semantic(view(0, {}, game)).shape == (0,)


def test_the_hook_shows_importance_and_follows_changes(ctx):
    picture, ids = np.zeros((120, 160, 3), np.uint8), np.zeros((120, 160), np.uint32)
    ids[10:30, 10:30], ids[50:70, 50:70] = 1, 2
    importance = gp.ImportanceMap.from_tags({"enemy": 4, "coin": 8})
    with gp.GazeHook(gp.PushSource(accuracy=(1, 1)), ctx=ctx, importance=importance, blocking=True) as hook:
        hook.objects.add(1, ["enemy"])
        assert dict(hook.update(picture, ids, time=0).importance) == pytest.approx({1: 1, 2: 0.25})
        hook.objects.add(2, ["coin", "unheard of"])
        assert dict(hook.update(picture, ids, time=0.1).importance) == pytest.approx({1: 0.5, 2: 1})


def test_semantic_weights_ignore_place_but_scores_do_not():
    importance = gp.ImportanceMap.from_tags(
        {"enemy": 4, "Right": 10}, script("if bw_x > 0 then Right", "enemy Right")
    )
    shown = view(0, {1: (0, 0, 40, 40), 2: (700, 0, 740, 40)}, objects(enemy=1))
    assert importance.semantic(shown) == pytest.approx([4, 1])
    assert importance.scores(shown) == pytest.approx([0.4, 1])


def test_an_engines_own_list_scores_as_the_item_buffer_does():
    importance, game = gp.ImportanceMap.load(STORED), objects(enemy=9, barrel=2, wall=5)
    boxes = {2: (380, 280, 420, 320), 5: (0, 400, 800, 600), 9: (40, 40, 200, 120)}
    shown = view(0, boxes, game, player={"isArmed": 1}, saliency=np.full((8, 8), 0.5, np.float32))
    listed = importance.score_visible(game, [9, 5, 2], [*boxes.values()][::-1], SIZE, {"isArmed": True})
    assert listed[::-1] == pytest.approx(importance.scores(shown), rel=1e-4)
    assert importance.score_visible(game, [9, 2], [(900, 0, 950, 9), boxes[2]], SIZE).tolist() == [0, 1]
    assert importance.score_visible(game, [], [], SIZE).shape == (0,)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"objects": {1: ["enemy"]}}, "hook.objects"),
        ({"boxes": [(0, 0, 9)]}, "four numbers"),
        ({"boxes": [(0, 0, 9, np.nan)]}, "four numbers"),
        ({"saliency": [np.nan]}, "saliency holds nan"),
        ({"colour": [1]}, "'colour' cannot"),
    ],
)
def test_a_bad_list_is_refused(change, said):
    arguments = {"objects": gp.Objects(), "ids": [1], "boxes": [(0, 0, 9, 9)], "size": SIZE, **change}
    with pytest.raises(gp.InputError, match=said):
        gp.ImportanceMap.from_tags({}).score_visible(**arguments)


@pytest.mark.parametrize("count", [3, 20, 70])
def test_any_number_of_properties_stays_apart(count):
    names = [f"t{number}" for number in range(count)]
    weights = {name: place + 2 for place, name in enumerate(names)}
    importance = gp.ImportanceMap.from_tags(weights, script("", " ".join(names)))
    importance.rate(frame(*names[::2]))
    scores = importance.rate(frame(*names, f"{names[0]} {names[-1]}"))
    assert scores == pytest.approx([*(weight / (2 * count + 2) for weight in weights.values()), 1])


def test_a_version_1_map_opens_and_scores_as_the_docs_say(tmp_path):
    stored, importance = json.loads(STORED.read_text()), gp.ImportanceMap.load(STORED)
    things = {"tags": "enemy", "box": (0, 0, 80, 60)}, {"tags": "enemy barrel", "box": (360, 270, 440, 330)}
    scores = importance.rate(
        frame(*things, player={"isArmed": 1}, pixelCoverage=[0.01, 0.005], saliency=[0.2, 0.6])
    )

    def weight(base, percent, saliency, eccentricity):
        size, box = np.log(percent + 0.001), np.log(100 * (80 / 600) * 0.1 + 0.001)
        return base * np.exp(
            np.dot([*stored["terms"].values()], [size, box, size**2, saliency, saliency**2, eccentricity])
        )

    weights = np.array([weight(5, 1, 0.2, np.hypot(0.9, 0.9)), weight(0.8 * 3 * 0.5 * 2, 0.5, 0.6, 0)])
    assert scores == pytest.approx(weights / weights.max(), rel=1e-4)
    importance.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == stored


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
        ("gazeplug importance", "other", "not an importance map"),
        ('"factor": 3', '"factor": -3', "factor is -3"),
        ('"size":', '"smell":', "'smell'"),
        ("begin Rules", "begin Rulez", "line 1, column 7"),
        ('"entries"', '"entrees"', "'entries' is missing"),
        ("{", "[" * 100_000, "is damaged"),
        ('"importance": 0.4', '"importance": 0,4', "is damaged.*line 16"),
        ('"importance": 0.4', '"importance": 0', '"barrel".*importance is 0'),
        ('["barrel"], "imp', '["barel"], "imp', "do not select 'barel'"),
        ('["barrel"], "imp', '["enemy", "Player.isArmed"], "imp', "comes twice"),
    ],
    ids=range(11),
)
def test_a_damaged_map_is_named(old, new, said, tmp_path):
    (tmp_path / "bad.json").write_text(STORED.read_text().replace(old, new))
    with pytest.raises(gp.FileError, match=f"bad.json.*{said}"):
        gp.ImportanceMap.load(tmp_path / "bad.json")


def test_an_entry_added_by_hand_needs_no_sample(tmp_path):
    added = '"entries": [{"properties": ["enemy"], "importance": 9},'
    (tmp_path / "map.json").write_text(STORED.read_text().replace('"entries": [', added))
    importance = gp.ImportanceMap.load(tmp_path / "map.json")
    assert importance.rate(frame("enemy", "barrel")) == pytest.approx([1, 0.4 / 9])


JUNK = st.recursive(
    st.none() | st.floats() | st.integers() | st.just(10**400) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.lists(st.integers(0, 20), min_size=1, max_size=4), JUNK)
def test_fuzzed_maps_score_or_raise_our_error(tmp_path, trail, junk):
    stored = part = json.loads(STORED.read_text())
    for turn in trail:
        if part and isinstance(part, dict | list):
            parent, key = part, [*part][turn % len(part)] if isinstance(part, dict) else turn % len(part)
            part = parent[key]
    parent[key] = junk
    (tmp_path / "map.json").write_text(json.dumps(stored))
    with contextlib.suppress(gp.FileError):
        assert gp.ImportanceMap.load(tmp_path / "map.json").rate(frame("enemy", "barrel", "")).max() == 1
