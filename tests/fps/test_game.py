"""The whole game, headless, with the real hook."""

import itertools
import json
import math

import numpy as np
import pytest
from PIL import Image

import gazeplug as gp
from demo_game.cli import main
from demo_game.engine import Input, Session
from demo_game.fps import scene
from demo_game.fps.demo import BUNDLED_MAP, fps_demo
from demo_game.fps.level import load_level, parse_level
from demo_game.fps.things import BACKGROUND, HUD
from demo_game.options import Options
from demo_game.shell import play
from tests.fps.rooms import TINY, arm, face, put

LEVEL = parse_level(TINY)


def start(level=LEVEL, features=(), **options):
    options = Options(**{"size": (320, 180), "tracker": "perfect", **options})
    return Session(fps_demo(level, features), options, gp.ImportanceMap.load(BUNDLED_MAP))


def watch(session, frames=1, at=None, **keys):
    """Frames in which the test, not the simulated player, holds the keys and moves the eye."""
    session.player = None
    for _ in range(frames):
        time = session.time + 1 / 30
        if at:
            session.source.push(*at(), time)
        focus = session.step(time, Input(**keys))
    return focus


def ids(session):
    return np.frombuffer(session.display.target.ids.read(), np.uint32)


def test_a_simulated_player_wins_and_the_recording_has_every_phase_and_kind(tmp_path):
    with start(size=(160, 90), record=tmp_path / "a.gaze", participant="p07", seconds=60) as session:
        session.player._tour = 2
        while not (session.game.over or session.out_of_time):
            session.step(session.time + 0.1, Input())
        assert session.game.score()["robots_destroyed"] == 2
        assert session.game.ending().won and session.game.ending().rows["Robots destroyed"] == "2"
    with gp.Recording(tmp_path / "a.gaze") as recording:
        assert recording.participant == "p07"
        assert [phase.name for phase in recording.phases] == ["search", "battle", "boss", "won"]
        seen = {
            tag
            for view in recording.views()
            for row in view.rows
            for tag in view.objects.kinds[view.objects.kind[row]]
        }
    assert {"enemy", "explosion", "weapon", "door", "hud", "light", "wall", "floor", "ceiling"} <= seen


def test_a_simulated_player_gets_out_from_between_a_box_and_a_wall():
    with start(load_level("foundry"), size=(160, 90)) as session:
        world = session.game.world
        arm(world)
        world.robots.clear()
        put(world, 61.75, 42.4, 4.5)
        for _ in range(80):
            session.step(session.time + 0.1, Input())
        assert math.dist((world.player.x, world.player.z), (61.75, 42.4)) > 3


def test_each_thing_has_its_id_where_it_is_drawn():
    with start() as session:
        world = session.game.world
        for thing in world.things.values():
            if thing.x < 14:
                gap = 4 if thing.kind == "door" else 1.5  # any nearer, and it would open
                put(world, thing.x - gap if thing.x > 8 else thing.x + gap, 7)
                face(world, thing)
                watch(session)
                assert session.display.target.id_at(160, 90) == thing.id, thing.kind


def test_culling_hides_nothing_that_shows(monkeypatch):
    level, rng = load_level("foundry"), np.random.default_rng(0)
    with start(level, size=(160, 90)) as session:
        for door in list(session.game.world.plan.doors.values())[::2]:
            door.opened = 0.5
        for x, z in rng.permutation(level.cells("."))[:25]:
            put(session.game.world, 2 * x + 1, 2 * z + 1, rng.uniform(0, math.tau))
            session.game.world.player.pitch = rng.normal(0, 0.4)
            session.game.update(0, Input(), gp.Focus(0))
            session.game.draw()
            culled = ids(session)
            with monkeypatch.context() as patch:
                patch.setattr(scene, "visible_cells", lambda *_: level.zone >= 0)
                session.game.draw()
            assert (culled != ids(session)).mean() < 0.002  # ties in depth fall either way


