"""What a game can tell the hook: a window behind another, a click, rest, and a switch."""

import gc
import math

import numpy as np
import pytest

import gazeplug as gp
from tests.estimate.world import DEGREE, METHODS, Player, dwells
from tests.pipeline.test_markers import BETWEEN, PAIR, select

HERE, THERE, CLOSED = (300, 300), (600, 300), (math.nan, math.nan)
BUTTONS = {1: (*HERE, 96), 2: (*THERE, 96)}
every_method = pytest.mark.parametrize("method", METHODS)


def new(method="fused", **options):
    return Player(method, **{"accuracy": 1, "rate": 30, "jitter": 0.25} | options)


class Game:
    def __init__(self, **options):
        self.hook = gp.GazeHook(gp.PushSource(0.5), screen=gp.Screen(DEGREE), **options)
        self.shapes, self.frame = gp.Shapes((800, 600)), 0
        self.shapes.rect("play", 252, 252, 96, 96)
        self.random = np.random.default_rng(0)

    def play(self, seconds, gaze, each=lambda focus: None):
        """Gives the targets of the presses."""
        pressed = []
        for _ in range(round(30 * seconds)):
            self.frame += 1
            self.hook.source.push(*self.random.normal(gaze, 2), self.frame / 30)
            self.focus = self.hook.update(ids=self.shapes, time=self.frame / 30)
            each(self.focus)
            pressed += [event.target for event in self.focus.events if event.kind in ("dwell", "blink")]
        return pressed


def test_a_window_that_is_not_active_presses_learns_and_records_nothing(tmp_path):
    game = Game()
    with game.hook.record(tmp_path / "a.gaze"):
        game.play(0.3, HERE)
        game.hook.screen.active, learned = False, game.hook.save_state()
        assert not game.play(2, (330, 330)) and game.hook.save_state() == learned
        assert (game.focus.presence, game.focus.raw, game.focus.object) == ("away", None, None)
        game.hook.screen.active = True
        assert game.play(1, HERE) == ["play"]
    with gp.Recording(tmp_path / "a.gaze") as recording:
        assert len(recording.gaze) > 30 and recording.gaze.x.max() < 315


def test_gaze_from_while_a_hidden_game_drew_no_frames_is_not_recorded(tmp_path):
    game = Game()
    with game.hook.record(tmp_path / "a.gaze"):
        game.play(0.3, HERE)
        game.hook.screen.active = False
        for game.frame in range(10, 100):
            game.hook.source.push(700 + game.frame % 2, 500, game.frame / 30)
        game.hook.screen.active = True
        game.play(1, HERE)
    with gp.Recording(tmp_path / "a.gaze") as recording:
        assert len(recording.gaze) == 39 and recording.gaze.x.max() < 315


@every_method
@pytest.mark.parametrize("page", [1, 3])
def test_a_click_uses_up_the_look_on_this_page_and_the_next(method, page):
    player = new(method)
    player.play(0.3, HERE, BUTTONS)
    player.pipeline.hint(1)
    player.play(3, HERE, {page: BUTTONS[1]})
    player.play(1, THERE, BUTTONS)
    assert dwells(player) == [2]


@every_method
def test_while_resting_only_what_wakes_is_pressed(method):
    player = new(method, markers=True)
    player.objects.add(2, wakes=True)
    player.pipeline.resting = True
    focuses = (
        player.play(2, HERE, BUTTONS) + player.play(0.6, CLOSED, BUTTONS) + player.play(1, HERE, BUTTONS)
    )
    player.pipeline.press()
    focuses += player.play(1, HERE, BUTTONS) + player.play(
        3, (400, 100), {3: (372, 100, 52), 4: (428, 100, 52)}
    )
    assert not any(focus.markers or focus.progress for focus in focuses)
    assert {kind for kind, _ in player.events} <= {"enter", "leave"}
    player.play(1, THERE, BUTTONS)
    assert dwells(player) == [2]


def test_a_rest_that_begins_in_a_round_ends_it():
    player = new(accuracy=1.5, markers=True)
    assert player.play(0.6, BETWEEN, PAIR)[-1].markers
    player.pipeline.resting = True
    assert not player.play(0, BETWEEN, PAIR)[-1].markers


def test_the_rest_button_sleeps_and_wakes_by_eye_and_reading_across_it_does_not_wake_it():
    game = Game(markers=True)
    rest = gp.RestButton(game.hook)
    game.shapes.rect(rest.key, 540, 252, 120, 96)
    assert game.play(4, THERE, rest.update) == ["rest"] and rest.label == "Wake"
    assert not game.play(2, HERE, rest.update)
    for _ in range(5):  # lines of text, and then long looks at a film, which cross the button
        for x in range(420, 760, 45):
            assert not game.play(0.3, (x, 300), rest.update)
        assert not game.play(1.4, (600, 290), rest.update)
    game.play(0.5, HERE, rest.update)
    assert game.play(4, THERE, rest.update) == ["rest"] and not game.hook.resting
    assert game.play(1, HERE, rest.update) == ["play"]


@every_method
@pytest.mark.parametrize("dwell", [5, math.inf])
def test_a_switch_presses_what_is_looked_at_at_once_and_once_for_each_press(method, dwell):
    player = new(method, dwell=dwell)
    player.play(0.3, HERE, BUTTONS)
    for count in (1, 2):
        player.pipeline.press()
        player.play(0.1, HERE, BUTTONS)
        assert dwells(player) == [1] * count
        player.play(1, HERE, BUTTONS)
    player.play(1, THERE, BUTTONS)
    assert dwells(player) == [1, 1]


