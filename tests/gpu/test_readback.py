"""The software rasteriser signals fences at once, so these tests hold them back as a GPU would."""

import numpy as np
import pytest

import gazeplug as gp
from tests.gpu.host import look


class SlowGpu:
    def __init__(self, hook, frames_late):
        self.frame, self.waits, self.made = 0, 0, {}
        gl = hook._capture.attachment.host().gl
        fence, wait, read = gl.FenceSync, gl.ClientWaitSync, gl.GetBufferSubData
        self.bytes_read = 0

        def make(*arguments):
            self.made[name := fence(*arguments)] = self.frame
            return name

        def ask(name, flags, timeout):
            self.waits += timeout > 0
            return (
                wait(name, flags, 10**9) if timeout or self.frame >= self.made[name] + frames_late else 0x911B
            )

        def count(target, offset, size, data):
            self.bytes_read += size
            read(target, offset, size, data)

        gl.FenceSync, gl.ClientWaitSync, gl.GetBufferSubData = make, ask, count


def numbered(ctx, made, number, size=(64, 48)):
    """A frame in which the object `number` fills the screen."""
    ids = made(ctx.texture(size, 1, np.full(size[::-1], number, np.uint32), dtype="u4"))
    return np.zeros((*size[::-1], 3), np.uint8), ids


@pytest.mark.parametrize("late", [1, 2, 3])
def test_late_fences_are_never_waited_for_and_lose_no_frame(ctx, made, hooks, late):
    hook = hooks(blocking=False)
    gpu, seen = SlowGpu(hook, late), []
    for gpu.frame in range(12):
        hook.objects.update(99, properties={"frame": gpu.frame})
        seen.append(look(hook, (9, 9), *numbered(ctx, made, gpu.frame + 1), time=gpu.frame / 60).object)
    assert seen == [None] * late + list(range(1, 13 - late)) and gpu.waits == 0
    assert hook.view.time == (11 - late) / 60 and hook.view.objects.properties["frame"][0] == 11 - late
    assert hook.stats.view_age == pytest.approx(1000 * late / 60 * (12 - late) / 12)


def test_a_gpu_far_behind_makes_the_hook_skip_frames(ctx, made, hooks):
    hook = hooks(blocking=False)
    gpu, seen = SlowGpu(hook, 9), set()
    for gpu.frame in range(30):
        seen.add(look(hook, (9, 9), *numbered(ctx, made, gpu.frame + 1), time=gpu.frame / 60).object)
    assert seen == {None, 1, 2, 3, 4, 10, 11, 12, 13, 19, 20, 21} and gpu.waits == 0


def test_blocking_waits_for_this_frame(ctx, made, hooks):
    hook = hooks()
    gpu = SlowGpu(hook, 3)
    assert look(hook, (9, 9), *numbered(ctx, made, 7)).object == 7 and gpu.waits == 1


def test_saliency_waits_and_the_frame_is_not_lost(ctx, made, hooks):
    hook = hooks(blocking=False)
    SlowGpu(hook, 3)
    assert look(hook, (9, 9), *numbered(ctx, made, 7)).object is None
    assert hook.saliency().shape == (64, 64)
    assert look(hook, (9, 9), *numbered(ctx, made, 8), time=0.01).object == 7


@pytest.mark.parametrize("method", ["raw", "snap", "fused"])
def test_late_views_bring_back_no_removed_object_old_scene_or_old_size(ctx, made, hooks, method):
    hook = hooks(method, accuracy=0.1, blocking=False, view_rate=np.inf)
    gpu = SlowGpu(hook, 2)

    def play(number, size=(64, 48)):
        gpu.frame += 1
        return look(hook, (30, 20), *numbered(ctx, made, number, size), time=gpu.frame / 60).object

    assert [play(1) for _ in range(3)][-1] == 1
    hook.objects.remove(1)
    assert [play(2) for _ in range(3)] == [None, None, 2]
    hook.reset()
    assert [play(3) for _ in range(3)] == [None, None, 3]
    assert [play(3, (90, 70)) for _ in range(4)] == [3] * 4


@pytest.mark.parametrize("method", ["raw", "snap", "fused"])
def test_a_resolution_that_changes_in_every_frame_is_followed(ctx, hooks, method):
    hook = hooks(method, accuracy=0.1, blocking=False, screen=gp.Screen())
    gpu, events = SlowGpu(hook, 2), []
    for gpu.frame in range(60):
        width = 320 - 2 * gpu.frame
        ids = np.ones((width // 2, width), np.uint32)
        ids[:, width // 2 :] = 2
        gaze = (0.25 if gpu.frame < 10 else 0.75) * width, width / 4
        focus = look(hook, gaze, np.zeros((*ids.shape, 3), np.uint8), ids, time=gpu.frame / 60)
        events += [event[:2] for event in focus.events]
    assert events == [("enter", 1), ("leave", 1), ("enter", 2), ("dwell", 2)]
    assert focus.point == pytest.approx(gaze, abs=4 if method == "snap" else 1)


@pytest.mark.parametrize("late", [0, 1, 3])
def test_a_late_gpu_changes_when_views_arrive_but_not_which(ctx, made, hooks, late):
    hook = hooks("fused", blocking=not late)
    gpu, frame, times = SlowGpu(hook, late), numbered(ctx, made, 1), set()
    for gpu.frame in range(30):
        look(hook, (9, 9), *frame, time=gpu.frame / 60)
        times.add(hook.view and round(60 * hook.view.time))
    assert times - {None} == {0, 6, 12, 18, 24} and bool(gpu.waits) == (not late)


def test_only_small_grids_cross_to_the_cpu(ctx, made, hooks):
    hook = hooks()
    gpu = SlowGpu(hook, 0)
    hook.update(made(ctx.texture((3840, 2160), 4)), made(ctx.texture((3840, 2160), 1, dtype="u4")))
    assert gpu.bytes_read == 4 * (4 * 64 * 64 + 480 * 272)
