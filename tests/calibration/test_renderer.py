import numpy as np
import pygame
import pytest

import gazeplug as gp
from gazeplug.hosts.pygame import pixels
from gazeplug.hosts.pygame.screen import SurfaceCanvas

SIZE = (480, 300)
PREVIEW = np.zeros((48, 64, 3), np.uint8)
PREVIEW[:24, :32] = 255, 0, 0
STEPS = [
    gp.CalibrationStep("place", "Move closer.", progress=0.5, preview=PREVIEW),
    gp.CalibrationStep("check", "", (48.0, 270.0), 0.5),
    gp.CalibrationStep("done", "Calibrated.", points=(((48, 30), (70, 44)),)),
]


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.phase)
def test_gl_fills_only_its_viewport_with_the_picture_that_pygame_draws(own_ctx, step):
    target = own_ctx.simple_framebuffer((500, 320))
    target.use()
    target.clear(1, 0, 1)
    own_ctx.viewport = (10, 15, *SIZE)
    own_ctx.enable(own_ctx.DEPTH_TEST | own_ctx.CULL_FACE)
    with gp.CalibrationRenderer() as renderer:
        renderer.draw(step)
    whole = np.frombuffer(target.read(), np.uint8).reshape(320, 500, 3)[::-1].astype(int)
    assert (whole == (255, 0, 255)).all(2).sum() == 500 * 320 - 480 * 300

    surface = pygame.Surface(SIZE)
    gp.CalibrationRenderer(SurfaceCanvas(lambda: surface)).draw(step)
    by_gl, by_pygame = whole[5:305, 10:490], pixels(surface).astype(int)
    assert abs(by_gl - by_pygame).mean() < 0.6 * abs(by_pygame - by_pygame[0, 0]).mean()
    if step.preview is not None:
        assert by_gl[100, 200].tolist() == [255, 0, 0]
