import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import gazeplug as gp
from demo_game.cli import main
from demo_game.engine import Input, Session
from demo_game.options import Options
from demo_game.ships import Setup, demo
from demo_game.ships.paper.fleet import make_fleet

TINY = ("--size", "256", "144")


def session(size=(256, 144), setup=None, **options):
    return Session(demo(setup or Setup("black")), Options(size=size, **options))


def gaze_at(game, id, seconds, state="fixation", pressed=()):
    for _ in range(round(seconds * 100)):
        game.update(0.01, Input(pressed=set(pressed)), gp.Focus(0, object=id, state=state))


def test_the_fleet_is_the_papers():
    ships = make_fleet(4).values()
    assert sorted(round(ship.distance / 35 - 45 / 35) for ship in ships if ship.enemy) == sorted(
        [0, 1, 2] * 5
    )
    assert sum(not ship.enemy for ship in ships) == 5
    assert {ship.vx > 0 for ship in ships} == {True, False}


def test_ships_are_drawn_where_the_game_has_them_at_the_papers_angles():
    with session((1280, 720)) as run:
        for id, degrees in ((1, 5.6), (2, 2.8), (3, 1.1)):
            ship = make_fleet(0)[id]
            ship.x, ship.y, ship.vy = 0.3, 0.6, 0.0
            run.game.scene.draw([ship.pose(0)], sky=0)
            ids = np.frombuffer(run.display.target.ids.read(), "u4").reshape(720, 1280)
            assert run.display.target.id_at(384, 432) == id
            assert np.ptp(np.nonzero(ids)[1]) / run.eye.px_per_degree == pytest.approx(degrees, rel=0.15)


def test_looks_add_up_to_600_ms_until_the_ship_leaves_the_screen():
    with session() as run:
        game, ship = run.game, run.game.ships[1]
        ship.x, ship.vx = 0.5, 0.0
        gaze_at(game, 1, 0.7, state="predicted")
        gaze_at(game, 1, 0.3, state="lost")
        gaze_at(game, 1, 0.5)
        ship.x, ship.vx = 1.2, 0.1
        gaze_at(game, None, 0.01)
        gaze_at(game, 1, 0.3)
        gaze_at(game, None, 0.2)
        gaze_at(game, 1, 0.29)
        assert 1 in game.ships
        gaze_at(game, 1, 0.01)
        assert 1 not in run.hook.objects
        assert list(game.score().values()) == [1, 0, 2.31, 1, 0, 0, 1.21]
        gaze_at(game, None, 87.6)
        assert not game.over
        gaze_at(game, None, 1)
        assert (game.over, game.score()["seconds"]) == (True, 90)


def test_fire_by_key_ignores_dwell_and_must_reload():
    with session(setup=Setup("black", "key")) as run:
        gaze_at(run.game, 16, 1)
        gaze_at(run.game, 1, 0.01, pressed={"space"})
        gaze_at(run.game, 2, 0.3, pressed={"space"})
        gaze_at(run.game, 3, 0.1, pressed={"mouse_left"})
        assert [ship.id for ship in run.game.destroyed] == [1, 3]


def test_the_map_weighs_enemies_above_allies_and_planets_and_a_key_drops_it():
    with session((640, 360), Setup("planets"), seconds=0.1) as run:
        importance = list(run)[-1].importance
        kinds = ((1, 15), (16, 20), (101, 105))
        enemy, ally, planet = (np.mean([v for id, v in importance.items() if a <= id <= b]) for a, b in kinds)
        assert enemy > ally > planet
        assert not run.step(1, Input(pressed={"i"})).importance


def test_the_simulated_player_wins_through_the_webcam(long_steps):
    with session() as run:
        looked_at = {run.eye.target for _ in run}
        assert run.game.score()["enemies_destroyed"] == 15
        assert run.game.ending().rows["Enemies destroyed"] == "15 of 15"
    assert len(looked_at - {None}) > 10


def test_the_simulated_player_fires_by_key(long_steps):
    with session(setup=Setup("black", "key"), tracker="perfect", method="raw", seconds=5) as run:
        list(run)
        assert run.game.score()["enemies_destroyed"] >= 2


def test_with_no_display_a_simulated_player_plays_and_a_picture_is_saved(tmp_path, capsys):
    arguments = ["ships", "--mode", "paper", "--seconds", "2", "--seed", "3", "--json", *TINY]
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "demo_game", *arguments]
    if sys.platform != "linux":
        command.append("--headless")
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True)
    score = json.loads(done.stdout)
    assert (score["player"], score["seconds"]) == ("simulated", 2)
    picture = np.asarray(Image.open(tmp_path / score.pop("picture")))
    assert picture.shape == (144, 256, 3)
    assert ((picture[20:, :, 0] > 150) & (picture[20:, :, 1] < 60)).sum() > 50

    with pytest.raises(SystemExit, match="0"):
        main([*arguments, "--headless", "--picture", str(tmp_path / "again.png")])
    assert json.loads(capsys.readouterr().out).items() > score.items()
    np.testing.assert_array_equal(Image.open(tmp_path / "again.png"), picture)


@pytest.mark.parametrize(
    ("arguments", "figure"),
    [
        ("", "waves_cleared"),
        ("--mode Paper", "destroyed_at_d1"),
        ("--background planets", "destroyed_at_d1"),
        ("--fire dwell", "destroyed_at_d1"),
        ("--no-importance", "destroyed_at_d1"),
    ],
)
def test_arcade_is_the_default_and_the_papers_options_run_the_papers_game(
    arguments, figure, tmp_path, capsys
):
    command = ["ships", "--headless", "--json", "--seconds", "0", "--picture", str(tmp_path / "a.png"), *TINY]
    with pytest.raises(SystemExit, match="0"):
        main([*command, *arguments.split()])
    assert figure in json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        ("--method best", "raw, snap, fused"),
        ("--background stars", "planets or black"),
        ("--mode story", "arcade or paper"),
        ("--mode arcade --fire key", "--mode paper"),
        ("--fire eyes", "dwell or key"),
        ("--tracker tobii", "webcam, lab"),
        ("--tracker calibrated", "--data"),
        ("--tracker calibrated --data nowhere", "runs.csv.gz cannot be read"),
        ("--source mouse", "Leave out --headless"),
        ("--picture nowhere/a.png", "folder that exists"),
    ],
)
def test_bad_options_name_the_mend(arguments, mend):
    with pytest.raises(SystemExit, match=mend):
        main(["ships", "--headless", "--seconds", "0", *TINY, *arguments.split()])
