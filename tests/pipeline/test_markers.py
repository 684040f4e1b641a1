"""Asking the eye, with simulated players."""

import math

import numpy as np
import pytest

from tests.estimate.world import DEGREE, Player, miss, shifted

PAIR = {1: (372, 300, 52), 2: (428, 300, 52)}
BETWEEN = np.array((400, 300))
KEYS = {
    1 + column + 6 * row: (250 + 60 * column, 240 + 60 * row, 54) for column in range(6) for row in range(3)
}


def new(**options):
    return Player(**{"accuracy": 1.5, "rate": 30, "jitter": 0.3, "markers": True} | options)


def select(player, id, squares, error=(0, 0), seconds=4, lag=6):
    """Look at `id` and follow its marker, `lag` frames late, until a dwell. Gives each focus."""
    focuses = []
    while len(focuses) < seconds * player.rate and not any(
        e.kind == "dwell" for f in focuses[-1:] for e in f.events
    ):
        seen = focuses[-lag].markers if len(focuses) >= lag else ()
        point = next((marker.point for marker in seen if marker.object == id), squares[id][:2])
        focuses += player.play(0, np.add(point, error), squares)
    return focuses


def pressed(player):
    return [id for kind, id in player.events if kind == "dwell"]


@pytest.mark.parametrize("id", PAIR)
@pytest.mark.parametrize(("rate", "latency"), [(30, 0), (60, 0), (30, 0.1)])
def test_following_a_marker_chooses_its_object_once(id, rate, latency):
    player, error = new(rate=rate, latency=latency), BETWEEN - PAIR[id][:2]
    focuses = select(player, id, PAIR, error, lag=round((0.2 + latency) * rate))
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


def test_a_player_who_follows_no_marker_still_gets_a_fairly_clear_button():
    player = new(accuracy=1)
    focuses = player.play(4.5, (382, 300), PAIR)
    assert any(focus.markers for focus in focuses) and pressed(player) == [1]
