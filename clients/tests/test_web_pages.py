"""The service's own pages: the player's, and the demo."""

# ruff: noqa: F811

import json
import os
import re
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import gazeplug as gp
from clients.tests.browser import CLIENTS, site
from clients.tests.player import MONITOR, until
from clients.tests.web import AWAY, Stage, address, box, minimised, origin, stage, window  # noqa: F401
from gazeplug.service.address import running
from tests.service.serving import Eye, free_port, serving
from tests.service.test_control import GAME, Page, asking

STATUS = "document.querySelector('[role=status]').textContent"
NOTICE = "document.querySelector('.gazeplug-notice')?.textContent"


def labelled(text):
    """An expression for the enabled button whose label starts so."""
    buttons = "[...(document.querySelector(':modal') ?? document).querySelectorAll('button:enabled')]"
    return f"{buttons}.find((each) => each.textContent.startsWith({json.dumps(text)}))"


def visit(window, desktop, player, service, path):
    """The page counts its animation frames as answers, since its client is out of a test's reach."""
    own = service.url.replace("ws", "http")
    player.eye.at = AWAY
    window.goto(f"{own}/{path}#{service.token}")
    window.evaluate("""window.answers = 0; window.landed = [];
        requestAnimationFrame(function count() { answers += 0.5; requestAnimationFrame(count) })""")
    return Stage(window, desktop, own, service, player)


def choose(stage, text, done):
    stage.wait(f"Boolean({labelled(text)})")
    stage.glance_away()
    stage.look(labelled(text))
    stage.wait(done)


def photograph(stage, name):
    stage.player.picture().save(CLIENTS.parent / f"build/web-{name}-{stage.page.engine}.png")


def test_the_player_s_page_is_worked_by_eye(window, desktop, player):
    with serving("--source", player.eye.source, "--page") as service:
        stage = visit(window, desktop, player, service, "player")
        stage.wait(f"{STATUS}.includes('eyes are seen')")
        assert "inaccurate on purpose" in stage.js(f"{labelled('The mouse')}.textContent")

        with asking(service) as game:
            stage.wait(f"Boolean({labelled('Always allow')})")
            assert stage.js("subject.textContent") == GAME
            photograph(stage, "request")
            stage.glance_away()
            stage.look(labelled("Always allow"))
            stage.wait("document.querySelector('button[data-gaze-focus]') !== null")
            stage.run_for(1.3)  # as long as a press of an ordinary button takes
            assert stage.js("document.querySelector('dialog').open")
            assert json.loads(game.socket.recv(30))["token"]
            assert GAME in (gp.config_folder() / "choices.json").read_text()
            choose(stage, "Remember", "remember.ariaPressed === 'true'")
            photograph(stage, "player")
            choose(stage, GAME, "!games.children.length")
            assert json.loads(game.socket.recv(30))["condition"] == "not allowed"

        with asking(service, "https://other.example") as game:
            choose(stage, "Refuse", "!document.querySelector('dialog').open")
            assert "did not allow" in json.loads(game.socket.recv(30))["error"]

        choose(stage, "The mouse", "question.textContent.startsWith('Switch')")
        choose(stage, "Go back", "!document.querySelector('dialog').open")
        choose(stage, "Quit", "question.textContent.startsWith('Quit')")
        choose(stage, "Quit", f"{STATUS}.includes('has stopped')")
        assert service.process.wait(30) == 0


def test_a_request_opens_the_player_s_page_again_if_that_cannot_be_seen(window, desktop, player, tmp_path):
    """A player who has no hands cannot turn to another tab."""
    opened = tmp_path / "opened"
    opener = tmp_path / "browser"
    opener.write_text(f"#!/bin/sh\necho >> {opened}\n")
    opener.chmod(0o700)
    command = [sys.executable, "-m", "gazeplug", "serve", "--page", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | {"BROWSER": str(opener)}) as process:
        try:
            until(opened.exists)
            opened.unlink()
            service = SimpleNamespace(**running())
            stage = visit(window, desktop, player, service, "player")
            stage.wait(f"Boolean({labelled('The mouse')})")
            with minimised(desktop):
                stage.wait("document.hidden")
                time.sleep(2)  # for the service to hear of it
                game = asking(service)
                until(opened.exists)
            with game:
                stage.wait(f"Boolean({labelled('Always allow')})")
        finally:
            process.terminate()


