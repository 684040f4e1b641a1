"""Loads GLSL programs from files."""

from pathlib import Path

import moderngl

import gazeplug as gp

_ROOT = Path(__file__).parents[1]


def load_program(ctx: moderngl.Context, name: str, vertex: str | None = None) -> moderngl.Program:
    """Link `PACKAGE/shaders/NAME.vert` and `.frag`, given "PACKAGE/NAME". `vertex` names another's.

    `#include "gazeplug_ids"` in a fragment shader declares `gazeplug_write_id`, and the colour output
    must then say `layout(location = 0)`.
    """
    ctx.includes["gazeplug_ids"] = gp.id_snippet(location=1)
    return ctx.program(_read(f"{vertex or name}.vert"), _read(f"{name}.frag"))


def screen_pass(ctx: moderngl.Context, name: str) -> moderngl.VertexArray:
    """A fragment shader that `render()` runs over the whole viewport."""
    triangle = ctx.vertex_array(load_program(ctx, name, "engine/screen"), [])
    triangle.vertices = 3
    return triangle


def _read(name: str) -> str:
    return (_ROOT / name.replace("/", "/shaders/")).read_text(encoding="utf-8")
