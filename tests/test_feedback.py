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
    assert distances.min(0).max() < 30 and (distances < 30).sum(1).min() > 60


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
