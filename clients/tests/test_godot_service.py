"""The add-on when the service is absent, hung or unwilling, and when it has to start one."""

import json
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from clients.tests.godot import CLIENTS, godot
from clients.tests.player import MARKER, Player, until
from tests.service.serving import Eye, serving

CASES = CLIENTS / "tests/cases.gd"
SUBJECT, AWAY = (270, 280), (1250, 750)


def press(game, eye):
    game.wait_for("ready")
    game.look(eye, AWAY)
    game.play(1)
    before = len(game.said("dwelt"))
    game.look(eye, SUBJECT)
    until(lambda: game.said("dwelt")[before:] == ["subject"])


def test_a_player_without_a_service_is_told_once(desktop):
    with godot(desktop["DISPLAY"], CASES, "two_buttons") as game:
        until(lambda: "not running" in game.call("notice"))
        Player(None, desktop["DISPLAY"]).picture().save(CLIENTS.parent / "build/godot-notice.png")
        until(lambda: not game.call("notice"))
        time.sleep(3)
        assert not game.call("notice") and game.read("condition") == "no service" and game.read("status")


def test_a_tracker_that_stops_is_told_of_for_as_long_as_that_lasts(desktop):
    eye = Eye()
    with serving("--source", eye.source), godot(desktop["DISPLAY"], CASES, "two_buttons") as game:
        with eye:
            game.wait_for("ready")
        game.wait_for("no eye")
        time.sleep(12)
        assert game.call("notice") == game.read("status") != ""


def test_a_hung_service_is_told_of_and_stalls_nothing(desktop):
    with (
        Eye() as eye,
        serving("--source", eye.source) as service,
        godot(desktop["DISPLAY"], CASES, "two_buttons") as game,
    ):
        press(game, eye)
        service.process.send_signal(signal.SIGSTOP)
        try:
            until(lambda: "not responding" in game.call("notice"))
            assert game.read("condition") == "not responding" and game.read("target") is None
        finally:
            service.process.send_signal(signal.SIGCONT)
        press(game, eye)
        assert not game.call("notice")


def test_a_service_that_hangs_before_the_game_starts_holds_it_up_only_briefly(desktop):
    with Eye() as eye, serving("--source", eye.source) as service:
        service.process.send_signal(signal.SIGSTOP)
        try:
            with godot(desktop["DISPLAY"], CASES, "calibrating_at_once") as game:
                game.wait_for("not responding")
                until(lambda: game.said("calibrated"))
                assert game.said("needs") == ["false"]
                assert game.said("calibrated")[0].startswith("false gazeplug is not responding")
        finally:
            service.process.send_signal(signal.SIGCONT)


def test_a_wrong_token_is_told_of_and_the_right_one_gets_in(desktop):
    with (
        Eye() as eye,
        serving("--source", eye.source) as service,
        godot(desktop["DISPLAY"], CASES, "disabled", "two_buttons") as game,
    ):
        game.wait_for("off")
        for name, value in {"url": service.url, "token": "wrong", "enabled": True}.items():
            game.call("write", name, value)
        until(lambda: game.call("notice"))
        assert game.read("condition") == "not allowed"
        game.call("write", "token", service.token)
        press(game, eye)


def test_calibrating_in_ready_waits_for_a_service_that_comes_later(desktop, player):
    with godot(desktop["DISPLAY"], CASES, "calibrating_at_once") as game:
        game.wait_for("no service")
        with serving("--source", player.eye.source):
            player.look(MARKER)
            until(lambda: game.said("calibrated"))
        assert game.said("calibrated")[0].startswith("true")


@pytest.fixture
def uncalibrated(tmp_path, monkeypatch):
    """Services then say that their tracker needs calibrating, as a new webcam does."""
    patch = "from gazeplug.calibration.procedure import Calibration as C; C.needed = staticmethod(bool)"
    (tmp_path / "sitecustomize.py").write_text(patch)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(CLIENTS.parent)]))


def test_ready_learns_that_calibration_is_needed_and_the_player_is_told(desktop, uncalibrated):
    with (
        Eye() as eye,
        serving("--source", eye.source),
        godot(desktop["DISPLAY"], CASES, "calibrating_at_once") as game,
    ):
        game.wait_for("calibrating")
        assert game.said("needs") == ["true"]
        game.xdotool("key", "Escape")
        until(lambda: "calibrated" in game.call("notice"))
        assert game.read("condition") == "not calibrated" and game.read("needs_calibration")
        game.call("run", "press")
        game.wait_for("calibrating")


@pytest.fixture
def shipped(tmp_path, player):
    """A folder that stands for the frozen service. It notes each start in the file "starts"."""
    folder = tmp_path / "gazeplug-service"
    folder.mkdir()
    serve = f"{sys.executable} -m gazeplug serve --port 0 --json --source {player.eye.source}"
    program = folder / "gazeplug-service"
    program.write_text(
        f'#!/bin/sh\necho $$ "$@" >> {tmp_path}/starts\ncd {CLIENTS.parent}\nexec {serve} "$@" > /dev/null\n'
    )
    program.chmod(0o755)
    return folder


@pytest.mark.parametrize("stale", [False, True], ids=["no file", "a stale file"])
def test_the_service_beside_the_game_is_started_and_ends_with_it(desktop, player, shipped, stale):
    address = Path(os.environ["GAZEPLUG_HOME"], "service.json")
    if stale:
        with serving("--source", "mouse") as gone:
            pass
        address.write_text(json.dumps({"url": gone.url, "token": gone.token}))
    with godot(desktop["DISPLAY"], CASES, "two_buttons", beside=shipped) as game:
        press(game, player.eye)
        [start] = (shipped.parent / "starts").read_text().splitlines()
        assert start.split()[1:] == ["--page", "--for-game"] and address.exists()
    until(lambda: not address.exists())


def test_it_is_not_started_if_one_is_running_or_gaze_is_off(desktop, player, shipped):
    starts = shipped.parent / "starts"
    with (
        serving("--source", player.eye.source),
        godot(desktop["DISPLAY"], CASES, "two_buttons", beside=shipped) as game,
    ):
        press(game, player.eye)
    with godot(desktop["DISPLAY"], CASES, "disabled", "two_buttons", beside=shipped) as game:
        game.wait_for("off")
        time.sleep(2)
        assert not starts.exists() and not game.call("notice")
        game.call("write", "enabled", True)
        press(game, player.eye)
    assert starts.exists()
    until(lambda: not Path(os.environ["GAZEPLUG_HOME"], "service.json").exists())
