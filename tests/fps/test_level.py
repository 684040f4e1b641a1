import contextlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gazeplug as gp
from demo_game.fps.level import load_level, parse_level
from demo_game.fps.world import World
from tests.fps.rooms import TINY, run
from tests.manual import block

KINDS_OF_THE_PAPER = (
    "picture column light barrel box decorLion map door soundingPanel alarm loudspeaker weapon"
)


@pytest.mark.parametrize("name", ["foundry", "archive"])
def test_a_bundled_level_has_every_kind_and_the_papers_robots(name):
    level = load_level(name)
    assert Counter(map(level.zone_of, level.cells("r"))) == {1: 10, 2: 12}
    assert {thing.kind for thing in World(level).things.values()} == set(KINDS_OF_THE_PAPER.split())


def test_gates_divide_a_level_into_sections():
    assert parse_level(TINY).zone[3].tolist() == [-1, -1, *[0] * 7, *[1] * 4, *[2] * 4, -1, -1]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + TINY.replace("\n", "\r\n").encode(),
        TINY.replace("\n", "  \n\n").encode(),
        TINY.replace("facing: east", "Facing : EAST // to the door: mind it").encode(),
        ("// caf\xe9\n" + TINY).encode("latin-1"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_level(tmp_path, saved):
    (tmp_path / "mine.txt").write_bytes(saved)
    level, clean = load_level(str(tmp_path / "mine.txt")), parse_level(TINY)
    assert (level.name, level.yaw, level.plan.tolist()) == (clean.name, clean.yaw, clean.plan.tolist())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#.I", "#.Q", "line 5, column 3: 'Q' is not in the legend"),
        ("#@*", "#\t@", r"line 6, column 2: '\\t'"),
        ("#@*", ".@*", "line 6, column 1: the floor runs out"),
        ("#@*", "#.*", "0 of @"),
        ("#W.", "#WW", "2 of W"),
        ("#W.#...", "#..#.W.", "weapon is behind a gate"),
        ("#@*..", "#@*.r", "line 6, column 5: this robot is before the first gate"),
        ("x#..", "x...", "line 6, column 6: a door needs a wall"),
        (".*rG", ".*r.", "no robot behind the second gate"),
        (".*rG", ".*r#", "line 5, column 14: the player cannot come here"),
        ("#@*..", "#@*.x", "line 5, column 7: furniture bars the way"),
        ("##P#", "P#P#", "line 4, column 1: this P faces no floor"),
        ("east", "up", "facing is 'up'"),
        ("name:", "title:", "line 1: 'title' is not a setting"),
        ("L##", "L##" + "#" * 99, "each side must be 1 to 96"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    with pytest.raises(gp.FileError, match=message):
        parse_level(TINY.replace(old, new, 1))


def test_a_file_that_is_no_level_is_refused(tmp_path):
    with pytest.raises(gp.FileError, match=r"nowhere cannot be read.*archive"):
        load_level("nowhere")
    (tmp_path / "wide").write_text(TINY, encoding="utf-16")
    with pytest.raises(gp.FileError, match="UTF-8"):
        load_level(str(tmp_path / "wide"))


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, len(TINY)), st.text("#. @WrDGIbx*PT:/\n\t\0é", max_size=2)), max_size=3)
)
def test_a_damaged_level_is_refused_or_plays(edits):
    text = TINY
    for place, new in edits:
        text = text[:place] + new + text[place + 1 :]
    with contextlib.suppress(gp.FileError):
        world = World(parse_level(text))
        run(world, 1, forward=1, turn=0.05)
        assert world.goal() is world.weapon or world.armed


def test_the_level_in_the_docs_parses():
    assert parse_level(block("demos", "name:", "text")).name == "Three rooms"
