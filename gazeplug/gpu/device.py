"""Owns GL objects in one context: makes them, and deletes all that are left on `close`."""

import ctypes
from dataclasses import dataclass

import numpy as np

from gazeplug.core.errors import ContextError
from gazeplug.gpu import gl as GL
from gazeplug.gpu import glsl

# The format and type in which each internal format is uploaded and read, where that is not RGBA bytes.
_TRANSFER = {
    GL.R32F: (GL.RED, GL.FLOAT),
    GL.R32UI: (GL.RED_INTEGER, GL.UNSIGNED_INT),
    GL.RGBA32UI: (GL.RGBA_INTEGER, GL.UNSIGNED_INT),
    GL.DEPTH_COMPONENT32F: (GL.DEPTH_COMPONENT, GL.FLOAT),
}


@dataclass(frozen=True)
class Target:
    """Textures of one size, and the framebuffer that draws into them."""

    size: tuple[int, int]
    formats: tuple[int, ...]
    textures: tuple[int, ...]
    framebuffer: int

    @property
    def transfer(self) -> tuple[int, int]:
        return _TRANSFER.get(self.formats[0], (GL.RGBA, GL.UNSIGNED_BYTE))


@dataclass(frozen=True)
class Program:
    name: int
    uniforms: dict[str, int]


