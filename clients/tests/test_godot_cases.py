"""Gaze presses only what the player can see, and all of that. The eye is simulated."""

import re

import pytest

from clients.tests.godot import CLIENTS, godot
from clients.tests.player import until
from tests.service.serving import Eye, serving

CASES = CLIENTS / "tests/cases.gd"
SUBJECT, CONTROL, AWAY = (270, 280), (850, 280), (1250, 750)


def named(prefix):
    return re.findall(rf"^func ({prefix}\w+)\(\)", CASES.read_text(), re.MULTILINE)


@pytest.fixture(scope="module")
def stage(desktop, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAZEPLUG_HOME", str(tmp_path_factory.mktemp("home")))
        with (
            Eye() as eye,
            serving("--source", eye.source),
            godot(desktop["DISPLAY"], CASES, errs=True) as game,
        ):
            game.wait_for("ready")
            yield game, eye


@pytest.fixture
def game(stage):
    game, _ = stage
    game.clear()
    yield game
    print(*game, sep="\n")
    assert not [line for line in game if "SCRIPT ERROR" in line]


@pytest.fixture
def look(stage):
    """A new look at a point of the window."""
    game, eye = stage

    def at(point):
        game.look(eye, AWAY)
        game.play(0.7)
        game.look(eye, point)

    game.look(eye, AWAY)
    return at


@pytest.mark.parametrize("case", named("hidden_"))
def test_what_cannot_be_seen_or_clicked_is_not_pressed_until_it_can(game, look, case):
    game.call("build", case)
    look(SUBJECT)
    game.play(1.5)
    assert "subject" not in game.said("entered") + game.said("dwelt")
    game.call("mend")
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"])
    assert not game.errors()


@pytest.mark.parametrize("case", named("occluded_"))
def test_what_an_unmarked_mesh_hides_is_not_pressed_until_it_shows(game, look, case):
    game.call("build", case)
    look(SUBJECT)
    game.play(1.5)
    assert not game.said("dwelt")
    game.call("mend")
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"])


@pytest.mark.parametrize("case", named("shown_"))
def test_what_can_be_seen_is_pressed(game, look, case):
    game.call("build", case)
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"])
    assert not game.errors()


def test_only_what_is_on_screen_is_sent(game):
    game.call("build", "shown_among_meshes_off_screen")
    fields = game.call("described")
    assert [row[0] for row in fields["shapes"] + fields["objects"]] == ["Main/Scene/subject"] * 2


def test_more_on_screen_than_the_service_takes_leaves_the_menu_working(game, look):
    game.call("build", "crowd")
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"], 90)
    [error] = game.errors()
    assert "/root/Main/Scene/other" in error and "left out" in error


def test_a_panel_on_a_quad_and_a_node_without_an_area_get_an_error_and_no_place(game, look):
    game.call("build", "panel_on_a_quad")
    look(SUBJECT)
    game.play(1.5)
    look(CONTROL)
    until(lambda: game.said("dwelt"))
    assert game.said("entered") == ["control"]
    [panel, line] = sorted(game.errors())
    assert "/root/Main/Scene/Panel/subject" in panel and "unsupported" in panel
    assert "/root/Main/Scene/line" in line and "area" in line


def test_bad_objects_are_named_and_affect_nothing_else(game, look):
    game.call("build", "bad_objects")
    for point in [(270, 50), (270, 150), (270, 250), (270, 350), (560, 280)]:
        look(point)
        game.play(1)
    look(CONTROL)
    until(lambda: game.said("dwelt"))
    assert game.said("dwelt") == ["control"] and "never" in game.said("entered")
    blamed = [re.search(r"/root/Main/Scene/(\w+)", error)[1] for error in game.errors()]
    assert sorted(blamed) == ["gaze_certainty", "gaze_dwell", "gaze_parts", "gaze_repeat"]


def test_the_hit_test_at_the_press_has_the_last_word(game, look):
    game.call("build", "covered_at_the_last_moment")
    look(SUBJECT)
    until(lambda: "covered" in game)
    game.play(0.3)
    game.call("mend")
    assert not game.said("dwelt")
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"])


def test_parts_of_a_thing_are_targets(game, look):
    game.call("build", "parts")
    for count, point in enumerate([(200, 280), (325, 280), (850, 220)], 1):
        look(point)
        until(lambda count=count: len(game.said("dwelt")) == count)
    assert game.said("dwelt") == ["map#west", "map#east", "giant#head"]


def test_a_hint_from_the_game_uses_up_the_look(game, look):
    game.call("build", "two_buttons")
    game.call("write", "dwell", 2)
    look(SUBJECT)
    until(lambda: game.said("entered"))
    game.call("hint_at_target")
    game.play(3)
    game.call("write", "dwell", 0.3)
    assert not game.said("dwelt")
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"])


def test_a_click_uses_up_the_look(game, look):
    game.call("build", "pages")
    game.call("write", "dwell", "INF")
    look(SUBJECT)
    until(lambda: game.said("entered"))
    game.point_at(SUBJECT)
    game.xdotool("click", 1)
    until(lambda: "next" in game.said("entered"))
    game.call("write", "dwell", 0.3)
    game.play(2)
    assert not game.said("dwelt")
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["next"])


def test_one_look_turns_one_page_of_a_run(game, look):
    game.call("build", "run_of_pages")
    for count in (1, 2):
        look(SUBJECT)
        until(lambda count=count: game.count("turned") >= count)
        game.play(2)
        assert game.count("turned") == count


def test_a_setting_that_changes_during_a_look_counts(game, look):
    game.call("build", "locked_once_looked_at")
    look(SUBJECT)
    until(lambda: game.said("entered"))
    game.play(3)
    assert not game.said("dwelt")
    game.call("set_on_subject", "gaze_dwell", 0.3)
    look(SUBJECT)
    until(lambda: game.said("dwelt") == ["subject"])


def test_a_switch_presses_what_is_looked_at(game, look):
    game.call("build", "two_buttons")
    game.call("write", "dwell", "INF")
    look(CONTROL)
    until(lambda: game.said("entered"))
    game.play(1.5)
    assert not game.said("dwelt")
    [(likeliest, probability), *_] = game.read("candidates").items()
    assert likeliest.startswith("control") and probability > 0.9
    anchor = [float(number) for number in game.read("anchor").strip("()").split(",")]
    assert anchor == pytest.approx(CONTROL, abs=60)
    game.call("run", "press")
    until(lambda: game.said("dwelt") == ["control"])
    game.call("write", "dwell", 0.3)


def test_keys_are_the_same_each_time_and_names_and_tags_are_sent(game):
    objects = []
    for _ in range(2):
        game.call("build", "two_buttons")
        objects.append(dict(game.call("described")["objects"]))
    assert objects[0] == objects[1]
    assert objects[0] == {
        "Main/Scene/subject": {"name": "subject", "tags": ["menu"]},
        "Main/Scene/control": {"name": "The other one"},
        "Main/Scene/Button[2]": {"name": "Button[2]"},
    }
