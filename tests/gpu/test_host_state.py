"""The host never notices."""

from random import Random

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.overlay import KINDS
from tests.gpu.host import census, get, gl, look, picture, scramble, snapshot, texture

FRAME, IDS = picture()
TRIANGLE = [(-1, -1, 0), (0.5, -1, 0), (-1, 0.5, 0)]


def calls(ctx, frame, ids, folder):
    """Makes every call that touches GL, yielding what each gives."""
    source = gp.PushSource(1.0)
    yield (hook := gp.GazeHook(source, ctx=ctx, screen=gp.Screen(20), blocking=True)) and None
    with hook.record(folder / "frames.gaze", frames=True):
        yield look(hook, (200, 70), frame, ids)
    yield hook.saliency().tobytes(), hook.view.grid.cells.tobytes(), hook.view.picture.tobytes()
    yield hook.attention().tobytes()
    for kind in KINDS:
        yield hook.draw_overlay(kind)
    yield look(hook, (80, 60), FRAME[:100], IDS[:100], time=0.1)
    yield hook.update(time=0.2) and None
    with pytest.raises(gp.InputError):
        hook.update(frame, IDS[:5], time=0.3)
    yield hook.reset()
    yield (items := gp.ItemBuffer(ctx)) and None
    yield (mesh := items.mesh(TRIANGLE, [(0, 1, 2), (2, 1, 0)])) and None
    with items.drawing((320, 240)):
        items.draw(mesh, 5, np.eye(4))
    yield None
    yield look(hook, (20, 200), frame, items.texture, time=0.4), hook.view.grid.cells.tobytes()
    yield items.close()
    yield hook.close()


@pytest.mark.parametrize("seed", range(8))
def test_random_state_is_kept_and_changes_no_answer(own_ctx, tmp_path, seed):
    ctx, host = own_ctx, own_ctx if seed % 2 else None
    frame, ids = texture(ctx, FRAME), texture(ctx, IDS, "u4")
    ctx.simple_framebuffer((40, 30)).use()
    (tmp_path / "calm").mkdir()
    expected = list(calls(host, frame, ids, tmp_path / "calm"))
    scramble(Random(seed), ctx, lambda each: each)
    before = snapshot()
    for answer, calm in zip(calls(host, frame, ids, tmp_path), expected, strict=True):
        assert snapshot() == before
        assert answer == calm
    assert expected[1].object == 2 and expected[-3][0].object == 5


def test_the_read_buffer_of_the_hosts_framebuffer_is_kept(ctx, made, hooks):
    made(ctx.framebuffer([made(texture(ctx, FRAME)), made(texture(ctx, IDS, "u4"))])).use()
    gl("ReadBuffer", 0x8CE1)
    hook = hooks()
    hook.update()
    assert get(0x0C02)[0] == 0x8CE1 and hook.saliency().any()


def test_an_error_that_the_host_has_not_read_stays(ctx, hooks):
    gl("Enable", 0xFFFF)
    hooks().update(FRAME, IDS)
    assert ctx.error == "GL_INVALID_ENUM"


def test_nothing_leaks(own_ctx, tmp_path):
    frame, ids = texture(own_ctx, FRAME), texture(own_ctx, IDS, "u4")
    multisampled = own_ctx.texture((64, 64), 4, samples=4)
    own_ctx.simple_framebuffer((40, 30)).use()
    before = census()
    list(calls(own_ctx, frame, ids, tmp_path))
    with gp.GazeHook(None) as hook:
        counts = []
        for size in range(300, 320):
            item = own_ctx.texture((size, 9), 1, dtype="u4")
            hook.update(np.zeros((9, size, 3), np.uint8), item)
            item.release()
            hook.update(multisampled)
            counts.append(census() if size in (301, 319) else None)
        assert counts[1] == counts[-1] != before
    assert census() == before
