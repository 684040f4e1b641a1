"""The menus, pauses and memory, worked frame by frame by a script that stands in for the window."""

import ctypes
import json
import math
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

import gazeplug as gp
from demo_game.cli import main
from demo_game.shell import launcher, menu, play, tracker
from demo_game.shell.memory import Memory
from tests.demo.scripted import Player, Tracker, stored


def test_the_menu_says_what_is_there_and_starts_by_itself(run, monkeypatch):
    monkeypatch.setattr(menu, "COUNTDOWN", 0.5)

    def script(player):
        yield from player.until("Found. Through Gazepoint")
        assert player.shows("Not found. Plug in a camera")
        yield from player.recentre()
        yield from player.until("WAVE 1", 1)

    score = run(script, "ships")
    assert (score["player"], score["source"]) == ("person", "gazepoint")


def test_the_player_chooses_among_cameras_and_none_starts_unasked(run, monkeypatch):
    found, opened = Future(), []
    found.set_result(["webcam:0", "webcam:2"])
    monkeypatch.setattr(gp, "find_sources", lambda: found)
    monkeypatch.setattr(gp, "open_source", lambda name: opened.append(name) or Tracker())

    def script(player):
        yield from player.until("Downloads 4 MB")
        yield "enter"  # the mouse
        yield from player.until("WAVE 1")
        yield from ("escape", None)
        yield from player.click("options")
        yield from player.until("Change tracker")
        yield from player.click("source")
        yield from player.until("Downloads 4 MB")
        yield from player.click("webcam")
        yield from player.until("Camera 2")
        yield from player.click("webcam:2")
        yield

    monkeypatch.setattr(gp, "MouseSource", Tracker)
    run(script, "ships")
    assert opened == ["webcam:2"]


def test_options_set_the_dwell_time_and_the_full_screen(run):
    def script(player):
        yield from ("escape", None)
        yield from player.click("options")
        yield from player.until("Dwell time: 1.1 s")
        yield from player.click("fullscreen")
        yield from player.click("dwell")
        yield from player.click("dwell")
        yield from player.until("Dwell time: 2.4 s")
        began = player.time
        yield from player.dwell("sound")
        assert player.fullscreen and 2.4 <= player.time - began < 3

    run(script)


@pytest.mark.parametrize("game", ["ships", "fps"])
def test_a_return_to_the_menu_leaves_no_gl_objects_behind(run, game):
    counts = []

    def script(player):
        for _ in range(3):
            player.tracker.status = gp.Status("failed", "The cable is loose.")
            yield from player.until("Gazepoint Found")
            yield from player.click("gazepoint")
            yield from (None, None)
            gl, kinds = (
                ctypes.CDLL("libGL.so.1"),
                ("Buffer", "Texture", "Framebuffer", "VertexArray", "Program"),
            )
            counts.append(sum(gl[f"glIs{kind}"](name) & 1 for kind in kinds for name in range(1, 1000)))

    run(script, game)
    assert counts[0] == counts[1] == counts[2] > 0


@pytest.mark.parametrize("input", ["x", "mouse_right", "motion"])
def test_any_input_stops_the_countdown(run, input):
    def script(player):
        yield from player.until("Starting in")
        player.pointer = (1, 1) if input == "motion" else player.pointer
        yield None if input == "motion" else input
        yield
        assert player.shows("Mouse") and not player.shows("Starting in")

    assert run(script, "ships") is None


@pytest.mark.parametrize("state", ["failed", "connecting"])
def test_a_tracker_that_gives_no_gaze_leads_back_to_the_menu_with_the_reason(run, state, monkeypatch):
    monkeypatch.setattr(tracker, "PATIENCE", 0.5)

    def script(player):
        player.tracker.status = gp.Status(state, "The cable is loose.")
        yield from player.until("Gazepoint Found")
        yield "enter"
        yield from player.until("The cable is loose. Arrows")
        assert player.shows("The cable is loose.") and not player.shows("Starting in")
        player.tracker = Tracker()
        yield from player.click("gazepoint")
        yield from player.recentre()
        yield from player.until("WAVE 1")

    assert run(script, "ships")["source"] == "gazepoint"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"point": (-200, 40)}, "You looked away."),
        ({"point": (math.nan, math.nan)}, "does not see your eyes"),
        ({"status": gp.Status("failed", "The cable is loose.")}, "The cable is loose."),
    ],
)
def test_the_game_pauses_without_gaze_and_the_eyes_resume_it(run, change, reason):
    def script(player):
        yield from player.wait(1.5)
        assert not player.shows("Paused")
        working = {name: getattr(player.tracker, name) for name in change}
        vars(player.tracker).update(change)
        yield from player.until(reason, 2)
        played = player.session.played
        yield from player.wait(1)
        vars(player.tracker).update(working)
        assert player.session.played == played
        yield from player.dwell("resume")
        yield from player.wait(1)
        assert player.session.played > played + 0.9

    run(script)


