"""The game that docs/embedding.md speaks of. It runs the fragments in turn, and checks what they did."""

import json
import math
import re
from pathlib import Path

import glfw
import moderngl
import numpy as np
from pyrr.matrix44 import create_look_at, create_perspective_projection

import gazeplug as gp

PAGE = (Path(__file__).parents[2] / "docs" / "embedding.md").read_text(encoding="utf-8")
blocks = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)

glfw.init()
window = glfw.create_window(*(size := (320, 180)), "gazeplug", None, None)
glfw.make_context_current(window)
ctx = moderngl.create_context()
positions = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], "f4") / 4
triangles = [0, 1, 2, 0, 2, 3]
vertices = ctx.buffer(positions[triangles])
vertex_shader = """#version 330 core
in vec3 position;
out float fade;
void main() {
    fade = gl_InstanceID == 1 ? 0.1 : 1.0;
    gl_Position = vec4(position.x + (gl_InstanceID - 1) / 1.5, position.yz, 1.0);
}"""
model = view = projection = np.eye(4)
hud_matrix = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [2 / 3, 0, 0.5, 1]])
frame, ids = ctx.texture(size, 4), ctx.texture(size, 1, dtype="u4")
exploded = []
explode = exploded.append
fire_pressed = camera_cut = switch_pressed = lambda: True


def playing():
    glfw.poll_events()
    return not exploded


def clicked_object():
    return 7


def draw_scene():
    frame.write(bytes(4 * size[0] * size[1]))
    ids.write(np.full(size, 3, "u4"))


def draw_objects(fragment_shader):
    program = ctx.program(vertex_shader, fragment_shader)
    for id, alpha, instances in ((7, 1, 2), (9, 0.2, 3)):
        program["id"], program["colour"] = id, (1, 1, 1, alpha)
        ctx.vertex_array(program, vertices, "position").render(instances=instances)


def thirds(texture):
    texture = texture if texture is ids else ctx.external_texture(texture.name, size, 1, 0, "u4")
    return np.frombuffer(texture.read(), "u4").reshape(size[::-1])[90, [53, 160, 267]].tolist()


def run(word):
    assert word in blocks[0], blocks[0]
    exec(blocks.pop(0), globals())
    assert ctx.error == "GL_NO_ERROR"
    return globals()


assert run("playing()")["focus"].raw == (100, 50) and exploded == [3]
run("gp.calibrate")
hook = gp.GazeHook(gp.MouseSource(lambda: (0.5, 0.5)), blocking=True, view_rate=math.inf)
chest, bats, bat_rects = {"gold": 3}, ["bat", "another"], [(0, 160, 9, 9), (20, 160, 9, 9)]
assert run("gp.Shapes")["focus"].target is chest and len(hook.view.grid.ids) == 5
hook.reset()
assert thirds(run("id_snippet")["ids"]) == [7, 7, 0]
assert thirds(run("items.mesh")["items"].texture) == [0, 7, 8]
assert thirds(run("instance_ids")["items"].texture) == [100, 0, 102]
assert run("objects.add")["focus"].object == 7 and len(hook.objects) == 6
assert run("RestButton")["rest"].label == "Rest" and hook.objects.id_of("rest") in hook.view.grid.ids
assert run("hook.press")["hook"].dwell == math.inf
hook.reset()
focus = hook.update(frame, globals()["ids"])
run("hint")
assert exploded == [3, 7] and hook.view is None
assert json.loads(run("save_state")["stored"])
globals()["depth"].write(np.full(size, 0.25, "f4"))
view, projection = create_look_at((1, 2, 3), (1, 2, 0), (0, 1, 0)), create_perspective_projection(60, 2, 1, 3)
assert np.allclose(
    run("linalg")["world"], (1, 2, 1.8), atol=0.02
)  # 1 / z is a quarter of the way from 1 to 1/3
run("screen.place")
hook.update(frame, ids)
assert math.isclose(hook.view.layout.px_per_degree[0], 52.3 / 4, rel_tol=0.01)  # 27 inches at 70 cm
assert "simulated" in run("degrade")["own"].name
run("PushSource")
before = frame.read()
run("draw_overlay")
assert frame.read() != before and hook.method == "raw"
assert not blocks
