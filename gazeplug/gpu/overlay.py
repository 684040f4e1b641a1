"""The debug overlay."""

import ctypes

from gazeplug.core.focus import Focus
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device
from gazeplug.gpu.state import Guard

_NOWHERE = (-1e6, -1e6)


def draw_overlay(device: Device, view: SceneView, focus: Focus, window: Point) -> None:
    """Draw over the viewport of the bound framebuffer. `window` is half the uncertainty window in pixels."""
    gl = device.gl
    with Guard(gl) as guard:
        guard.compositing()

        ids = device.upload("overlay ids", view.grid.cells, GL.R32UI)
        saliency = device.upload("overlay saliency", view.saliency, GL.R32F)
        device.bind(0, saliency.textures[0], device.linear)
        device.bind(1, ids.textures[0], device.nearest)
        uniforms = device.use("overlay.frag").uniforms
        gl.Uniform4f(uniforms["viewport"], *guard.viewport)
        gl.Uniform4f(uniforms["frame"], *view.layout.size, view.grid.stride, 0)
        gl.Uniform4f(uniforms["points"], *(focus.raw or _NOWHERE), *(focus.point or _NOWHERE))
        gl.Uniform4f(uniforms["window"], *window, *focus.uncertainty)
        gl.Uniform1uiv(uniforms["focused"], 1, ctypes.byref(ctypes.c_uint(focus.object or 0)))
        gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, guard.framebuffer)
        if gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) == GL.FRAMEBUFFER_COMPLETE:
            device.cover(None)
