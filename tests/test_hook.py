import json
import math

import numpy as np
import pytest

import gazeplug as gp
from tests.gpu.host import look, picture

FRAME, IDS = picture()


@pytest.fixture
def hook(ctx):
    with gp.GazeHook(gp.PushSource(0.5), screen=gp.Screen(20), blocking=True) as hook:
        yield hook


@pytest.mark.parametrize(
    ("message", "options"),
    [
        ("source is 'webcam'", {"source": "webcam"}),
        ("method is 'best'", {"method": "best"}),
        ("screen is 38", {"screen": 38}),
        ("ctx is 1", {"ctx": 1}),
        ("ImportanceMap.load", {"importance": "map.json"}),
        ("dwell is -1", {"dwell": -1}),
        ("gp.Snap", {"snap": 2}),
        ("saliency_size is 100", {"saliency_size": 100}),
    ],
)
def test_bad_settings_name_the_value(ctx, message, options):
    with pytest.raises(gp.InputError, match=message):
        gp.GazeHook(**{"source": None} | options)


def test_a_closed_hook_says_so_and_leaves_its_source_open(hook):
    hook.close()
    hook.close()
    for call in (
        hook.update,
        hook.reset,
        hook.saliency,
        hook.attention,
        hook.draw_overlay,
        lambda: hook.hint(1),
    ):
        with pytest.raises(gp.ClosedError):
            call()
    assert hook.source.status.state == "tracking"


def test_maps_need_a_frame_first(hook):
    with pytest.raises(gp.InputError, match="Call update first"):
        hook.saliency()


def test_clocks_cannot_be_mixed(ctx, hook):
    hook.source.push(1, 1, time=1e9)
    with pytest.raises(gp.InputError, match="both"):
        hook.update(FRAME)
    hook.source.push(1, 1)
    with pytest.raises(gp.InputError, match="both"):
        hook.update(FRAME, time=1e9)
    assert hook.update(FRAME).raw == (1, 1)
    with gp.GazeHook(gp.degrade(gp.MouseSource())) as live, pytest.raises(gp.InputError, match="real time"):
        live.update(FRAME, time=0)
    with pytest.raises(gp.InputError, match="time is nan"):
        hook.update(FRAME, time=math.nan)


def test_hooks_share_a_source_and_blocking_ones_repeat_exactly(hook):
    with gp.GazeHook(hook.source, screen=gp.Screen(20), blocking=True) as twin:
        for frame, point in enumerate(np.random.default_rng(0).normal((200, 90), 15, (40, 2))):
            focus = look(hook, point, FRAME, IDS, time=frame / 30)
            assert twin.update(FRAME, IDS, time=frame / 30) == focus and focus.raw == tuple(point)


def play(hook, frames, every=1):
    """Gaze on object 2 in one frame out of `every`. Gives the times of the dwell events."""
    dwells = []
    for frame in frames:
        if every and frame % every == 0:
            hook.source.push(210, 90, frame / 60)
        dwells += [
            time for kind, _, time in hook.update(FRAME, IDS, time=frame / 60).events if kind == "dwell"
        ]
    return dwells


def test_a_tracker_that_falls_silent_fires_no_dwell(hook):
    assert not play(hook, range(24)) and not play(hook, range(24, 60), every=0)


@pytest.mark.parametrize("every", [4, 12])
def test_dwell_keeps_time_with_a_slow_tracker(hook, every):
    assert play(hook, range(40), every) == [0.6]


def test_a_hook_can_have_no_dwell_events(hook):
    with gp.GazeHook(hook.source, dwell=math.inf, blocking=True) as patient:
        assert not play(patient, range(40))


def test_a_hint_of_a_miss_is_harmless(hook):
    look(hook, (210, 90), FRAME, IDS)
    hook.hint(IDS[0, 0])
    hook.hint(None)
    with pytest.raises(gp.InputError, match="id is -1"):
        hook.hint(-1)


def test_the_screen_can_be_changed_and_the_source_cannot(hook):
    hook.screen = None
    assert look(hook, (210, 90), FRAME, IDS).object == 2
    with pytest.raises(gp.InputError, match="screen is 38"):
        hook.screen = 38
    with pytest.raises(AttributeError):
        hook.source = gp.PushSource()


def test_the_register_of_objects_can_be_replaced(hook):
    hook.objects = gp.Objects()
    hook.objects.add(2, background=True)
    assert look(hook, (210, 90), FRAME, IDS).object is None
    assert hook.view.foreground.tolist() == [True, False, True]


def test_a_tracker_that_raises_does_not_stop_the_game(hook):
    hook.source.poll = lambda *_: 1 / 0
    assert hook.update(FRAME, IDS).state == "lost" and hook.source.status.state == "failed"


def test_a_focus_is_immutable_and_keeps_its_own_frame(hook):
    hook.importance = gp.ImportanceMap.from_tags({"enemy": 4})
    hook.objects.add(2, ["enemy"])
    focus = look(hook, (210, 90), FRAME, IDS)
    hook.objects.remove(2)
    look(hook, (80, 60), FRAME, IDS * 0, time=0.1)
    assert focus.candidates[0] == (2, focus.confidence)
    assert dict(focus.importance) == pytest.approx({1: 0.25, 2: 1, 3: 0.25})
    with pytest.raises(AttributeError):
        focus.object = 1
    with pytest.raises(TypeError):
        focus.importance[1] = 1


