import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demo_game.fps.level import cell_at, centre, parse_level
from demo_game.fps.things import heading
from demo_game.fps.world import PLAYER_RADIUS, Controls, World
from tests.fps.rooms import TINY, arm, destroy, face, put, run

LEVEL = parse_level(TINY)
EAST, WEST = math.pi / 2, -math.pi / 2


@pytest.fixture
def world():
    return World(LEVEL)


def test_a_wall_stops_the_player_who_slides_along_it(world):
    put(world, 5, 7, WEST + 0.2)
    run(world, 1, forward=1)
    assert world.player.x == pytest.approx(4 + PLAYER_RADIUS)
    assert world.player.z < 6.6


def test_a_column_stops_the_player(world):
    put(world, 7, 7, 0.0)
    run(world, 1, forward=1)
    assert world.player.z == pytest.approx(5 + 0.42 + PLAYER_RADIUS)


@given(st.lists(st.tuples(st.floats(-3, 3), st.integers(-1, 1), st.floats(0.01, 3)), max_size=8))
def test_no_walk_or_slow_frame_leaves_the_rooms_or_passes_a_locked_gate(moves):
    world = World(LEVEL)
    for turn, right, dt in moves:
        world.step(dt, Controls(forward=1, right=right, turn=turn))
        assert LEVEL.zone_of(cell_at(world.player.x, world.player.z)) >= 0
        assert world.player.x < (19, 27)[world.phase]


def test_rays_stop_at_walls_doors_furniture_and_the_floor(world):
    reach = world.plan.reach
    assert reach((5, 1, 7), heading(WEST)) == pytest.approx(1)
    assert reach((5, 1, 7), heading(EAST)) == pytest.approx(8)  # the shut door
    assert reach((7, 1, 7), heading(0)) == pytest.approx(2 - 0.42)  # the column
    assert reach((11, 2, 7), heading(0)) == pytest.approx(3)  # over the barrel
    assert reach((5, 1, 7), heading(EAST, -math.pi / 4)) == pytest.approx(math.sqrt(2))


def test_a_door_slides_open_for_the_player_and_shuts_again(world):
    door = world.plan.doors[6, 3]
    put(world, 11, 7)
    run(world, 0.3)
    assert 0 < door.opened < 1 and door.speed > 0
    put(world, 5, 7)
    run(world, 1)
    assert (door.opened, door.speed) == (0, 0)


def test_the_three_phases_follow_their_tasks(world):
    first_gate, second_gate = (centre(cell)[0] for cell in LEVEL.cells("G"))
    run(world, 6, forward=1, fire=True)
    assert world.player.x < first_gate and not world.robots and world.beam.time < 0
    arm(world)
    assert (world.phase, len(world.robots)) == (1, 1)
    put(world, second_gate - 1.5, 6.5)
    run(world, 1)
    assert world.plan.doors[13, 3].opened == 0
    put(world, 21, 5)
    destroy(world, world.robots[0])
    assert [thing.kind for thing in world.transient if thing.kind != "shot"] == ["explosion"]
    put(world, second_gate - 1.5, 7)
    run(world, 1)
    assert (world.phase, len(world.robots), world.outcome) == (2, 1, None)
    put(world, 29, 5)
    destroy(world, world.robots[0])
    assert world.outcome == "won"
    run(world, 2)
    assert not world.transient


def test_no_shot_passes_a_shut_door(world):
    arm(world)
    put(world, 15, 7)
    face(world, world.robots[0])
    run(world, 2, fire=True)
    assert world.robots[0].health == 4 and world.beam.end[0] == pytest.approx(19)


def test_a_robot_finds_a_player_two_rooms_away_and_wins_in_the_end(world):
    arm(world)
    put(world, 5, 7)
    world.robots[0].awake = True
    run(world, 15)
    assert world.robots[0].x < 17 and world.player.hurt_at > 0
    run(world, 150)
    assert (world.outcome, world.player.health) == ("lost", 0)


def test_health_comes_back_out_of_the_fight(world):
    world.player.health, world.player.hurt_at = 50, 0
    run(world, 3)
    assert world.player.health == 50
    run(world, 15)
    assert world.player.health == 100


def test_a_peaceful_world_has_no_locks_and_no_robots():
    world = World(LEVEL, peaceful=True)
    arm(world)
    put(world, 15, 7)
    run(world, 8, forward=1)
    assert world.player.x > 30 and not world.robots and not world.armed