def test_a_blink_does_not_pause(run):
    def script(player):
        yield from player.wait(0.5)
        player.tracker.point = (math.nan, math.nan)
        yield from player.wait(0.6)
        player.tracker.point = (128, 40)
        yield from player.wait(1)
        assert not player.shows("Paused")

    run(script)


def test_every_screen_works_by_eyes_alone(run):
    def script(player):
        yield from player.wait(0.3)
        player.session.game.battle.shield = 0
        yield from player.until("0 points")
        yield from player.wait(0.3)
        yield from player.dwell("correction")
        yield from player.dwell("options")
        yield from player.wait(0.5)  # Sound is where Options was, so it takes a new look
        yield from player.dwell("sound")
        assert (player.session.hook.method, player.session.sound.muted) == ("raw", True)
        yield from player.dwell("source")
        yield from player.until("WHERE DOES")
        yield from player.wait(0.3)
        player.tracker.point = player.place("webcam")  # not found
        yield from player.wait(2.5)
        yield from player.dwell("leave")
        yield from player.until("Play again")
        yield from player.dwell("recentre")
        yield from player.recentre()
        yield from player.dwell("restart")
        assert not player.session.game.over
        player.tracker.point = (-200, 0)
        yield from player.until("Paused")
        player.tracker.point = player.place("quit")
        for _ in player.wait(4):
            if not player.closed:
                yield
        assert player.closed

    run(script)


def test_a_long_blink_in_a_pause_recentres_a_tracker_that_is_too_far_off_for_its_buttons(run):
    def script(player):
        yield "escape"
        player.tracker.point = (160, 60)
        yield from player.wait(1)
        player.tracker.point = (math.nan, math.nan)
        yield from player.wait(1)
        player.tracker.point = (160, 60)
        yield from player.until("Recentred")
        assert player.tracker.offset == pytest.approx((128 - 160, 72 - 60), abs=0.5)

    run(script)


def test_a_button_that_appears_under_a_resting_gaze_is_not_pressed(run):
    def script(player):
        player.tracker.point = (128, 121)
        yield from player.wait(0.3)
        yield "escape"
        yield from player.wait(2)
        assert math.dist(player.place("resume"), player.tracker.point) < 5 and player.shows("Paused")

    run(script)


def test_escape_pauses_and_resumes_but_never_quits_and_single_keys_switch_method_and_sound(run):
    def script(player):
        yield from (None, "tab", "v")
        assert player.session.sound.muted
        yield from ("escape", None)
        assert player.shows("Paused")
        yield from ("escape", None, None)
        assert not player.shows("Paused")
        yield from ("escape", None, "x")

    assert run(script)["method"] == "raw"


def test_nothing_is_stored_unless_the_player_asks_and_then_the_hook_starts_where_it_ended(run, monkeypatch):
    loaded, saved, save_state = [], [], gp.GazeHook.save_state
    monkeypatch.setattr(gp.GazeHook, "load_state", lambda hook, state: loaded.append(state))
    monkeypatch.setattr(gp.GazeHook, "save_state", lambda hook: saved.append(save_state(hook)) or saved[-1])
    monkeypatch.setattr(gp, "Calibration", _Quick)

    def calibrate(player):
        yield from (None, None, "k")
        while not player.shows("Remember me?"):
            player.tracker.point = _Quick.dot or (128, 72)
            yield
        assert not stored()

    def decline(player):
        yield from calibrate(player)
        yield from ("escape", None, None)
        assert player.shows("WAVE 1") and player.tracker.accuracy != (0.5, 0.5)

    def remember(player):
        yield from calibrate(player)
        yield from player.click("remember")

    def forget(player):
        yield from (None, "enter")  # the menu has the source used last
        yield from player.recentre()
        yield from player.until("WAVE 1")
        assert loaded == [json.loads(json.dumps(saved[-1]))] and player.tracker.accuracy != (0.5, 0.5)
        yield from ("escape", None)
        yield from player.click("options")
        yield from player.until("Remember me: on")
        yield from player.click("remember")

    run(decline)
    assert not stored()
    run(remember)
    assert stored() == ["demo-player.json", "gazepoint-demo.json"]
    run(forget, "ships")
    assert not stored()


