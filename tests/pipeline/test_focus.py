"""Events, blinks and bad gaze, for every method."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from tests.estimate.world import LAYOUT, METHODS, Player, view

SQUARES = {1: (300, 300, 120), 2: (420, 300, 120)}
FIRST, SECOND, NOWHERE, BLINK = (300, 300), (420, 300), (650, 80), (math.nan, math.nan)

pytestmark = pytest.mark.parametrize("method", METHODS)


def test_a_visit_has_one_enter_one_dwell_and_one_leave(method):
    player = Player(method)
    focuses = player.play(2, FIRST, SQUARES)
    player.play(0.3, NOWHERE, {1: SQUARES[1]})
    assert player.events == [("enter", 1), ("dwell", 1), ("leave", 1)]
    assert focuses[36].events == (gp.Event("dwell", 1, 0.6),) and focuses[-1].dwell == pytest.approx(119 / 60)


def test_going_to_a_neighbour_that_is_no_target_leaves_exactly_once(method):
    player = Player(method)
    player.objects.add(2, background=True)
    player.play(0.3, FIRST, SQUARES)
    focus = player.play(1, SECOND, SQUARES)[-1]
    assert player.events == [("enter", 1), ("leave", 1)]
    assert focus.object is None and focus.confidence > 0.9 and not focus.candidates


def test_leaving_just_before_the_dwell_time_fires_nothing(method):
    player = Player(method)
    for _ in range(2):
        player.play(0.55, FIRST, SQUARES)
        player.play(0.35, NOWHERE, SQUARES)  # longer than a glance
    assert ("dwell", 1) not in player.events


def test_each_object_can_have_its_own_threshold(method):
    player = Player(method, dwell=0.3)
    player.objects.add(1, dwell=1.5)
    player.play(1, FIRST, SQUARES)
    player.play(0.5, SECOND, SQUARES)
    assert [event for event in player.events if event[0] == "dwell"] == [("dwell", 2)]


@pytest.mark.parametrize("lost", [BLINK, None, (1e30, 0)])
def test_the_object_holds_through_a_blink_for_a_bounded_time(method, lost):
    player = Player(method)
    player.play(0.25, FIRST, SQUARES)
    focuses = player.play(1, lost, SQUARES)
    assert all(focus.object == 1 for focus in focuses[:28]) and focuses[25].state == "lost"
    presence = "absent" if lost is None else "looking"  # it may yet be a deliberate blink
    assert focuses[-1] == gp.Focus(focuses[-1].time, presence=presence) and player.events == [
        ("enter", 1),
        ("leave", 1),
    ]
    assert player.play(1, lost, SQUARES)[-1].presence == "absent"
    assert player.play(0.1, SECOND, SQUARES)[0].object == 2


def test_a_blink_pauses_the_dwell(method):
    player = Player(method)
    before = player.play(0.5, FIRST, SQUARES)[-1]
    assert player.play(0.3, BLINK, SQUARES)[-1].dwell == before.dwell
    player.play(0.15, FIRST, SQUARES)
    assert player.events == [("enter", 1), ("dwell", 1)]


@pytest.mark.parametrize("gaze", [FIRST, BLINK])
def test_a_removed_object_is_left_at_once_even_if_it_is_still_drawn(method, gaze):
    player = Player(method)
    player.play(0.5, FIRST, {1: SQUARES[1]})
    player.objects.remove(1)
    focuses = player.play(0.3, gaze, {1: SQUARES[1]})
    assert focuses[0].events == (gp.Event("leave", 1, 0.5),)
    assert not any(focus.object or focus.candidates for focus in focuses)


def test_a_reused_id_carries_no_dwell_over(method):
    player = Player(method)
    player.objects.add(1)
    player.play(0.5, FIRST, SQUARES)
    player.objects.remove(1)
    player.objects.add(1)
    assert player.play(0.5, FIRST, SQUARES)[0].dwell == 0
    assert player.events == [("enter", 1), ("leave", 1), ("enter", 1)]


def test_an_id_that_was_never_added_and_is_reused_carries_no_dwell_over(method):
    player = Player(method)
    player.play(0.5, FIRST, SQUARES)
    player.objects.remove(1)
    player.objects.add(1)
    assert player.play(0.5, FIRST, SQUARES)[0].dwell == 0


@pytest.mark.parametrize("apart", [0, 1])
@pytest.mark.parametrize(("late", "latency"), [(3, 0), (0, 0.1)])
def test_a_reused_id_is_not_focused_where_older_views_show_the_removed_object(method, apart, late, latency):
    pipeline, objects, views, events = Player(method, latency=latency).pipeline, gp.Objects(), [], []
    objects.add(1)
    for frame in range(40):
        if frame == 20 - apart:
            objects.remove(1)
        if frame == 20:
            objects.add(1)
        views.append(view(frame / 60, {1: (*(FIRST if frame < 20 else NOWHERE), 120)}, objects))
        samples, arrived = [gp.Sample(frame / 60, *FIRST)], views[-1 - late :][:1] if frame >= late else []
        events += pipeline.step(frame / 60, LAYOUT, samples, arrived, objects.table()).events
    assert [event.kind for event in events] == ["enter", "leave"]


@pytest.mark.parametrize(("away", "fired"), [(False, True), (True, False)])
def test_a_hitch_counts_as_dwell_only_if_the_eye_stayed(method, away, fired):
    player = Player(method)
    player.play(0.1, FIRST, SQUARES)
    samples = [gp.Sample(n / 60, *(NOWHERE if away and n < 45 else FIRST)) for n in range(6, 55)]
    seen = view(0.9, SQUARES)
    focus = player.pipeline.step(0.9, LAYOUT, samples, [seen], seen.objects)
    assert focus.object == 1 and focus.events == ((gp.Event("dwell", 1, 0.9),) if fired else ())


@pytest.mark.parametrize("rate", [60, 120, 400])
def test_a_tracker_that_drops_every_other_sample_is_followed(method, rate):
    pipeline, events = Player(method).pipeline, []
    for n in range(0, 2 * rate, 2):
        samples = [gp.Sample(n / rate, *(FIRST if n < rate else SECOND)), gp.Sample((n + 1) / rate, *BLINK)]
        seen = view(samples[1].time, SQUARES)
        events += pipeline.step(seen.time, LAYOUT, samples, [seen], seen.objects).events
    assert [event[:2] for event in events] == [
        ("enter", 1), ("dwell", 1), ("leave", 1), ("enter", 2), ("dwell", 2)
    ]  # fmt: skip


@pytest.mark.parametrize("late", [0, 2])
@pytest.mark.parametrize("scale", [0.5, 0.95, 2])
def test_a_change_of_resolution_does_not_end_the_visit(method, scale, late):
    pipeline, views, events = Player(method).pipeline, [], []
    for frame in range(60):
        now = scale if frame >= 20 else 1
        views.append(view(frame / 60, SQUARES, scale=now))
        samples = [gp.Sample(frame / 60, SECOND[0] * now, SECOND[1] * now)]
        arrived = views[-1 - late :][:1] if frame >= late else []
        events += pipeline.step(frame / 60, views[-1].layout, samples, arrived, views[-1].objects).events
    assert [event[:2] for event in events] == [("enter", 2), ("dwell", 2)]


@pytest.mark.parametrize("cut", ["reset", "pause", "rewind"])
def test_a_reset_or_a_pause_ends_the_visit(method, cut):
    player = Player(method)
    player.play(0.5, FIRST, SQUARES)
    if cut == "reset":
        player.pipeline.reset()
    player.frame += {"reset": 0, "pause": 300, "rewind": -30}[cut]
    player.play(0.5, FIRST, SQUARES)
    assert player.events == [("enter", 1), ("leave", 1), ("enter", 1)]


def test_gaze_far_off_screen_is_on_nothing_and_is_not_clamped(method):
    focus = Player(method).play(0.5, (-300, 300), {1: (50, 300, 100)})[-1]
    assert focus.object is None and focus.raw == (-300, 300) and focus.point[0] < -250


def test_samples_from_the_future_wait_and_a_wild_stamp_blocks_nothing(method):
    pipeline, seen = Player(method).pipeline, view(0, SQUARES)
    samples = [gp.Sample(1e9, 0, 0), gp.Sample(0, *FIRST), gp.Sample(0.1, *SECOND)]
    assert pipeline.step(0, LAYOUT, samples, [seen], seen.objects).raw == FIRST
    assert pipeline.step(0.1, LAYOUT, [], [], seen.objects).raw == SECOND


PLACES = st.sampled_from([FIRST, SECOND, NOWHERE, BLINK, None, (360, 300), (-9e6, 9e5)])


@given(
    steps=st.lists(st.tuples(PLACES, st.sampled_from([0, 0.05, 0.7]), st.sampled_from("  r-+")), max_size=6)
)
def test_events_always_pair_up_and_chances_are_chances(method, steps):
    player, inside = Player(method, rate=20, latency=0.05), None
    for place, seconds, change in steps:
        {
            "r": player.pipeline.reset,
            "-": lambda: player.objects.remove(1),
            "+": lambda: player.objects.add(1),
        }.get(change, int)()
        for focus in player.play(seconds, place, SQUARES):
            for kind, id, _ in focus.events:
                assert inside == (None if kind == "enter" else id)
                inside = None if kind == "leave" else id
            chances = [chance for _, chance in focus.candidates]
            assert focus.object == inside and 0 <= focus.confidence <= 1 and focus.state != "predicted"
            assert chances == sorted(chances, reverse=True) and sum(chances) < 1.001
            assert focus.point is None or all(map(math.isfinite, focus.point + focus.uncertainty))
