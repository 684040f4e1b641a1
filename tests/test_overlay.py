"""Each kind of overlay, through OpenGL and on a plain surface."""

import os
import subprocess
import sys

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.overlay import GAZEPLUG_COLOUR, KINDS, STEPS, TRACKER_COLOUR, pen
from gazeplug.overlay.kinds import STEP_SECONDS

SIZE = (640, 360)
GAZE, ENEMY, ROCK = (400, 100), (430, 90, 30, 30), (500, 250, 60, 60)
FRAME = np.full((*SIZE[::-1], 3), 90, np.uint8)
FRAME[90:120, 430:460] = 255, 40, 40


class Plain(gp.Screen):
    """A window without OpenGL."""

    def __init__(self):
        super().__init__(20)
        self.pixels = FRAME.copy()

    def surface(self):
        return self.pixels


@pytest.fixture
def words(monkeypatch):
    written, text = [], pen.Pen.text
    monkeypatch.setattr(pen.Pen, "text", lambda *each, **more: written.append(each[1]) or text(*each, **more))
    return written


def play(hook, start=0.0, shapes=True):
    ids = gp.Shapes()
    ids.rect(1, *ENEMY)
    ids.rect(2, *ROCK)
    hook.objects.add(1, ["enemy"])
    hook.objects.add(2, ["rock"])
    for time in start + np.arange(12) / 30:
        if hook.source:
            hook.source.push(*GAZE, time)
        focus = hook.update(FRAME, ids if shapes else None, time=time)
    return focus


def open_hook(screen, tracked=True, **settings):
    settings = {"importance": gp.ImportanceMap.from_tags({"enemy": 9, "rock": 1})} | settings
    return gp.GazeHook(gp.PushSource(1.5) if tracked else None, screen=screen, blocking=True, **settings)


def drawn(kind, start=0.0, shapes=True, **settings):
    with open_hook(Plain(), **settings) as hook:
        focus = play(hook, start, shapes)
        hook.draw_overlay(kind)
        return hook.screen.pixels.astype(int), focus


def has(picture, colour):
    return abs(picture - colour).max(2) < 25


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_surface_gets_what_opengl_draws(ctx, kind):
    plain, _ = drawn(kind)
    before, target = ctx.fbo, ctx.texture(SIZE, 3, FRAME[::-1].tobytes())
    framebuffer = ctx.framebuffer([target])
    framebuffer.use()
    with open_hook(gp.Screen(20), ctx=ctx) as hook:
        play(hook)
        hook.draw_overlay(kind)
    through_gl = np.frombuffer(target.read(), np.uint8).reshape(FRAME.shape)[::-1].astype(int)
    (before or ctx.simple_framebuffer((1, 1))).use()
    framebuffer.release()
    target.release()
    changed = (abs(through_gl - FRAME).max(2) > 20).sum()
    assert changed > 200 and (abs(plain - through_gl).max(2) > 60).sum() < 0.1 * changed


def test_the_points_are_labelled_and_joined(ctx, words):
    picture, focus = drawn("points", method="snap")
    (x, y), between = np.int32(focus.point), np.int32(np.add(GAZE, focus.point) / 2)
    assert x > GAZE[0] + 20 and words == ["tracker", "gazeplug"]
    assert has(picture, TRACKER_COLOUR)[GAZE[::-1]] and has(picture, GAZEPLUG_COLOUR)[y, x]
    assert has(picture, pen.WHITE)[between[1] - 1 : between[1] + 2, between[0]].any()


def test_with_raw_nothing_is_called_gazeplug(ctx, words):
    picture, _ = drawn("points", method="raw")
    assert words == ["tracker"] and not has(picture, GAZEPLUG_COLOUR).any()


def test_an_important_object_is_brighter_and_the_legend_says_so(ctx, words):
    picture, _ = drawn("importance")
    enemy, rock, ground = picture[105, 445, 1], picture[280, 530, 1], picture[30, 600, 1]
    assert enemy > rock + 30 > ground + 60 and "low to high" in words
    assert (drawn("importance", importance=None)[0][:, 320:] == FRAME[:, 320:]).all()
    assert "The hook has no importance map." in words


def test_the_snap_step_shows_the_papers_point_whatever_the_method(ctx):
    rows, columns = has(drawn("snap", method="raw")[0], GAZEPLUG_COLOUR)[80:130, 420:470].nonzero()
    assert len(rows) > 10 and len(columns) > 10


def test_the_steps_come_in_the_papers_order(ctx, words):
    for step in range(len(STEPS) + 1):
        drawn("steps", start=step * STEP_SECONDS)
    titles = [each.partition(": ")[2] for each in words if each.startswith("Step")]
    assert titles == ["Picture", "Item buffer", "Saliency", "Window and snap", "Importance", "Picture"]


@pytest.mark.parametrize("kind", KINDS)
def test_it_needs_neither_a_tracker_nor_ids(ctx, kind):
    assert (drawn(kind, shapes=False, tracked=False)[0] != FRAME).any()


@pytest.mark.parametrize("kind", ["Debug", "", None, 3, ["debug"]])
def test_a_bad_kind_is_named_with_the_good_ones_even_before_a_frame(ctx, kind):
    with open_hook(Plain()) as hook, pytest.raises(gp.InputError, match=r"kind is .*debug, points, steps"):
        hook.draw_overlay(kind)


def test_it_draws_in_pygame_and_pillow_is_loaded_only_then():
    pytest.importorskip("pygame")
    program = """
import sys, pygame, gazeplug as gp
from gazeplug.hosts.pygame import PygameScreen, pixels
from gazeplug.overlay import TRACKER_COLOUR
window, source = pygame.display.set_mode((320, 200)), gp.PushSource(1.0)
with gp.GazeHook(source, screen=PygameScreen(), method="raw", blocking=True) as hook:
    for frame in range(5):
        source.push(250, 50, frame / 30)
        hook.update(pixels(window), time=frame / 30)
    assert "PIL" not in sys.modules
    hook.draw_overlay()
assert window.get_at((250, 50))[:3] == TRACKER_COLOUR and not window.get_locked()
"""
    subprocess.run([sys.executable, "-c", program], env=os.environ | {"SDL_VIDEODRIVER": "dummy"}, check=True)