def test_a_game_asks_keeps_its_token_and_stops_asking_when_that_is_taken_back(
    window, desktop, origin, player
):
    with serving("--source", player.eye.source, "--page") as service:
        stage = Stage(window, desktop, origin, service, player)
        page = Page(service)
        window.goto(address(origin, box("it", 100, 100), url=service.url))
        stage.wait(f"gaze.condition === 'not allowed' && {NOTICE}?.includes('Allow it')")
        page.say(allow=origin, remember=False)
        stage.wait("gaze.condition === 'ready'")

        stage.open(box("it", 100, 100))
        assert stage.press("it") == "it"
        page.say(revoke=origin)
        stage.wait(f"{NOTICE}?.includes('took your gaze back')")
        stage.js("new Promise((resolve) => setTimeout(resolve, 4000))")
        assert "took your gaze back" in stage.js("gaze.status") and stage.js("localStorage.length") == 0
        stage.js("gaze.connect()")
        stage.wait("gaze.status.includes('Allow it')")
        window.goto(address(origin))


def test_the_demo_explains_the_pointer_stops_after_a_win_and_says_what_to_do_after_a_restart(
    window, desktop, player
):
    port = free_port()
    with serving("--demo", "--source", "mouse", "--port", port) as service:
        stage = visit(window, desktop, player, service, "")
        stage.point((100, 700))
        words = stage.wait("document.querySelector('dialog:modal')?.textContent")
        assert all(each in words for each in ("pointer is your eye", "on purpose", "move the pointer along"))
        stage.run_for(1)
        photograph(stage, "introduction")
        stage.point("start")
        stage.wait("!document.querySelector('dialog').open")
        stage.point((600, 20))
        stage.run_for(1)
        photograph(stage, "demo")
        stage.js("""window.tiles = [...document.querySelector("main").children];
            tiles.forEach((tile, n) => (tile.ariaPressed = String([0, 1, 3].includes(n))))""")
        stage.point("tiles[0]")
        stage.wait(f"{STATUS}.startsWith('You won')")
        stage.point("tiles[4]")
        stage.run_for(2.5)
        assert stage.js("tiles.every((tile) => tile.ariaPressed === 'false')")
        photograph(stage, "won")
        stage.point("deal")
        stage.wait(f"{STATUS}.endsWith('Moves: 0')")
        stage.point("rest")
        stage.wait(f"{STATUS}.startsWith('Resting')")
    with serving("--demo", "--port", port):
        stage.wait(f"{NOTICE}?.includes('Open the page from gazeplug')")


@pytest.mark.parametrize("number", [0, 1])
def test_the_manual_s_pages_work_from_a_copy_of_the_client(stage, tmp_path, number):
    sample = re.findall(r"```html\n(.*?)```", (CLIENTS.parent / "docs/web.md").read_text(), re.DOTALL)[number]
    shutil.copy(CLIENTS / "web/gazeplug.js", tmp_path)
    shutil.copytree(CLIENTS / "web/gazeplug", tmp_path / "gazeplug")
    with (
        site(tmp_path) as copy,
        Eye() as eye,
        serving("--source", eye.source, "--allow", copy) as service,
    ):
        client = tmp_path / "gazeplug.js"
        client.write_text(client.read_text().replace("ws://127.0.0.1:4245", service.url))
        style = "<!doctype html><style>button { margin: 200px; padding: 80px }</style>"
        (tmp_path / "index.html").write_text(style + sample)
        stage.page.goto(copy)

        def is_pressed_by_a_new_look():
            eye.at = AWAY
            time.sleep(1)
            eye.at = stage.on_display("document.querySelector('button')") / MONITOR
            time.sleep(2)
            return stage.js("document.querySelector('button').textContent") == "Pressed"

        until(is_pressed_by_a_new_look)
