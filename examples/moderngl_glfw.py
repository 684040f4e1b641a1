"""moderngl with glfw: ids as one more output of the game's own pass. Look at a cube to light it.

python examples/moderngl_glfw.py [SOURCE]
"""

import colorsys
import sys
from time import monotonic

import glfw
import moderngl
from pyrr import matrix44

import gazeplug as gp  # hook

VERTEX = """#version 330 core
uniform mat4 camera, model;
out vec3 place;
void main() {
    int bit = 1 << gl_VertexID;  // a cube, as one strip of 14 corners
    vec3 corner = vec3((0x287a & bit) != 0, (0x02af & bit) != 0, (0x31e3 & bit) != 0) - 0.5;
    place = (model * vec4(corner, 1.0)).xyz;
    gl_Position = camera * vec4(place, 1.0);
}"""
FRAGMENT = """#version 330 core
uniform vec3 colour;
uniform uint id;  // ids
in vec3 place;
layout(location = 0) out vec4 pixel;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    pixel = vec4(colour * (0.7 + 0.3 * dot(normal, vec3(0.3, 0.8, 0.5))), 1.0);
    gazeplug_write_id(id);  // ids
}"""
FRAGMENT = FRAGMENT.replace("\n", "\n" + gp.id_snippet(location=1), 1)  # ids
SIZE = (800, 450)

# Init
glfw.init()
glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
glfw.window_hint(glfw.RESIZABLE, False)
window = glfw.create_window(*SIZE, "gazeplug: moderngl", None, None)
glfw.make_context_current(window)
glfw.swap_interval(1)
ctx = moderngl.create_context()
ctx.enable(moderngl.DEPTH_TEST)

size = glfw.get_framebuffer_size(window)
outputs = [frame := ctx.texture(size, 4)]
outputs.append(ids := ctx.texture(size, 1, dtype="u4"))  # ids
scene, picture = ctx.framebuffer(outputs, ctx.depth_renderbuffer(size)), ctx.framebuffer(frame)
program = ctx.program(VERTEX, FRAGMENT)
cube = ctx.vertex_array(program, [], mode=moderngl.TRIANGLE_STRIP)
view = matrix44.create_look_at((0, 2, 8), (0, 0, 0), (0, 1, 0))
program["camera"] = (view @ matrix44.create_perspective_projection(40, 16 / 9, 1, 50)).flatten()
looked_at = None

source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
hook = gp.GazeHook(source, ctx=ctx, screen=gp.Screen.from_glfw(window))  # hook

while not glfw.window_should_close(window) and not glfw.get_key(window, glfw.KEY_ESCAPE):
    # Update
    glfw.poll_events()
    turn = monotonic() / 2

    # Draw
    scene.use()
    scene.clear(0.08, 0.09, 0.12)
    gp.clear_ids(ctx, location=1)  # ids
    for id in range(1, 6):
        shift = matrix44.create_from_translation((1.9 * (id - 3), 0, 0))
        program["model"] = (matrix44.create_from_eulers((id, 0.4, turn + id)) @ shift).flatten()
        program["colour"] = (1, 1, 1) if id == looked_at else colorsys.hsv_to_rgb(id / 5, 0.65, 0.85)
        program["id"] = id  # ids
        cube.render(vertices=14)
    looked_at = hook.update(frame, ids).object  # hook
    ctx.copy_framebuffer(ctx.screen, picture)
    ctx.screen.use()  # hook
    hook.draw_feedback()  # hook
    glfw.swap_buffers(window)

# Close
hook.close()  # hook
source.close()  # hook
glfw.terminate()