@pytest.mark.parametrize(("gaze", "own"), [(HERE, math.inf), ((100, 100), None), (None, None)])
def test_a_switch_on_what_never_fires_or_on_nothing_is_forgotten(gaze, own):
    player = new(dwell=math.inf)
    player.objects.add(1, dwell=own)
    player.play(0.7, gaze, BUTTONS)
    player.pipeline.press()
    player.play(0.7, gaze, BUTTONS)
    player.play(1, THERE, BUTTONS)
    assert not dwells(player)


def test_a_switch_is_for_where_the_eye_was_and_not_where_a_late_tracker_still_points():
    player = new(dwell=math.inf, latency=0.15)
    player.play(1, HERE, BUTTONS)
    player.pipeline.press()
    player.play(0.1, HERE, BUTTONS)
    player.play(0.5, THERE, BUTTONS)
    assert dwells(player) == [2]


@pytest.mark.parametrize("markers", [False, True])
def test_an_ambiguous_switch_asks_if_it_can_and_else_presses_nothing(markers):
    player = new(accuracy=1.5, dwell=math.inf, markers=markers)
    assert not any(focus.markers for focus in player.play(1, BETWEEN, PAIR))
    player.pipeline.press()
    select(player, 2, PAIR, BETWEEN - PAIR[2][:2])
    assert dwells(player) == [2] * markers


@pytest.mark.parametrize("change", ["pop-up", "cut", "waking", "saccade"])
def test_a_switch_presses_nothing_that_it_was_not_meant_for(change):
    player = new(dwell=math.inf)
    player.pipeline.resting = change == "waking"
    shown = {2: BUTTONS[2]} if change == "pop-up" else BUTTONS
    player.play(0.7, HERE, shown)
    player.pipeline.press()
    if change == "cut":
        player.pipeline.reset()
    elif change != "saccade":
        player.play(0.7, HERE, shown)
    player.pipeline.resting = False
    player.play(1.5, THERE if change == "saccade" else HERE, BUTTONS)
    assert not dwells(player)


@pytest.mark.parametrize(("back_at", "pressed"), [(HERE, []), (THERE, [2])])
def test_a_click_while_the_eye_is_lost_uses_up_only_the_look_that_was_lost(back_at, pressed):
    player = new()
    player.play(0.3, HERE, BUTTONS)
    player.play(0.2, CLOSED, BUTTONS)
    player.pipeline.hint(1)
    player.play(3, CLOSED, BUTTONS)
    player.play(2, back_at, BUTTONS)
    assert dwells(player) == pressed


def test_a_click_while_the_eye_is_on_a_marker_uses_up_the_look_that_it_returns_to():
    player = new(accuracy=1.5, markers=True)
    on_marker = select(player, 2, PAIR, BETWEEN - PAIR[2][:2], seconds=0.85)[-1].raw
    assert not dwells(player) and math.dist(on_marker, BETWEEN) > 3 * DEGREE
    player.pipeline.hint(2)
    player.play(0.3, on_marker, PAIR)
    select(player, 2, PAIR, BETWEEN - PAIR[2][:2])
    assert not dwells(player)


def test_a_repeat_goes_on_soon_after_a_rest():
    player = new()
    player.objects.add(1, repeat=0.3)
    player.play(5, HERE, BUTTONS)
    player.pipeline.resting = True
    player.play(0.2, HERE, BUTTONS)
    player.pipeline.resting = False
    before = len(dwells(player))
    assert min(focus.progress for focus in player.play(1.1, HERE, BUTTONS)) >= 0
    assert len(dwells(player)) == before + 3


def test_an_object_with_a_long_dwell_has_a_marker_too_but_is_not_pressed_early():
    player = new(accuracy=1.5, markers=True)
    player.objects.add(2, dwell=2.5)
    focuses = select(player, 2, PAIR, BETWEEN - PAIR[2][:2], seconds=6)
    assert {marker.object for marker in next(each.markers for each in focuses if each.markers)} == {1, 2}
    assert dwells(player) == [2] and focuses[-1].time >= 2.5


def test_a_game_that_draws_the_ring_but_no_markers_still_gets_its_dwell():
    player = new(jitter=0)
    for _ in range(60):
        if player.play(0, (389, 300), PAIR)[0].ring:
            player.pipeline.note_feedback()
    assert dwells(player) == [1]


@pytest.mark.parametrize("seed", [10, 12, 25, 26])
def test_a_tracker_s_wander_does_not_end_a_look_that_has_pressed(seed):
    eye = gp.PushSource()
    hook, pages = gp.GazeHook(gp.degrade(eye, "webcam", seed=seed), screen=gp.Screen(38)), 0
    for time in np.arange(30 * 22) / 30:
        shapes = gp.Shapes((1920, 1080))
        shapes.rect(f"link {pages}", 700, 400, 500, 280)
        eye.push(950, 540, time)
        pages += sum(event.kind == "dwell" for event in hook.update(ids=shapes, time=time).events)
    assert pages == 1


def test_a_part_of_a_thing_is_its_own_target_and_does_not_keep_the_thing_alive():
    class Enemy:
        pass

    game, enemy = Game(), Enemy()
    game.shapes.rect(enemy, 540, 200, 120, 300)
    game.shapes.rect(gp.Part(enemy, "head"), 552, 200, 96, 96)
    game.hook.objects.add(gp.Part(enemy, "head"), dwell=0.2)
    assert game.play(0.4, (600, 248)) == [gp.Part(enemy, "head")] and game.play(1, (600, 420)) == [enemy]
    id = game.hook.objects.id_of(gp.Part(enemy, "head"))
    game.shapes.clear()
    del enemy
    gc.collect()
    assert game.hook.objects.table().is_removed(id)
