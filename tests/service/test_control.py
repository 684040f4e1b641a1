"""The player's page, and web games that ask for gaze, against our own service."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import gazeplug as gp
from tests.service.serving import Client, Eye, serving
from tests.service.test_access import get

GAME = "https://game.example"


class Page:
    """The player's page."""

    def __init__(self, service, origin="own", token=None):
        origin = service.url.replace("ws", "http") if origin == "own" else origin
        self.socket = connect(f"{service.url}/control", origin=origin, proxy=None).__enter__()
        self.say(token=service.token if token is None else token)

    def say(self, **command):
        self.socket.send(json.dumps(command))

    def until(self, condition):
        while not condition(state := json.loads(self.socket.recv(10))):
            pass
        return state

    def answer(self, game, **command):
        """Gives the game's next message."""
        assert game.welcome["waiting"] and game.welcome["condition"] == "not allowed"
        self.until(lambda state: state.get("requests"))
        self.say(**command)
        return json.loads(game.socket.recv(10))


def asking(service, origin=GAME, token=None):
    return Client(service, origin, path="/ask", token=token)


@pytest.fixture
def paged():
    with Eye() as eye, serving("--source", eye.source, "--page") as service:
        yield service


def test_an_allowed_game_gets_a_token_that_no_other_origin_can_use_and_nothing_is_stored(paged):
    page, game = Page(paged), asking(paged)
    token = page.answer(game, allow=GAME, remember=False)["token"]
    assert game.until(lambda answer: answer["point"]) and token != paged.token
    assert asking(paged, token=token).welcome["protocol"] == 1
    for origin, given in (
        (GAME, None),
        ("https://other.example", token),
        ("https://third.example", paged.token),
    ):
        with asking(paged, origin, given) as impostor:
            assert impostor.welcome["waiting"]
    assert "token" in Client(paged, token=token).welcome["error"]
    assert [path.name for path in gp.config_folder().iterdir()] == ["service.json"]


def test_a_remembered_game_is_let_in_after_a_restart_until_the_player_takes_that_back():
    with serving("--page") as service:
        token = Page(service).answer(asking(service), allow=GAME, remember=True)["token"]
    [stored] = gp.config_folder().iterdir()
    assert token not in stored.read_text() and (sys.platform == "win32" or not stored.stat().st_mode & 0o077)
    with serving("--page") as service:
        page, game = Page(service), asking(service, token=token)
        assert game.welcome["protocol"] == 1 and page.until(bool)["allowed"] == [[GAME, True]]
        page.say(revoke=GAME)
        assert json.loads(game.socket.recv(10))["condition"] == "not allowed"
        assert asking(service, token=token).welcome["waiting"] and not stored.exists()


def test_a_refused_game_is_told_and_cannot_ask_again(paged):
    assert "did not allow" in Page(paged).answer(asking(paged), refuse=GAME)["error"]
    for origin in (GAME, "null", "https://a.example/<b>"):
        assert "waiting" not in asking(paged, origin).welcome


def test_without_the_page_a_game_that_asks_is_told_why_it_gets_nothing(service):
    with asking(service, token=service.token) as game:
        assert game.welcome["condition"] == "not allowed" and "--allow" in game.welcome["error"]
        with pytest.raises(ConnectionClosed):
            game.frame()
    with pytest.raises(InvalidStatus, match="403"):
        Page(service)


def test_only_the_service_s_own_page_with_the_token_commands_it():
    with serving("--page", "--allow", GAME) as service:
        for origin in (None, GAME, "null", "http://127.0.0.1:1"):
            with pytest.raises(InvalidStatus, match="403"):
                Page(service, origin)
        for token in ("", "wrong", 7):
            assert Page(service, token=token).until(bool)["condition"] == "not allowed"
        page = Page(service)
        for command in ({"source": "udp:9"}, {"allow": GAME, "remember": True}, {"run": "x"}):
            page.say(**command)
            assert page.until(lambda state: "error" in state)
        assert get(service, "/player", Host="rebound.example")[0] == 403
        status, text, headers = get(service, "/player")
        assert status == 200 and service.token not in text
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_the_player_picks_a_tracker_has_it_remembered_and_quits(paged):
    page = Page(paged)
    with Client(paged) as game:
        page.say(source="mouse:webcam")
        with pytest.raises(ConnectionClosed, match="1012"):
            game.play(5)
    assert Client(paged).welcome["pointer"]
    page.say(remember=True)
    page.until(lambda state: state["remembers"])
    assert json.loads((gp.config_folder() / "choices.json").read_text())["source"] == "mouse:webcam"
    page.say(remember=False)
    page.say(quit=True)
    assert paged.process.wait(10) == 0 and not list(gp.config_folder().iterdir())


def test_a_game_s_own_service_ends_with_the_game():
    with serving("--page", "--for-game") as service:
        with Client(service) as game:
            game.play(0.6)
        assert service.process.wait(10) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script as the browser")
def test_the_browser_s_command_line_holds_no_token(tmp_path):
    browser, seen = tmp_path / "browser", tmp_path / "arguments"
    browser.write_text(f'#!/bin/sh\necho "$@" > {seen}.part && mv {seen}.part {seen}\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "gazeplug", "serve", "--demo", "--port", "0"]
    with subprocess.Popen(
        command, env=os.environ | {"BROWSER": str(browser)}, stdout=subprocess.DEVNULL
    ) as process:
        try:
            while not seen.exists() and process.poll() is None:
                time.sleep(0.05)
            token = json.loads((gp.config_folder() / "service.json").read_text())["token"]
            file = Path(urlsplit(seen.read_text().strip()).path)
            assert token not in seen.read_text() and re.search(
                f"url=http://127.0.0.1:.*#{token}", file.read_text()
            )
            assert not file.parent.stat().st_mode & 0o077
        finally:
            process.terminate()
    assert not file.exists()
