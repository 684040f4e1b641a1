"""Asking the eye, with simulated players."""

import math
from collections import deque

import numpy as np
import pytest

from benchmarks.accuracy.followers import Follower, simulated
from tests.estimate.world import DEGREE, Player, miss, shifted

PAIR = {1: (372, 300, 52), 2: (428, 300, 52)}
BETWEEN = np.array((400, 300))
MENU = {1 + row: (400, 132 + 67 * row, (264, 60)) for row in range(6)}
KEYS = {
    1 + column + 6 * row: (250 + 60 * column, 240 + 60 * row, 54) for column in range(6) for row in range(3)
}


def new(**options):
    return Player(**{"accuracy": 1.5, "rate": 30, "jitter": 0.3, "markers": True} | options)


def select(player, id, squares, error=(0, 0), seconds=4, late=0.0, trials=None, tracker=None):
    """Look at `id` and follow its marker as real eyes do, until a dwell. Gives each focus.

    The readings are `late` by so many seconds. `tracker` is a function that spoils them further.
    """
    eye, focuses = Follower(simulated(0) if trials is None else trials, player.random), []
    readings = deque(maxlen=round(late * 30) + 1)
    while len(focuses) < seconds * player.rate and not dwelt(focuses):
        markers = focuses[-1].markers if focuses else ()
        marker = next((complex(*each.point) / DEGREE for each in markers if each.object == id), None)
        readings.append(eye.step(complex(*squares[id][:2]) / DEGREE, marker)[0] * DEGREE)
        reading = np.add((readings[0].real, readings[0].imag), error)
        for _ in range(player.rate // 30):
            focuses += [] if dwelt(focuses) else player.play(0, (tracker or np.array)(reading), squares)
    return focuses


def dwelt(focuses):
    return any(event.kind == "dwell" for focus in focuses[-1:] for event in focus.events)


def pressed(player):
    return [id for kind, id in player.events if kind == "dwell"]


@pytest.mark.parametrize("id", PAIR)
@pytest.mark.parametrize(("rate", "latency"), [(30, 0), (60, 0), (30, 0.1)])
def test_following_a_marker_chooses_its_object_once(id, rate, latency):
    player, error = new(rate=rate, latency=latency), BETWEEN - PAIR[id][:2]
    focuses = select(player, id, PAIR, error, late=latency)
    first = next(focus for focus in focuses if focus.markers)
    assert 0.3 < first.time < 0.5 and focuses[-1].time < 1.4 and not focuses[-1].markers
    assert all(math.dist(marker.point, PAIR[marker.object][:2]) < 4 for marker in first.markers)
    assert not any(focus.markers for focus in player.play(3, BETWEEN, PAIR)[-30:]) and pressed(player) == [id]


def test_a_followed_marker_calibrates_so_the_hook_asks_less_and_less():
    player, error, asked = new(), np.multiply((2.2, -1.4), DEGREE), []
    order = [8, 3, 17, 10, 1, 12, 14, 5, 9, 16, 2, 11]
    for id in order:
        asked.append(any(focus.markers for focus in select(player, id, KEYS, error)))
    assert pressed(player) == order and asked[0] and sum(asked[6:]) <= 1
    assert miss(player, (400, 300), shifted(2.2, -1.4)) < 0.4


@pytest.mark.parametrize("start", [2, 6, 10, 14])
@pytest.mark.parametrize("frames", [5, 10])
def test_a_glance_at_a_marker_is_not_following_it(start, frames):
    player = new()
    while not (focus := player.play(0, BETWEEN, PAIR)[0]).markers:
        pass
    place = player.play(start / 30, BETWEEN, PAIR)[-1].markers[0].point
    player.play(frames / 30, place, PAIR)
    player.play(1.2 - (start + frames) / 30, BETWEEN, PAIR)
    assert focus.markers and not pressed(player)


def test_nobody_is_asked_who_reads_or_passes_or_is_clear_or_looks_at_nothing():
    player = new(accuracy=0.7, jitter=0.2)
    focuses = [focus for word in range(20) for focus in player.play(0.27, (250 + 40 * (word % 8), 270), KEYS)]
    focuses += player.play(2, (700, 550), KEYS) + player.play(2, (100, 100), {1: (100, 100, 120)})
    assert not any(focus.markers for focus in focuses) and pressed(player) == [1]


@pytest.mark.parametrize("corner", [(20, 20), (780, 580), (400, 15)])
def test_markers_stay_on_screen_and_part_from_each_other(corner):
    squares = {
        id: (corner[0] + 28 * (id % 2 - 0.5), corner[1] + 12 * (id // 3 - 0.5), 12) for id in range(1, 5)
    }
    shown = [
        [each.point for each in focus.markers] for focus in new().play(1.1, corner, squares) if focus.markers
    ]
    assert (np.min(shown, (0, 1)) >= 0).all() and (np.max(shown, (0, 1)) <= (800, 600)).all()
    paths = np.subtract(shown, shown[0]).swapaxes(0, 1)
    assert min(abs(a - b).max() for at, a in enumerate(paths) for b in paths[:at]) > DEGREE


@pytest.mark.parametrize("change", ["away", "removed", "hidden", "reset", "off"])
def test_markers_go_when_there_is_nothing_left_to_ask(change):
    player = new()
    assert player.play(0.5, BETWEEN, PAIR)[-1].markers
    {"removed": lambda: player.objects.remove(1), "reset": player.pipeline.reset}.get(change, int)()
    player.pipeline.markers = change != "off"
    gaze, squares = (100, 500) if change == "away" else BETWEEN, {} if change == "hidden" else PAIR
    assert not player.play(0.25 if change == "away" else 0, gaze, squares)[-1].markers and not pressed(player)


def test_a_marker_chooses_nothing_before_its_dwell_time_and_never_fires_an_object_without_one():
    player = new(dwell=2)
    player.objects.add(2, dwell=math.inf)
    focuses = select(player, 1, PAIR, BETWEEN - PAIR[1][:2])
    assert pressed(player) == [1] and focuses[-1].time >= 2 - 0.05
    assert {marker.object for focus in focuses for marker in focus.markers} == {1}


def test_without_markers_an_ambiguous_look_is_unsure_once_and_presses_nothing():
    player = new(markers=False)
    focuses = player.play(5, BETWEEN, PAIR)
    (unsure,) = (event for focus in focuses for event in focus.events if event.kind == "unsure")
    assert unsure.object in PAIR and unsure.time == pytest.approx(1.6, abs=0.11)
    assert not pressed(player) and not any(focus.markers for focus in focuses)


@pytest.mark.parametrize("x", [389, 393])
def test_a_player_who_follows_no_marker_still_gets_a_fairly_clear_button(x):
    player = new(accuracy=1)
    focuses = player.play(4.5, (x, 300), PAIR)
    assert any(focus.markers for focus in focuses) and pressed(player) == [1]


def order(seed, count, ids=MENU):
    """Never one twice running."""
    return (np.cumsum(np.random.default_rng(seed).integers(1, len(ids), count)) % len(ids) + 1).tolist()


@pytest.mark.parametrize("late", [0, 0.1, 0.2])
def test_a_latency_that_is_not_stated_costs_no_press_and_is_learned(late):
    player, meant = new(accuracy=2.5), order(0, 10)
    player.pipeline.certainty = 0.9  # so that it keeps asking
    for id in meant:
        select(player, id, MENU, (30, 45), late=late)
    assert pressed(player) == meant
    assert 0.4 * late <= player.pipeline._selection.follower.latency <= late + 0.03


@pytest.mark.parametrize(
    ("hertz", "gap"), [(0.4, 2.5), (0.65, 2.5), (0.9, 2.5), (0.4, 0), (0.65, 0), (0.9, 0)]
)
def test_an_eye_that_follows_something_else_round_a_circle_answers_no_marker(hertz, gap):
    """With no `gap` the circle touches the buttons, so that the hook does ask."""
    player = new(accuracy=0.5 if gap else 2, jitter=0.1, certainty=0.85)
    centre = 400, 300 + 26 + (gap + 1.5) * DEGREE

    def circling(time):
        return np.add(
            centre,
            1.5 * DEGREE * np.array([math.cos(math.tau * hertz * time), math.sin(math.tau * hertz * time)]),
        )

    player.play(30, circling, PAIR)
    assert not pressed(player) and (not gap or miss(player, centre, shifted(0, 0)) < 1)


@pytest.mark.parametrize("change", ["object's dwell", "hook's dwell", "reused", "covered", "nothing"])
def test_what_changes_in_a_round_counts(change):
    player, squares = new(), dict(PAIR)
    player.objects.add(1)

    def changing(reading):
        if player.frame == 21:  # 0.3 s into the round
            if change == "object's dwell":
                player.objects.update(1, dwell=math.inf)
            if change == "hook's dwell":
                player.pipeline.dwell = math.inf
            if change == "reused":
                player.objects.add(1)
            if change == "covered":
                player.objects.add(3, background=True)
                squares[3] = (372, 290, 60)
        return reading

    focuses = select(player, 1, squares, BETWEEN - PAIR[1][:2], seconds=1.4, tracker=changing)
    assert focuses[20].markers and pressed(player) == ([1] if change == "nothing" else [])


@pytest.mark.parametrize(("certainty", "fires"), [(0.95, True), (1, False)])
def test_a_followed_marker_must_reach_its_object_s_certainty(certainty, fires):
    player = new()
    player.objects.add(1, certainty=certainty)
    focus = select(player, 1, PAIR, BETWEEN - PAIR[1][:2])[-1]
    assert pressed(player) == [1] * fires and (not fires or certainty <= focus.confidence < 1)


def test_a_player_who_never_follows_soon_gets_buttons_as_fast_as_without_markers():
    def seconds(markers):
        player, meant = new(accuracy=1, markers=markers), order(1, 12)
        times = [len(select(player, id, MENU, (0, 19 - id % 2 * 38), trials=[])) / 30 for id in meant]
        assert pressed(player) == meant
        return times

    asking, plain = seconds(True), seconds(False)
    assert sum(asking[:6]) > sum(plain[:6]) + 0.5 and sum(asking[6:]) <= sum(plain[6:]) + 0.2


@pytest.mark.parametrize("gap", [2.5, 3, 5.5, 6])
@pytest.mark.parametrize("squares", [MENU, {1: (400, 132, 60)}], ids=["menu", "lone button"])
def test_with_a_good_tracker_a_rest_on_blank_ground_brings_no_dots(squares, gap):
    lower = {id: (x, y + 70, size) for id, (x, y, size) in squares.items()}
    focuses = new(accuracy=0.5, jitter=0.1).play(8, (400, 172 - gap * DEGREE), lower)
    assert not any(focus.markers or focus.events for focus in focuses)


@pytest.mark.parametrize("seed", range(3))
def test_a_held_row_repeats_while_the_tracker_wanders_to_its_edge_and_no_dots_run(seed):
    player = new(accuracy=1, jitter=0.5, seed=seed)
    player.objects.add(3, repeat=0.4)
    select(player, 3, MENU)
    focuses = player.play(6, lambda time: (400, MENU[3][1] + 34 * math.sin(time)), MENU)
    assert set(pressed(player)) == {3} and len(pressed(player)) >= 14
    assert not any(focus.markers for focus in focuses)


@pytest.mark.parametrize(("accuracy", "named"), [(0.3, 3), (2.5, None)])
def test_a_blink_names_an_object_only_on_a_dwell_s_evidence(accuracy, named):
    player = new(accuracy=accuracy, jitter=0.1, certainty=0.95, markers=False)
    steps = (0.4, MENU[3][:2]), (0.45, (math.nan, math.nan)), (0.3, MENU[3][:2])
    focuses = [focus for step in steps for focus in player.play(*step, MENU)]
    assert [event.object for focus in focuses for event in focus.events if event.kind == "blink"] == [named]


@pytest.mark.parametrize("error", [0, 24])
def test_spikes_of_glare_cost_no_press(error):
    player, meant = new(accuracy=1), order(2, 20)

    def glare(reading):
        turn = player.random.uniform(0, math.tau)
        return reading + (player.random.random() < 0.15) * 5 * DEGREE * np.array(
            [math.cos(turn), math.sin(turn)]
        )

    for id in meant:
        select(player, id, MENU, (0, error), tracker=glare)
    assert pressed(player) == meant


@pytest.mark.parametrize("back", [False, True])
def test_after_an_answer_neither_the_marker_s_end_nor_its_start_is_pressed_again(back):
    player = new(accuracy=2.5)
    panel = {99: (400, 300, 800)} | KEYS
    focuses = select(player, 9, panel, (20, 30))
    assert focuses[-2].markers
    player.play(0.3, focuses[-1].raw, panel)
    player.play(3, focuses[0].raw if back else focuses[-1].raw, panel)
    assert pressed(player) == [9]


@pytest.mark.parametrize("step", [(60, 0), (0, 60), (-60, 0)])
def test_a_scan_along_rows_and_columns_answers_no_marker(step):
    keys = {1 + x + 12 * y: (70 + 60 * x, 60 + 60 * y, 54) for x in range(12) for y in range(9)}
    player, asked = new(accuracy=2.5), 0
    for line in range(6):
        start = np.add((400, 300), np.multiply(step, -4)) + np.multiply(step[::-1], line - 3)
        for look in range(9):
            focuses = player.play(player.random.uniform(0.3, 0.5), start + np.multiply(step, look), keys)
            asked += bool(focuses[-1].markers)
    assert asked > 10 and not pressed(player)


def test_a_marker_goes_with_its_moving_object():
    def squares(time):
        return {id: (x + 60 * time, y, side) for id, (x, y, side) in PAIR.items()}

    player, eye, focus = new(), Follower(simulated(1), np.random.default_rng(0)), None
    while player.time < 3 and not pressed(player):
        carried = 60 * player.time / DEGREE
        markers = focus.markers if focus else ()
        marker = next((complex(*each.point) / DEGREE - carried for each in markers if each.object == 2), None)
        gaze = (eye.step(complex(428, 300) / DEGREE, marker)[0] + carried) * DEGREE
        asked, focus = bool(markers), player.play(0, (gaze.real - 28, gaze.imag), squares)[0]
    assert pressed(player) == [2] and asked