def test_attention_is_a_distribution_that_favours_objects_but_not_background(hook):
    def share():
        look(hook, (0, 0), FRAME, IDS)
        attention = hook.attention()
        assert attention.min() > 0 and attention.sum() == pytest.approx(1, abs=1e-4)
        return attention[int(0.37 * len(attention)), int(0.66 * attention.shape[1])] * attention.size

    as_object = share()
    hook.objects.update(2, background=True)
    assert as_object > 2 * share() and as_object > 4


def test_recentring_the_source_forgets_the_learned_drift(hook):
    fresh = hook.save_state()
    play(hook, range(90))
    assert hook.save_state() != fresh
    hook.source.offset = (5, 0)
    hook.update(FRAME, IDS, time=1.5)
    assert hook.save_state() == fresh


def test_stats_add_up(hook):
    assert hook.stats == gp.Stats()
    look(hook, (210, 90), FRAME, IDS)
    stats = hook.stats
    assert (
        stats.total == pytest.approx(stats.gl + stats.source + stats.estimate + stats.record) and stats.gl > 0
    )


@pytest.mark.parametrize(
    "options", [["--everything"], ["--input", "array", "--objects", "0", "--method", "snap"]]
)
def test_bench_reports_each_figure(cli, options):
    result = cli("bench", "--height", 180, "--frames", 5, "--json", *options)
    figures = json.loads(result.out)["sizes"]["320x180"]
    assert set(figures) == {"update_ms", "update_p99_ms", "python_ms", "python_p99_ms", "gpu_timer_ms"}
    assert all(value > 0 for value in figures.values())


def test_ids_are_asked_for_ten_times_a_second_and_a_cut_is_caught_in_time(hook):
    asked, named = [], []
    for frame in range(40):

        def ids(frame=frame):
            asked.append(frame)
            return IDS if frame <= 12 else IDS * 10

        named.append(look(hook, (210, 90), FRAME, ids, time=frame / 60).object)
        assert frame / 60 - hook.view.time <= 0.1 + 1e-9
    assert asked == [0, 6, 12, 18, 24, 30, 36]
    assert named[:18] == [2] * 18 and named[19:] == [20] * 21


@pytest.mark.parametrize("method", ["raw", "snap"])
def test_raw_and_snap_name_the_id_of_the_present_frame(hook, method):
    hook.method = method
    for frame in range(1, 9):
        assert look(hook, (210, 90), FRAME, IDS * frame, time=frame / 60).object == 2 * frame


def test_snap_takes_the_saliency_of_the_present_frame(hook):
    hook.method = "snap"
    for frame in range(8):
        picture = np.zeros_like(FRAME)
        picture[100:110, 40 * frame : 40 * frame + 10] = 255
        look(hook, (210, 90), picture, time=frame / 60)
        assert hook.saliency().argmax() % 64 // 8 == frame


@pytest.mark.parametrize("gone", range(30, 38))
def test_no_dwell_fires_on_an_object_that_has_left(hook, gone):
    frames = (look(hook, (210, 90), FRAME, IDS * (n < gone), time=n / 60) for n in range(45))
    dwells = [event.time for focus in frames for event in focus.events if event.kind == "dwell"]
    assert dwells == ([0.6] if gone > 36 else [])


def test_after_a_saccade_to_anywhere_a_small_target_is_named_as_soon_as_with_every_frame_read(ctx):
    frame, ids = np.zeros((1080, 1920, 3), np.uint8), np.zeros((1080, 1920), np.uint32)
    places = np.random.default_rng(0).permutation([(x, y) for x in range(41, 1920, 601) for y in (33, 1002)])
    for id, (x, y) in enumerate(places, 1):
        frame[y : y + 4, x : x + 4], ids[y : y + 4, x : x + 4] = 255, id
    named = {}
    for rate in (10, math.inf):
        with gp.GazeHook(gp.PushSource(0.3), screen=gp.Screen(38), view_rate=rate, blocking=True) as hook:
            gaze = np.repeat(places + 2, 17, 0)
            named[rate] = [look(hook, at, frame, ids, time=n / 60).object for n, at in enumerate(gaze)]
    assert all(named[10].index(id) <= named[math.inf].index(id) + 1 for id in range(1, len(places) + 1))


def test_a_view_is_complete_at_once_after_a_reset_or_a_change_of_size_or_kind(hook):
    look(hook, (210, 90), FRAME, IDS)
    hook.reset()
    assert look(hook, (210, 90), FRAME[::-1], IDS * 2, time=0.01).object == 4
    assert hook.saliency()[36:44, 39:45].mean() > hook.saliency()[20:28, 39:45].mean()
    look(hook, (210, 90), FRAME[:200], IDS[:200], time=0.02)
    assert hook.view.time == 0.02 and hook.view.grid.ids.tolist() == [1, 2, 3]
    look(hook, (210, 90), FRAME[:200], time=0.03)
    assert not len(hook.view.grid.ids)


def test_shapes_with_a_frame_or_the_bound_framebuffer_or_neither(ctx, hook):
    shapes, door = gp.Shapes(), object()
    shapes.rect(door, 190, 70, 40, 40)
    assert look(hook, (210, 90), FRAME, shapes).target is door and hook.saliency().any()
    texture = ctx.texture((320, 240), 3, FRAME.tobytes())
    ctx.framebuffer(texture).use()
    assert look(hook, (210, 90), None, shapes).target is door and hook.saliency().any()
    shapes.size = (640, 480)
    assert look(hook, (210, 90), None, shapes).target is door and not hook.saliency().any()
    with pytest.raises(gp.InputError, match="ids is 640×480 and the frame is 320×240"):
        look(hook, (210, 90), FRAME, shapes)
