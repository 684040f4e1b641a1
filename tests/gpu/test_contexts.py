import os
import subprocess
import sys
import threading

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.gpu import native
from tests.gpu.host import look, picture, texture

FRAME, IDS = picture()


def run(code, **environment):
    prelude = "import gazeplug as gp, numpy as np, sys\nfrom tests.gpu.host import *\n"
    done = subprocess.run(
        [sys.executable, "-c", prelude + code], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_context_that_is_not_current_is_an_error_until_it_is(own_ctx):
    with gp.GazeHook(gp.PushSource(), ctx=own_ctx) as hook:
        other = gp.headless_context()
        with pytest.raises(gp.ContextError, match="not current"):
            hook.update(FRAME, IDS)
        with pytest.raises(gp.ContextError, match="not current"):
            gp.GazeHook(None, ctx=own_ctx)
        other.release()
        own_ctx.__enter__()
        assert hook.update(FRAME, IDS).state == "lost"


def test_a_context_that_was_made_anew_is_an_error_and_closing_spares_it():
    first = gp.headless_context()
    hook = gp.GazeHook(None, ctx=first)
    hook.update(FRAME)
    first.release()
    second = gp.headless_context()
    kept = [texture(second, IDS, "u4") for _ in range(8)]
    with pytest.raises(gp.ContextError, match="made anew"):
        hook.update(FRAME)
    hook.close()
    assert all(each.read() == IDS[::-1].tobytes() for each in kept) and second.error == "GL_NO_ERROR"
    second.release()


def test_arrays_need_no_context_and_leave_none():
    answers = []

    def thread():
        hook, second = (gp.GazeHook(gp.PushSource(), blocking=True) for _ in range(2))
        with hook, second:
            answers.extend(
                [look(hook, (210, 90), FRAME, IDS).object, look(second, (80, 60), FRAME, IDS).object]
            )
            with pytest.raises(gp.InputError, match="frame is a list"):
                hook.update([[0]], time=0)
            answers.append(native.current_context())
            try:
                gp.GazeHook(None).update()
            except gp.ContextError as error:
                answers.append("Make your window's context current" in str(error))

    (worker := threading.Thread(target=thread)).start()
    worker.join()
    assert answers == [2, 1, None, True]


def test_no_gl_at_all_names_the_packages():
    code = "try: gp.GazeHook(None).update(picture()[0])\nexcept gp.ContextError as error: print(error)"
    assert "apt install libegl1" in run(code, GLCONTEXT_LINUX_LIBEGL="absent.so")


def test_shapes_without_a_frame_need_no_gl():
    code = """
shapes = gp.Shapes()
shapes.rect("door", 190, 70, 40, 40)
with gp.GazeHook(gp.PushSource()) as hook:
    print(look(hook, (210, 90), None, shapes).target, hook.attention().sum().round(), hook.reset())"""
    assert run(code, GLCONTEXT_LINUX_LIBEGL="absent.so") == "door 1.0 None"


def test_the_shaders_need_only_gl_3_3():
    code = "print(gp.GazeHook(None, blocking=True).update(*picture()).state)"
    assert run(code, MESA_GL_VERSION_OVERRIDE="3.3", MESA_GLSL_VERSION_OVERRIDE="330") == "predicted"


def test_a_real_multisampled_window_with_a_viewport_beside_a_private_context(display):
    code = """
import ctypes, glfw
gp.headless_context().release()
private = gp.GazeHook(gp.PushSource(), blocking=True)
look(private, (210, 90), *picture())
glfw.init()
glfw.window_hint(glfw.SAMPLES, 4)
window = glfw.create_window(400, 300, "", None, None)
glfw.make_context_current(window)
gl("Enable", 0x0C11)
for grey, box in ((0.0, (0, 0, 400, 300)), (1.0, (290, 200, 20, 20))):
    gl("Scissor", *box)
    gl("ClearColor", *[ctypes.c_float(grey)] * 4)
    gl("Clear", 0x4000)
gl("Viewport", 200, 100, 200, 150)
gl("Enable", 0x0BC0)  # a compatibility profile's alpha test, set to pass nothing
gl("AlphaFunc", 0x0200, ctypes.c_float(0))
glfw.set_cursor_pos(window, 280, 100)
glfw.poll_events()
mouse = gp.degrade(gp.MouseSource(), gp.TrackerModel())
hook = gp.GazeHook(mouse, screen=gp.Screen.from_glfw(window, 200), method="snap", blocking=True)
before = snapshot()
focus = hook.update()
print(look(private, (80, 60), *picture(), time=5).object, snapshot() == before, gl("GetError"), *focus.raw)
print(88 <= focus.point[0] <= 112 and 28 <= focus.point[1] <= 52)
"""
    assert run(code, DISPLAY=display).split() == ["1", "True", "0", "80.0", "50.0", "True"]


def test_importing_loads_only_numpy_and_moderngl():
    code = """import sys
before = set(sys.modules)
import gazeplug
loaded = {name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names
print(*sorted(name for name in loaded if not name.startswith("_")))"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["gazeplug", "moderngl", "numpy"]


BAD = {
    "uint8 RGB": lambda c, m: (FRAME.astype(float),),
    r"shape \(240, 320\)": lambda c, m: (FRAME[..., 0],),
    "it must be integers": lambda c, m: (FRAME, IDS.astype(float)),
    "ids is 320×5 and the frame is 320×240": lambda c, m: (FRAME, IDS[:5]),
    "ids hold -1": lambda c, m: (FRAME, np.full(IDS.shape, -1)),
    "ids hold 4294967296": lambda c, m: (FRAME, np.full(IDS.shape, 2**32)),
    "frame is a list": lambda c, m: ([[0]],),
    r"gp.GLTexture\(name\)": lambda c, m: (FRAME, 3),
    "colour texture first": lambda c, m: (m(texture(c, IDS, "u4")),),
    "depth texture": lambda c, m: (m(c.depth_texture((4, 4))),),
    "R32UI": lambda c, m: (FRAME, m(texture(c, IDS.astype("f4"), "f4"))),
    "sRGB texture": lambda c, m: (FRAME, m(c.texture((320, 240), 4, internal_format=0x8C43))),
    "Was it released": lambda c, m: ((gone := texture(c, FRAME)).release() or gone,),
    "not a texture": lambda c, m: (gp.GLTexture(987654),),
    "first output holds integers": lambda c, m: (m(c.framebuffer(m(texture(c, IDS, "u4")))).use(),),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_frames_name_the_mend_and_do_no_harm(ctx, made, hooks, message):
    hook = hooks()
    with pytest.raises(gp.InputError, match=message):
        hook.update(*BAD[message](ctx, made))
    assert look(hook, (210, 90), FRAME, IDS).object == 2


def test_no_frame_and_no_framebuffer(own_ctx):
    with pytest.raises(gp.InputError, match="no framebuffer"):
        gp.GazeHook(None).update()
