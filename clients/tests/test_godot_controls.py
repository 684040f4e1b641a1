"""Godot's standard controls, worked by a simulated eye with no marking and no handler."""

import contextlib

import cv2
import numpy as np
import pytest

from clients.tests.godot import CLIENTS, godot
from clients.tests.player import Player, until
from gazeplug.pipeline.asking import COLOURS
from tests.service.serving import Eye, serving

SETTINGS, AWAY = CLIENTS / "tests/settings.gd", (1250, 750)
GAME, MORE = "#   Game   ", "#   More   "


class CarefulPlayer(Player):
    """Tells outlines from white text and the ring, and takes the inner of two, as round a scroll arrow."""

    def outline_round(self, place, picture):
        x, y = np.rint(place).astype(int)
        distances = {}
        for colour in COLOURS:
            mask = cv2.inRange(np.asarray(picture), np.subtract(colour, 6), np.add(colour, 6))
            length = 36 if min(colour) == 255 else 14
            upright = cv2.erode(mask, np.ones((length, 1)))
            level = cv2.erode(mask, np.ones((1, length)))
            rays = upright[y, x:], upright[y, x::-1], level[y:, x], level[y::-1, x]
            sides = [ray.argmax() for ray in rays if ray.any()]
            if len(sides) >= 3:
                distances[colour] = np.mean(sides)
        return min(distances, key=distances.get, default=None)


class User:
    """Finds a control by the end of its key, and follows its marker if one comes."""

    def __init__(self, game, eye, display):
        self.game = game
        self._eye = eye
        self._player = CarefulPlayer(eye, display)

    def place(self, key):
        return until(lambda: self.game.call("middle", key))

    def glance_away(self):
        self.game.look(self._eye, AWAY)
        self.game.play(0.8)

    def choose(self, key, done):
        self.glance_away()
        self._player.choose(self.game.on_desktop(self.place(key)), done)
        self.game.look(self._eye, AWAY)

    def work(self, key):
        """Gives the first change that the game reports."""
        before = len(self.game.said("changed"))
        self.choose(key, lambda: self.game.said("changed")[before:])
        return self.game.said("changed")[before]

    def open(self, key):
        before = self.game.call("windows")
        self.choose(key, lambda: self.game.said("windows")[-1:] == [str(before + 1)])

    def stare(self, key, seconds):
        self.glance_away()
        self.game.look(self._eye, self.place(key))
        self.game.play(seconds)

    def rest(self, key="Rest"):
        self.choose(key, lambda: self.game.said("resting")[-1:] == ["true"])

    def wake(self, key="Rest"):
        self.choose(key, lambda: self.game.said("resting")[-1:] == ["false"])

    def photograph(self, name):
        self._player.picture().save(CLIENTS.parent / f"build/godot-{name}.png")


@contextlib.contextmanager
def at_settings(desktop, eye, **options):
    with eye, serving("--source", eye.source), godot(desktop["DISPLAY"], SETTINGS, **options) as game:
        game.xdotool("mousemove", 5, 5)  # the real pointer is outside the window
        game.look(eye, AWAY)
        game.wait_for("ready")
        yield User(game, eye, desktop["DISPLAY"])


@pytest.fixture
def user(desktop):
    with at_settings(desktop, Eye()) as user:
        yield user


def test_a_simulated_webcam_player_works_each_control_rests_and_wakes(desktop):
    eye = Eye(accuracy=2, lifelike=True)
    eye.offset = 1.5 / 48, -1.15 / 28  # the webcam preset's bias in degrees, on this eye's screen
    with at_settings(desktop, eye) as user:
        game = user.game
        wanted = [user.work("Subtitles"), user.work("Music")]
        user.photograph("settings")
        user.open("Level")
        user.photograph("options")
        wanted += [user.work("#Hard"), user.work("Volume#right"), user.work("Language#Deutsch")]
        assert wanted == ["Subtitles true", "Music true", "Level 2", "Volume 60.0", "Language 1"]

        user.rest()
        user.stare("Apply", 3)
        user.wake()
        assert game.said("changed") == wanted

        wanted.append(user.work(MORE))
        assert game.call("middle", "Slot5") is None
        user.choose("Saves#down", lambda: "scrolled" in game)
        wanted += [user.work("Slot5"), user.work("Apply")]
        assert wanted[5:] == ["Tabs 1", "Slot5 pressed", "Apply pressed"]
        assert game.said("changed") == wanted and not game.said("dwelt")


def test_menus_with_icons_separators_and_submenus_and_the_other_buttons(user):
    user.work(MORE)
    assert [user.work("Help"), user.work("Picture")] == ["Help pressed", "Picture pressed"]
    for item, index in [("#Open", 0), ("#Hints", 2), ("#Quit", 5)]:
        user.open("Menu")
        assert user.work(item) == f"Menu {index}"
    user.open("Menu")
    user.open("#Recent")
    user.photograph("menu")
    assert user.work("#Forest") == "Recent 1"


def test_a_menu_can_be_left_without_a_choice(user):
    user.open("Level")
    user.choose("Close", lambda: user.game.said("windows")[-1] == "0")
    assert not user.game.said("changed")


def test_a_slider_repeats_and_a_list_scrolls(user):
    game = user.game
    user.choose("Volume#left", lambda: len(game.said("changed")) == 3)
    assert game.said("changed")[:3] == ["Volume 40.0", "Volume 30.0", "Volume 20.0"]
    assert game.call("middle", "#Dansk") is None
    user.choose("Language#down", lambda: game.call("middle", "#Dansk"))
    assert user.work("#Svenska") == "Language 5"


def test_what_is_disabled_or_marked_by_hand_is_not_clicked(user):
    game = user.game
    game.call("change", "Volume", "editable", False)
    game.call("change", "Music", "disabled", True)
    game.call("mark_by_hand", "Apply")
    for key in ("Volume#left", "Music", "#Italiano"):
        user.stare(key, 1.5)
    user.choose("Apply", lambda: game.said("dwelt") == ["Apply"])
    user.work("Subtitles")
    assert game.said("changed") == ["Subtitles true"]


def test_a_player_who_rests_can_wake_under_a_dialog(user):
    user.rest()
    assert user.game.call("middle", "Wake") is None
    user.game.call("open_dialog")
    user.stare("Fine", 1.5)
    user.photograph("wake")
    assert not user.game.said("changed")
    user.wake("Wake")
    assert user.work("Fine") == "Dialog confirmed"


def test_the_game_and_a_click_set_the_rest_too(user):
    game = user.game
    game.call("write", "resting", True)
    user.stare("Apply", 1.5)
    assert not game.said("changed") and game.call("value", "Rest", "text") == "Wake"
    game.point_at(user.place("Rest"))
    game.xdotool("click", 1)
    until(lambda: game.said("resting") == ["true", "false"])
    assert user.work("Apply") == "Apply pressed"


def test_without_embedded_windows_buttons_work_and_a_menu_gets_an_error(desktop):
    with at_settings(desktop, Eye(), errs=True) as user:
        user.game.call("unembed")
        assert user.work("Subtitles") == "Subtitles true"
        user.choose("Level", user.game.errors)
        assert "Level" in user.game.errors()[0] and "embed_subwindows" in user.game.errors()[0]