class Device:
    """Every method but `check`, `alive` and `close` needs a `Guard` for drawing and textures around it."""

    def __init__(self) -> None:
        self.gl = gl = GL.Functions()
        self._owned: set[tuple[str, int]] = set()
        self._targets: dict[str, Target] = {}
        self._programs: dict[tuple[object, ...], Program] = {}
        # A new context can get the address of a destroyed one, but it will not know this fence.
        self._witness = gl.FenceSync(GL.SYNC_GPU_COMMANDS_COMPLETE, 0)
        self.no_attributes = self.make("VertexArrays")
        # Sampler objects, because a host's texture may have filters that leave it incomplete.
        self.nearest, self.linear = self._sampler(GL.NEAREST), self._sampler(GL.LINEAR)

    def alive(self) -> bool:
        return self.gl.is_current() and bool(self.gl.IsSync(self._witness))

    def check(self) -> None:
        if not self.alive():
            raise ContextError(
                "The OpenGL context that this was made in is not current on this thread. Make it current; "
                "or, if the context was made anew, close this and make a new one."
            )

    def make(self, kind: str) -> int:
        """A new object. `kind` is as in `glGenTextures`: "Textures", "Buffers" and so on."""
        name = self.gl.query(getattr(self.gl, "Gen" + kind), 1)
        self._owned.add((kind, name))
        return name

    def delete(self, kind: str, name: int) -> None:
        self._owned.remove((kind, name))
        getattr(self.gl, "Delete" + kind)(1, ctypes.byref(ctypes.c_int(name)))

    def target(self, role: str, size: tuple[int, int], *formats: int) -> Target:
        """The target kept for `role`, made anew if its size or formats have changed."""
        target = self._targets.get(role)
        if target is None or target.size != size or target.formats != formats:
            if target:
                self.delete("Framebuffers", target.framebuffer)
                for texture in target.textures:
                    self.delete("Textures", texture)
            self._targets[role] = target = self._target(size, formats)
        return target

    def upload(self, role: str, pixels: np.ndarray, internal: int) -> Target:
        """Put an array into the target kept for `role`, and leave its texture bound."""
        target = self.target(role, pixels.shape[1::-1], internal)
        layout, kind = target.transfer
        layout = GL.RGB if pixels.shape[2:] == (3,) else layout
        pixels = np.ascontiguousarray(pixels)
        self.gl.BindTexture(GL.TEXTURE_2D, target.textures[0])
        self.gl.TexSubImage2D(GL.TEXTURE_2D, 0, 0, 0, *target.size, layout, kind, pixels.ctypes.data)
        return target

    def use(self, fragment: str, vertex: str = "cover.vert", **defines: object) -> Program:
        """Make the program of two shader files current, building it at first use."""
        key = (fragment, vertex, *defines.items())
        if (program := self._programs.get(key)) is None:
            sources = glsl.source(vertex, **defines), glsl.source(fragment, **defines)
            self._programs[key] = program = self._link(*sources)
        self.gl.UseProgram(program.name)
        return program

    def bind(self, unit: int, texture: int, sampler: int) -> None:
        """Bind a texture and sampler. Unit 0 is left active."""
        gl = self.gl
        gl.BindSampler(unit, sampler)
        if unit:
            gl.ActiveTexture(GL.TEXTURE0 + unit)
        gl.BindTexture(GL.TEXTURE_2D, texture)
        if unit:
            gl.ActiveTexture(GL.TEXTURE0)

    def cover(self, target: Target) -> None:
        """Run the current program on every pixel of `target`."""
        gl = self.gl
        gl.BindFramebuffer(GL.FRAMEBUFFER, target.framebuffer)
        gl.Viewport(0, 0, *target.size)
        gl.BindVertexArray(self.no_attributes)
        gl.DrawArrays(GL.TRIANGLES, 0, 3)

    def close(self) -> None:
        """Delete everything. In another context the same names are someone else's, so do nothing there."""
        if self.alive():
            for kind, name in list(self._owned):
                self.delete(kind, name)
            for program in self._programs.values():
                self.gl.DeleteProgram(program.name)
            self.gl.DeleteSync(self._witness)

    def _sampler(self, filter: int) -> int:
        sampler = self.make("Samplers")
        for way in (GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER):
            self.gl.SamplerParameteri(sampler, way, filter)
        for axis in (GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T):
            self.gl.SamplerParameteri(sampler, axis, GL.CLAMP_TO_EDGE)
        return sampler

    def _target(self, size: tuple[int, int], formats: tuple[int, ...]) -> Target:
        gl = self.gl
        target = Target(
            size, formats, tuple(self.make("Textures") for _ in formats), self.make("Framebuffers")
        )
        gl.BindFramebuffer(GL.FRAMEBUFFER, target.framebuffer)
        colours: list[int] = []
        for texture, internal in zip(target.textures, formats, strict=True):
            layout, kind = _TRANSFER.get(internal, (GL.RGBA, GL.UNSIGNED_BYTE))
            gl.BindTexture(GL.TEXTURE_2D, texture)
            gl.TexImage2D(GL.TEXTURE_2D, 0, internal, *size, 0, layout, kind, None)
            gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.NEAREST)
            gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, GL.NEAREST)
            if layout != GL.DEPTH_COMPONENT:
                colours.append(GL.COLOR_ATTACHMENT0 + len(colours))
            place = GL.DEPTH_ATTACHMENT if layout == GL.DEPTH_COMPONENT else colours[-1]
            gl.FramebufferTexture2D(GL.FRAMEBUFFER, place, GL.TEXTURE_2D, texture, 0)
        gl.DrawBuffers(len(colours), (ctypes.c_int * len(colours))(*colours))
        return target

    def _link(self, vertex: str, fragment: str) -> Program:
        gl = self.gl
        name = gl.CreateProgram()
        log = ctypes.create_string_buffer(4096)
        logs = []
        for stage, text in ((GL.VERTEX_SHADER, vertex), (GL.FRAGMENT_SHADER, fragment)):
            shader = gl.CreateShader(stage)
            gl.ShaderSource(shader, 1, ctypes.byref(ctypes.c_char_p(text.encode())), None)
            gl.CompileShader(shader)
            gl.GetShaderInfoLog(shader, len(log), None, log)
            logs.append(log.value)
            gl.AttachShader(name, shader)
            gl.DeleteShader(shader)  # it lasts as long as the program
        gl.LinkProgram(name)
        if not gl.query(gl.GetProgramiv, name, GL.LINK_STATUS):
            gl.GetProgramInfoLog(name, len(log), None, log)
            gl.DeleteProgram(name)
            reasons = b" ".join([*logs, log.value]).decode(errors="replace")
            raise ContextError(f"The driver refused one of gazeplug's shaders; try a newer driver. {reasons}")
        gl.UseProgram(name)
        uniforms = {}
        unit = 0
        # Samplers take units in the order of their declaration, the fragment stage's first.
        for kind, uniform in glsl.uniforms(fragment + vertex):
            uniforms[uniform] = gl.GetUniformLocation(name, uniform.encode())
            if "sampler" in kind.lower():
                gl.Uniform1i(uniforms[uniform], unit)
                unit += 1
        return Program(name, uniforms)
