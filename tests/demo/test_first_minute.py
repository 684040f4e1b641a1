"""What a newcomer is told and shown."""

import math
from functools import partialmethod
from types import SimpleNamespace

import numpy as np
import pytest

import gazeplug as gp
from demo_game.engine import Session, panels
from demo_game.engine.comparison import Comparison
from demo_game.fps import guide
from demo_game.fps.level import cell_at, load_level, parse_level
from demo_game.fps.things import bearing
from demo_game.fps.world import Controls, World
from demo_game.options import Options
from demo_game.shell import interludes
from demo_game.ships import ARCADE
from demo_game.ships.arcade.battle import SHIELD, Battle
from demo_game.ships.arcade.training import FOLLOW, LESSONS, SPARE, Training
from gazeplug.overlay import GAZEPLUG_COLOUR, STEPS, TRACKER_COLOUR
from tests.fps.rooms import TINY


def train(battle, training, until):
    while not (until() or training.finished):
        battle.step(0.1)
        training.step()


def test_nothing_harms_a_player_who_only_reads_and_the_lessons_end_by_themselves():
    battle = Battle(0, waves=False)
    train(battle, Training(battle, 0), lambda: False)
    assert 30 < battle.time < 60 and battle.shield == SHIELD
    assert [news.what for news in battle.news] == ["repair"]


def test_an_ally_that_is_shot_in_a_lesson_comes_back_and_costs_nothing():
    battle = Battle(0, waves=False)
    training = Training(battle, 0)
    for lesson in (FOLLOW, SPARE):
        train(battle, training, lambda lesson=lesson: training.lesson is lesson)
        shield, allies = battle.shield, battle.tagged("ally")
        battle.hit(allies[0])
        training.step()
        assert training.slipped and not training.passed
        assert (battle.shield, len(battle.tagged("ally"))) == (shield, len(allies))


def test_a_simulated_player_passes_each_lesson_and_follows_a_dot_in_the_second(long_steps):
    passed, asked = set(), set()
    with Session(ARCADE, Options(size=(256, 144), seed=1)) as session:
        for focus in session:
            if not (training := session.game.training):
                break
            passed |= {training.lesson} if training.passed else set()
            asked |= {training.lesson} if focus.markers else set()
        assert (passed, asked) == (set(LESSONS), {FOLLOW})
        assert (session.game.phase, session.game.battle.score) == ("wave 1", 0)


@pytest.mark.parametrize("by", ["key", "click", "eye"])
def test_the_lessons_can_be_skipped_and_do_not_come_again(run, by):
    def script(player):
        yield from player.until("Look at each red ship")
        skip = 235, 110
        player.pointer = skip
        player.tracker.point = skip if by == "eye" else player.tracker.point
        yield {"key": "enter", "click": "mouse_left", "eye": None}[by]
        yield from player.until("WAVE 1", 2.5)
        yield from ("r", None)
        assert player.shows("WAVE 1")

    run(script, intro="--intro")


@pytest.mark.parametrize("game", ["ships --source mouse:webcam", "fps --source mouse:lab"])
def test_every_mouse_is_explained_before_play(run, game):
    def script(player):
        yield from player.until("inaccurate as an eye tracker, on purpose", 0.3)
        assert player.shows("To follow a dot move the pointer") and player.shows("<points>")
        assert player.session.played == 0
        yield "enter"
        yield from player.until("Point at", 0.3)

    run(script, game, "--intro")


def test_an_exact_mouse_is_called_exact_and_an_untouched_page_goes_on(run, monkeypatch):
    monkeypatch.setattr(interludes, "_READING_SECONDS", 0.3)
    monkeypatch.setattr(
        gp.MouseSource, "__init__", partialmethod(gp.MouseSource.__init__, lambda: (0.5, 0.3))
    )

    def script(player):
        yield from player.until("This one is exact", 0.3)
        yield from player.until("TRAINING", 1)

    run(script, "ships --source mouse --tracker perfect", "--intro")


def test_hints_fit_the_method(run):
    def script(player):
        yield from player.until("The green dot is gazeplug's")
        yield from ("tab", None)
        assert player.shows("The tracker aims alone") and not player.shows("green dot")

    run(script, intro="--intro")