def test_switching_remember_me_off_and_on_brings_back_no_deleted_state():
    path = gp.config_folder() / "demo-player.json"
    path.write_text('{"source": "tobii", "states": {"tobii": {"version": 1}}}')
    memory, session = Memory(), SimpleNamespace(tracker=None)
    memory.toggle(session)
    memory.toggle(session)
    assert json.loads(path.read_text())["states"] == {}


class _Quick(gp.Calibration):
    """A short calibration, whose dot the script can follow."""

    dot = None

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options | {"hold": 0.6})

    def step(self, size, time=None):
        step = super().step(size, time=time)
        _Quick.dot = step.target
        return step


@pytest.mark.parametrize("content", ["", "[]", '{"source": 1, "states": {"gazepoint": {"version": 99}}}'])
def test_a_damaged_memory_is_written_anew(run, content):
    path = gp.config_folder() / "demo-player.json"
    path.write_text(content)
    run(lambda player: player.until("WAVE 1"))
    assert json.loads(path.read_text())["source"] == "gazepoint"


def test_with_no_command_a_window_offers_both_games(monkeypatch):
    demos = []
    monkeypatch.setattr(launcher, "Window", lambda *_: Player(lambda _: iter((None, "right", "enter"))))
    monkeypatch.setattr(play, "play", lambda demo, *_: demos.append(demo.name))
    with pytest.raises(SystemExit, match="0"):
        main([])
    assert demos == ["fps"]


@pytest.mark.parametrize("by", ["mouse_left", "enter"])
@pytest.mark.parametrize("hinted", [True, False])
def test_a_press_by_hand_uses_up_the_look_and_options_never_goes_on_to_store_a_file(
    run, by, hinted, monkeypatch
):
    if not hinted:  # the control: the same look does press what comes in its place
        monkeypatch.setattr(gp.GazeHook, "hint", lambda *_: None)

    def script(player):
        yield from ("escape", None)
        player.tracker.point = player.pointer = player.place("options")
        yield from player.wait(0.5)
        yield by
        yield from player.until("Sound: on", 0.3)
        assert player.place("sound") == player.pointer
        yield from player.wait(5.5)
        assert player.shows("Sound: on") == hinted

    run(script)
    assert not stored()


def test_a_pointer_that_is_the_eyes_presses_nothing_on_a_new_page_until_it_moves(run):
    def script(player):
        yield from (None, "escape", None)
        player.pointer = player.place("options")
        yield "mouse_left"
        yield from player.wait(1)
        player.tracker.point = player.place("sound")  # the tracker's error wanders there
        yield from player.wait(3)
        assert player.shows("Sound: on")
        player.pointer = player.place("dwell")
        yield from player.dwell("dwell")

    run(script, "ships --source mouse:webcam")


def test_a_player_rests_and_wakes_by_eye(run):
    def script(player):
        yield from ("escape", None)
        others = player.place("quit"), player.place("resume")
        yield from player.dwell("rest")
        yield from player.until("Resting", 0.3)
        assert player.session.hook.resting
        for point, seconds in (
            *((each, 3) for each in others),
            (player.place("wake"), 1.5),
            ((128, 40), 1.5),
        ):
            player.tracker.point = point
            yield from player.wait(seconds)
        assert player.shows("Resting")
        yield from player.dwell("wake")
        yield from player.until("Paused", 0.3)
        assert not player.session.hook.resting
        yield from player.dwell("resume")

    run(script)


@pytest.mark.parametrize("source", ["gazepoint", "simulated"])
def test_a_window_that_is_not_in_front_pauses_and_says_so(run, source):
    def script(player):
        yield from player.wait(0.3)
        player.screen.active = False
        yield from player.until("Paused The window was hidden, or another program had the focus.", 0.3)

    run(script, f"ships --source {source}")


@pytest.mark.parametrize("key", ["enter", None])
def test_a_webcam_that_has_moved_says_so_and_is_calibrated_again_even_without_hands(run, key, monkeypatch):
    monkeypatch.setattr(tracker, "PATIENCE", 1.0)
    monkeypatch.setattr(gp, "Calibration", _Quick)
    monkeypatch.setattr(Tracker, "name", "webcam")

    def script(player):
        camera = player.tracker
        camera.status = gp.Status("connecting", "Your head is far from where it was.")
        yield from player.wait(1.5)
        assert player.shows("far from where it was. Enter calibrates again.") and not player.shows(
            "by itself"
        )
        if not key:
            camera.head = (0, 0, 600, 0, 0, 0)
            yield from player.until("starts by itself", 0.3)
        yield key
        yield from player.wait(1.2)
        camera.status = gp.Status("tracking")
        for _ in player.until("Remember me?", 15):
            camera.point = _Quick.dot or (128, 72)
            yield

    run(script, "ships --source webcam")
