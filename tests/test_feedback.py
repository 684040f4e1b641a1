"""The ring and the markers, in GL and in an array."""

import numpy as np
import pytest

import gazeplug as gp

SIZE = (400, 300)


def asked(hook, seconds, gaze):
    shapes = gp.Shapes(SIZE)
    shapes.rect("yes", 130, 120, 66, 60)
    shapes.rect("no", 204, 120, 66, 60)
    for frame in range(round(30 * seconds)):
        hook.source.push(*gaze, frame / 30)
        focus = hook.update(ids=shapes, time=frame / 30)
    return focus


@pytest.mark.parametrize("ground", [0, 128, 255])
@pytest.mark.parametrize(("accuracy", "seconds", "gaze"), [(1.5, 0.7, (200, 150)), (0.3, 0.35, (160, 150))])
def test_gl_and_an_array_get_the_same_picture_which_shows_on_any_ground(ctx, ground, accuracy, seconds, gaze):
    framebuffer = ctx.simple_framebuffer(SIZE)
    framebuffer.use()
    framebuffer.clear(*[ground / 255] * 3, 1)
    array = np.full((*SIZE[::-1], 3), ground, np.uint8)
    with gp.GazeHook(gp.PushSource(accuracy), screen=gp.Screen(30), markers=True, blocking=True) as hook:
        focus = asked(hook, seconds, gaze)
        hook.draw_feedback()
        hook.draw_feedback(array)
    drawn = np.frombuffer(framebuffer.read(), np.uint8).reshape(array.shape)[::-1].astype(int)
    places = [marker.point for marker in focus.markers] or [(163, 150)]
    assert len(places) == (2 if accuracy > 1 else 1) and abs(drawn - array).mean() < 0.2
    rows, columns = (abs(drawn - ground).max(2) > 100).nonzero()
    distances = np.array([np.hypot(columns - x, rows - y) for x, y in places])
    assert (distances < 30).sum(1).min() > 60
    # All else is an outline, or a line from one to its dot.
    near = distances.min(0) < 30
    for marker in focus.markers:
        x, y, width, height = marker.box
        near |= (
            abs(np.maximum(abs(columns - x - width / 2) - width / 2, abs(rows - y - height / 2) - height / 2))
            < 6
        )
        along = np.linspace(marker.line_start, marker.point, 50)
        near |= np.hypot(columns - along[:, :1], rows - along[:, 1:]).min(0) < 5
    assert near.all()


def test_each_dot_has_the_colour_of_its_row_s_outline_and_a_line_that_keeps_off_the_row():
    shapes, array = gp.Shapes((800, 600)), np.zeros((600, 800, 3), np.uint8)
    for row in range(5):
        shapes.rect(row + 1, 250, 220 + 32 * row, 300, 30)
    with gp.GazeHook(gp.PushSource(2), screen=gp.Screen(30), markers=True) as hook:
        for frame in range(27):
            hook.source.push(400 + frame % 2, 300, frame / 30)
            focus = hook.update(ids=shapes, time=frame / 30)
        hook.draw_feedback(array)
    assert len({marker.colour for marker in focus.markers}) == 5
    for marker in focus.markers:
        top = 220 + 32 * (marker.object - 1)
        assert marker.box == pytest.approx((250, top, 300, 30), abs=2)
        own = (array == marker.colour).all(2)
        x, y = np.rint(marker.point).astype(int)
        assert own[y, x + 5] and own[top : top + 5, 260].any() and own[top + 15, 544:551].any()
        assert not own[top + 7 : top + 23, 260:540].any()
        x, y = np.rint(np.add(marker.line_start, np.multiply(marker.point, 3)) / 4).astype(int)
        assert own[y - 2 : y + 3, x - 2 : x + 3].any()


@pytest.mark.parametrize(
    ("markers", "drawn", "asks"),
    [(None, 30, True), (None, 0, False), (None, 2, False), (False, 30, False), (True, 0, True)],
)
def test_by_default_the_hook_asks_while_the_game_keeps_drawing_the_feedback(markers, drawn, asks):
    shapes, array, shown = gp.Shapes(SIZE), np.zeros((*SIZE[::-1], 3), np.uint8), False
    shapes.rects(["yes", "no"], [(130, 120, 66, 60), (204, 120, 66, 60)])
    with gp.GazeHook(gp.PushSource(1.5), screen=gp.Screen(30), markers=markers) as hook:
        for frame in range(30):
            hook.source.push(200, 150, frame / 30)
            shown |= bool(hook.update(ids=shapes, time=frame / 30).markers)
            if frame < drawn:
                hook.draw_feedback(array)
    assert shown == asks


def test_the_ring_fills_clockwise_from_the_top():
    array = np.zeros((*SIZE[::-1], 4), np.uint8)
    with gp.GazeHook(gp.PushSource(0.3), screen=gp.Screen(30)) as hook:
        assert asked(hook, 0.27, (160, 150)).progress == pytest.approx(0.39, abs=0.01)
        hook.draw_feedback(array)
    right, bottom, left = (array[150 + y, 163 + x, 0] for x, y in ((23, 0), (0, 23), (-23, 0)))
    assert right == 255 and bottom < 128 and left < 128


def test_nothing_is_drawn_when_there_is_nothing_to_show_and_a_bad_image_is_refused():
    array = np.zeros((*SIZE[::-1], 3), np.uint8)
    with gp.GazeHook(gp.PushSource(0.3), screen=gp.Screen(30)) as hook:
        hook.draw_feedback(array)
        asked(hook, 1, (160, 150))
        hook.draw_feedback(array)
        with pytest.raises(gp.InputError, match="writable uint8"):
            hook.draw_feedback(array.astype(float))
    assert not array.any()