def test_a_faded_hud_is_still_an_object_and_returns_when_looked_at():
    with start(features=["fade"]) as session:
        hud, scale = session.game.hud, session.display.canvas.scale
        watch(session, 130, at=lambda: (160, 90))
        assert hud.opacity["objective"] == 1  # until it has been read
        watch(session, 30, at=lambda: np.multiply(hud.places["objective"], scale))
        watch(session, 50, at=lambda: (160, 90))
        assert max(hud.opacity.values()) < 0.3
        assert set(HUD.values()) <= set(ids(session))
        focus = watch(session, 15, at=lambda: np.multiply(hud.places["radar"], scale))
        assert (focus.object, hud.opacity["radar"]) == (HUD["radar"], 1)
        assert hud.opacity["health"] < 0.3


@pytest.mark.parametrize(("keys", "hits"), [(set(), False), ({"g"}, True)])
def test_aim_at_gaze_hits_a_robot_away_from_the_crosshair(keys, hits):
    with start() as session:
        game = session.game
        arm(game.world)
        robot = game.world.robots[0]
        watch(session, pressed=keys)
        for _ in range(25):
            put(game.world, 21, 5)
            face(game.world, robot)
            game.world.player.yaw += 0.5
            watch(session, at=lambda: game.camera.project(robot.position)[0][0], held={"space"})
        assert game.score()["shots"] > 2 and (game.score()["hits"] > 0) == hits


def test_leaning_turns_the_camera_and_not_the_player():
    with start() as session:
        watch(session, pressed={"l"})
        watch(session, 30, at=lambda: (310, 90))
        assert session.game.camera.forward[2] > 0.1 and session.game.world.player.yaw == LEVEL.yaw


def test_detail_by_attention_saves_triangles():
    with start() as session:
        watch(session, 3, at=lambda: (160, 90))
        drawn, full = session.game.scene.triangles
        watch(session, at=lambda: (160, 90), pressed={"t"})
        assert drawn == full == session.game.scene.triangles[1] > 2 * session.game.scene.triangles[0]


def test_with_no_tracker_the_bundled_map_predicts_the_robot_and_the_overlay_shows_it():
    with start(source="none", features=["importance"], size=(640, 360)) as session:  # room for the legend
        game = session.game
        arm(game.world)
        robot = game.world.robots[0]
        for _ in range(10):
            put(game.world, 21, 5)
            face(game.world, robot)
            game.world.player.yaw += 0.2
            focus = watch(session)
        assert (focus.state, focus.object, focus.events) == ("predicted", robot.id, ())
        under = ids(session).reshape(360, 640)[::-1]
        game.draw_feedback(focus)
        grey = np.asarray(session.display.target.picture().convert("L"))
        assert grey[under == robot.id].mean() > 175 and np.median(grey[under == BACKGROUND["wall"]]) < 77


@pytest.mark.parametrize(("features", "fires"), [([], True), (["notice"], False)])
def test_a_robot_that_is_looked_at_holds_its_fire(features, fires):
    with start(features=features) as session:
        game, shots = session.game, set()
        arm(game.world)
        robot = game.world.robots[0]
        robot.reload = 1.2
        for _ in range(50):
            put(game.world, 21, 5)
            face(game.world, robot)
            watch(session, at=lambda: game.camera.project(robot.position)[0][0])
            shots.update(game.world.transient)
        assert (bool(shots), robot.watched == 0) == (fires, fires)


