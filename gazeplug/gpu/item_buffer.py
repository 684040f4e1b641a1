"""An item buffer for hosts that would rather redraw their meshes than change their own pass."""

import contextlib
import ctypes
import functools
import re
from collections.abc import Iterator
from typing import NamedTuple, Self

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from gazeplug.core.errors import ClosedError, InputError, pair
from gazeplug.core.objects import checked_id
from gazeplug.gpu import gl as GL
from gazeplug.gpu import glsl, native
from gazeplug.gpu.context import require_current
from gazeplug.gpu.device import Device, Target
from gazeplug.gpu.inputs import GLTexture
from gazeplug.gpu.state import Guard

_ZEROS = (ctypes.c_uint * 4)()
_PLAIN = glsl.id_defines(0, 0)


class Mesh(NamedTuple):
    """Triangles that `ItemBuffer.mesh` has uploaded."""

    vertex_array: int
    indices: int
    buffers: tuple[int, int]


class ItemBuffer:
    """An id target with its own depth buffer. Draw into it within `drawing`, and pass `texture` to the hook.

    Args:
        ctx: the host's moderngl context, if it has one; otherwise the current context is used.
        reversed_depth: for projections in which nearer means greater.
    """

    def __init__(self, ctx: moderngl.Context | None = None, *, reversed_depth: bool = False) -> None:
        if ctx is not None:
            require_current(ctx)
        self._device: Device | None = Device()
        self._reversed = reversed_depth
        self._target: Target | None = None
        self._meshes: dict[int, Mesh] = {}
        self._drawing = False

    @staticmethod
    def shaders(
        vertex_shader: str, *, instance_ids: bool = False, opacity: str | None = None, threshold: float = 0.25
    ) -> dict[str, str]:
        """Sources of a program that writes ids with your own vertex shader, as `ctx.program` takes them.

        Set its uniform `gazeplug_id` before each draw.

        Args:
            vertex_shader: your GLSL, instanced, skinned or whatever it is.
            instance_ids: give instance n the id `gazeplug_id + n`, not one id to all.
            opacity: GLSL that defines `float opacity()`, with the inputs and uniforms that it needs.
            threshold: fragments fainter than this are left out, so a particle system is its visible part.
        """
        defines = glsl.id_defines(0, threshold)
        if instance_ids:
            defines["GAZEPLUG_INSTANCE_IDS"] = 1
            vertex_shader = re.sub(r"\bvoid\s+main\b", "void gazeplug_host_main", vertex_shader)
            vertex_shader += glsl.source("item_instance.glsl")
        if opacity:
            defines["GAZEPLUG_OPACITY"] = 1
        fragment_shader = glsl.source("item.frag", **defines) + (opacity or "")
        return {"vertex_shader": vertex_shader, "fragment_shader": fragment_shader}

    def mesh(self, positions: ArrayLike, triangles: ArrayLike | None = None) -> Mesh:
        """Upload (n, 3) positions for `draw`. Without `triangles` of indices, each three make one."""
        points = np.ascontiguousarray(positions, np.float32)
        indices = np.arange(len(points)) if triangles is None else np.ravel(triangles)
        if (
            points.shape[1:] != (3,)
            or len(indices) % 3
            or (len(indices) and indices.dtype.kind not in "iu")
            or not ((indices >= 0) & (indices < len(points))).all()
        ):
            raise InputError(
                f"The mesh has positions of shape {points.shape} and {len(indices)} indices; "
                "it needs shape (n, 3), and three whole indices below n for each triangle."
            )
        device = self._open()
        gl = device.gl
        with Guard(gl) as guard:
            guard.later(gl.BindVertexArray, gl.get(GL.VERTEX_ARRAY_BINDING))
            guard.buffer(GL.ARRAY_BUFFER, GL.ARRAY_BUFFER_BINDING)
            buffers = device.make("Buffers"), device.make("Buffers")
            mesh = Mesh(device.make("VertexArrays"), len(indices), buffers)
            gl.BindVertexArray(mesh.vertex_array)
            contents = (GL.ARRAY_BUFFER, points), (GL.ELEMENT_ARRAY_BUFFER, indices.astype("u4"))
            for buffer, (target, data) in zip(buffers, contents, strict=True):
                gl.BindBuffer(target, buffer)
                gl.BufferData(target, data.nbytes, data.ctypes.data, GL.STATIC_DRAW)
            gl.VertexAttribPointer(0, 3, GL.FLOAT, False, 0, None)
            gl.EnableVertexAttribArray(0)
        self._meshes[mesh.vertex_array] = mesh
        return mesh

    def release(self, mesh: Mesh) -> None:
        """Free a mesh that will not be drawn again."""
        device = self._open()
        del self._meshes[self._own(mesh).vertex_array]
        device.delete("VertexArrays", mesh.vertex_array)
        for buffer in mesh.buffers:
            device.delete("Buffers", buffer)

    @contextlib.contextmanager
    def drawing(self, size: tuple[int, int], *, over: bool = False) -> Iterator[Self]:
        """Clear the buffer at the frame's `size`, and send the block's draws into it with a depth test.

        With `over` the ids so far are kept and only depth is cleared, as for a HUD or a weapon in hand.
        """
        width, height = (max(int(side), 1) for side in pair("size", size, 0, 16_384))
        device = self._open()
        gl = device.gl
        with Guard(gl) as guard:
            culling = gl.IsEnabled(GL.CULL_FACE)
            guard.drawing()
            if culling:  # a wall that the host draws from one side only must hide nothing from the other
                gl.Enable(GL.CULL_FACE)
            with Guard(gl) as textures:  # put back before the block, whose shaders may read them
                textures.textures()
                target = device.target("items", (width, height), GL.R32UI, GL.DEPTH_COMPONENT32F)
            kept = over and target is self._target
            self._target = target
            guard.output(0)
            guard.later(gl.Enable if gl.IsEnabled(GL.DEPTH_TEST) else gl.Disable, GL.DEPTH_TEST)
            guard.later(gl.DepthFunc, gl.get(GL.DEPTH_FUNC))
            guard.later(gl.DepthMask, gl.get(GL.DEPTH_WRITEMASK))
            gl.Enable(GL.DEPTH_TEST)
            gl.DepthFunc(GL.GEQUAL if self._reversed else GL.LEQUAL)
            gl.DepthMask(True)
            gl.BindFramebuffer(GL.FRAMEBUFFER, target.framebuffer)
            gl.Viewport(0, 0, width, height)
            if not kept:
                gl.ClearBufferuiv(GL.COLOR, 0, _ZEROS)
            gl.ClearBufferfv(GL.DEPTH, 0, ctypes.byref(ctypes.c_float(not self._reversed)))
            self._drawing = True
            guard.later(setattr, self, "_drawing", False)
            yield self

    def draw(self, mesh: Mesh, id: int, matrix: ArrayLike) -> None:
        """Draw a mesh as object `id`; 0 only occludes. `matrix` takes it to clip space, in GL's order."""
        # NumPy would take a PyGLM matrix row by row, where its own list is in GL's order.
        values = np.ascontiguousarray(matrix.to_list() if hasattr(matrix, "to_list") else matrix, np.float32)
        if not self._drawing or not self._device:
            raise InputError("draw was called outside `with items.drawing(size):`. Move it into that block.")
        if values.size != 16:
            raise InputError(f"matrix has shape {values.shape}; it must be 4×4.")
        gl = self._device.gl
        uniforms = self._device.use("item.frag", "item.vert", **_PLAIN).uniforms
        gl.Uniform1uiv(uniforms["gazeplug_id"], 1, ctypes.byref(ctypes.c_uint(id and checked_id(id))))
        gl.UniformMatrix4fv(uniforms["matrix"], 1, False, values.ctypes.data)
        gl.BindVertexArray(self._own(mesh).vertex_array)
        with Guard(gl) as guard:
            guard.disable(GL.PRIMITIVE_RESTART)
            gl.DrawElements(GL.TRIANGLES, mesh.indices, GL.UNSIGNED_INT, None)

    @property
    def texture(self) -> GLTexture:
        """The ids of the latest `drawing`."""
        self._open()
        if self._target is None:
            raise InputError("Nothing has been drawn yet. Use `with items.drawing(size):` first.")
        return GLTexture(self._target.textures[0])

    def close(self) -> None:
        """Free the buffer and its meshes."""
        if self._device:
            self._device.close()
        self._device = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _own(self, mesh: Mesh) -> Mesh:
        # By identity, since GL gives a released mesh's names to the next.
        if not isinstance(mesh, Mesh) or self._meshes.get(mesh.vertex_array) is not mesh:
            raise InputError(f"mesh is {mesh!r}; pass one from this buffer's `mesh`, and not released.")
        return mesh

    def _open(self) -> Device:
        if self._device is None:
            raise ClosedError("This ItemBuffer is closed. Make a new one.")
        self._device.check()
        return self._device


def clear_ids(ctx: moderngl.Context | None = None, location: int = 1) -> None:
    """Set the id output at `location` of the bound framebuffer to 0, which an ordinary clear does not do."""
    if ctx is not None:
        require_current(ctx)
    gl = _functions(native.current_context())
    with Guard(gl) as guard:
        guard.disable(GL.SCISSOR_TEST, GL.RASTERIZER_DISCARD)
        guard.output(glsl.draw_buffer(location))
        gl.ClearBufferuiv(GL.COLOR, int(location), _ZEROS)


@functools.lru_cache(maxsize=4)
def _functions(context: object) -> GL.Functions:
    return GL.Functions()