def test_both_points_are_marked_at_first_and_on_a_key_and_another_key_shows_the_steps(run):
    def script(player):
        yield from player.until("<points>", 0.3)
        player.session.played += 60
        yield from (None, None)
        assert not player.shows("<points>")
        yield "u"
        assert player.shows("<points>")
        played = player.session.played
        for step in STEPS:
            yield "j"
            assert player.shows(f"<{step}>") and player.session.played == played
        yield from ("j", "u")
        assert not player.shows("<") and player.session.played > played

    run(script)


def test_the_games_and_the_overlays_use_one_pair_of_colours():
    for method, colour in (("raw", TRACKER_COLOUR), ("fused", GAZEPLUG_COLOUR)):
        assert np.multiply(panels.gaze_colour(method), 255) == pytest.approx(colour, abs=0.5)


def test_the_comparison_counts_each_point_on_its_own():
    cells = np.zeros((10, 10), np.uint32)
    cells[:, 5:] = 7
    grid = SimpleNamespace(at=lambda x, y: cells[int(y), int(x)])
    hook = SimpleNamespace(
        method="fused", view=SimpleNamespace(layout=SimpleNamespace(size=(10, 10)), grid=grid)
    )
    comparison = Comparison(hook)
    for method, raw in (("fused", (2, 4)), ("fused", (6, 4)), ("fused", (-2, 4)), ("raw", (6, 4))):
        hook.method, focus = method, gp.Focus(0, (7, 4), raw)
        comparison.hit(7, focus)
        comparison.see((8, 4), focus)
    assert [row[1:] for row in comparison.rows("pointer")] == [("1 of 3", "3 of 3"), ("6 px", "1 px")]


def test_the_results_compare_this_run_with_the_tracker_alone(run):
    def script(player):
        battle = player.session.game.battle
        while not battle.enemies:
            player.tracker.point = next(
                ((256 * c.place.real, 144 * c.place.imag) for c in battle.craft), (9, 9)
            )
            player.tracker.point = player.tracker.point[0], max(player.tracker.point[1], 5)
            yield
        battle.shield = 0
        yield from player.until("tracker gazeplug Point on the thing that was hit")
        assert player.shows("of 1") and not player.shows("Mean distance")  # a person's true gaze is unknown
        yield from ("r", None)
        assert player.session.comparison.hits == 0

    run(script)


@pytest.mark.parametrize("level", [load_level("foundry"), load_level("archive"), parse_level(TINY)])
def test_the_fps_starts_armed_facing_a_robot_that_holds_its_fire_at_first(level):
    world = World(level, search=False)
    player = world.player
    [robot] = [each for each in world.robots if bearing(player.eye, each.position)[0] == player.yaw]
    assert world.armed and world.plan.sees(player.eye, robot.position)
    assert 1.5 < math.dist(player.eye, robot.position) < 10
    for seconds, unharmed in ((6, True), (20, False)):
        world.step(seconds, Controls())
        assert (player.hurt_at == -math.inf) == unharmed


def test_the_fps_shows_the_way_and_keeps_the_radar_until_a_robot_is_in_view(run, monkeypatch):
    arrows = []
    monkeypatch.setattr(guide, "_draw_arrow", lambda canvas, corners, width: arrows.append(corners))

    def script(player):
        game = player.session.game
        world = game.world
        yield from player.until("Look at a robot and click", 0.3)
        assert not arrows
        world.robots.clear()
        world.time = 100
        way = world.plan.way(
            cell_at(world.player.x, world.player.z), cell_at(world.goal().x, world.goal().z), 2
        )
        world.player.yaw = bearing((way[0][0], 0, way[0][1]), (way[4][0], 0, way[4][1]))[0]
        yield from player.wait(0.8)
        assert arrows and game.hud.opacity["radar"] == 1 > game.hud.opacity["health"]

    assert run(script, "fps --source gazepoint")["phase"] == "battle"


def test_a_recording_of_the_fps_keeps_the_papers_search(run, tmp_path):
    def script(player):
        yield from player.until("Find the weapon", 0.3)
        assert not player.shows("<points>")

    assert run(script, f"fps --source gazepoint --record {tmp_path / 'a.gaze'}")["phase"] == "search"