def test_the_lens_is_sharp_at_the_depth_looked_at_and_blurs_the_rest():
    def edges(picture, box):
        return np.abs(np.diff(np.asarray(picture.crop(box).convert("L"), float))).mean()

    with start(load_level("foundry"), ["blur"], size=(640, 360)) as session:
        game, target = session.game, session.display.target
        game.world.time = 30  # the advice at the foot of the frame has gone
        watch(session)
        depth = np.frombuffer(target.depth.read(), "f4").reshape(360, 640)[::-1]
        far, near = (300, 150, 340, 190), (300, 315, 340, 355)
        assert 0.1 / (1 - depth[170, 320]) > 2 * 0.1 / (1 - depth[335, 320])  # metres
        for sharp, soft in ((far, near), (near, far)):
            focus = watch(session, 15, at=lambda box=sharp: np.add(box[:2], 20))
            plain = target.picture()
            game.draw_feedback(focus)
            assert edges(target.picture(), sharp) > 0.9 * edges(plain, sharp)
            assert edges(target.picture(), soft) < 0.75 * edges(plain, soft)


@pytest.mark.parametrize(
    ("arguments", "features"),
    [
        ("", {"aim", "notice", "fade", "lean", "detail"}),
        ("--feature blur", {"blur"}),
        ("--record a.gaze", set()),
        ("--feature none", set()),
        ("--record a.gaze --feature fade", {"fade"}),
    ],
)
def test_the_gaze_features_start_on_unless_it_records(arguments, features, monkeypatch):
    demos = []
    monkeypatch.setattr(play, "play", lambda demo, *_: demos.append(demo))
    with pytest.raises(SystemExit):
        main(["fps", *arguments.split()])
    assert set(demos[0].game.keywords["features"]) == features


def test_a_headless_game_reports_its_progress_and_stops_in_time(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(play, "monotonic", itertools.count(0, 2.0).__next__)  # a machine of 2 s a frame
    with pytest.raises(SystemExit):
        main(["fps", "--headless", "--json", "--picture", str(tmp_path / "a.png")])
    out, err = capsys.readouterr()
    assert err.count("s played: battle") == 7 and "--seconds" in err
    assert json.loads(out)["seconds"] < 1 and Image.open(tmp_path / "a.png").size == (1280, 720)


@pytest.mark.parametrize(("pointer", "turn"), [((318, 90), 1), ((2, 90), -1), ((200, 90), 0), ((300, 20), 0)])
def test_a_pointer_that_is_the_eyes_turns_the_view_at_the_sides(pointer, turn):
    options = Options(source="mouse", size=(320, 180))
    with Session(fps_demo(LEVEL), options, tracker=gp.PushSource()) as session:
        watch(session, pointer=pointer)
        assert np.sign(session.game.world.player.yaw - LEVEL.yaw) == turn


def test_a_fight_is_heard():
    with start() as session:
        heard, world = [], session.game.world
        session.sound.play = lambda name, pan=0, gain=1: heard.append(name)
        arm(world)
        world.robots[0].reload = 0
        for _ in range(35):
            put(world, 21, 5)
            face(world, world.robots[0] if world.robots else world.weapon)
            watch(session, held={"space"})
        assert {"reward", "enemy_shot", "laser", "hit"} <= set(heard) and heard.count("explosion") == 1


def test_restart_forgets_the_robots():
    with start() as session:
        arm(session.game.world)
        watch(session)
        robot = session.game.world.robots[0]
        assert robot.id in session.hook.objects
        session.game.restart()
        assert robot.id not in session.hook.objects and session.game.phase == "search"


def test_the_command_repeats_exactly(tmp_path, capsys):
    command, pictures = (
        ["fps", "--headless", "--json", "--seconds=1", "--size", "320", "180", "--feature=Lean"],
        [],
    )
    for name in ("a.png", "b.png"):
        with pytest.raises(SystemExit):
            main([*command, "--picture", str(tmp_path / name)])
        assert json.loads(capsys.readouterr().out)["phase"] == "battle"
        pictures.append((tmp_path / name).read_bytes())
    assert pictures[0] == pictures[1]


def test_an_unknown_feature_is_named():
    with pytest.raises(SystemExit, match=r"'xray'.*aim, notice"):
        main(["fps", "--headless", "--feature", "xray"])
