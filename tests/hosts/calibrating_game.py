"""Calls `gp.calibrate` in one toolkit's window, while a simulated player watches the X display."""

import json
import subprocess
import sys
import threading
import time

import numpy as np
from PIL import ImageGrab

import gazeplug as gp
from gazeplug.calibration import procedure

procedure._STEADY, procedure._PATIENCE = 0.1, 10
SIZE, heard = (480, 300), []  # the keys that reach the game, as "down" and "up"


def with_glfw():
    import glfw

    glfw.init()
    glfw.make_context_current(window := glfw.create_window(*SIZE, "gazeplug", None, None))
    glfw.set_key_callback(window, lambda *event: event[3] < 2 and heard.append(("up", "down")[event[3]]))
    return gp.Screen.from_glfw(window), glfw.poll_events


def with_pygame(gl=False):
    import pygame

    from gazeplug.hosts.pygame import PygameScreen

    pygame.display.set_mode(SIZE, (pygame.OPENGL | pygame.DOUBLEBUF) * gl)
    names = {pygame.KEYDOWN: "down", pygame.KEYUP: "up"}
    return PygameScreen(), lambda: heard.extend(names[e.type] for e in pygame.event.get() if e.type in names)


def with_pygame_gl():
    return with_pygame(gl=True)


def with_pyglet():
    import pyglet

    from gazeplug.hosts.pyglet import PygletScreen

    window = pyglet.window.Window(*SIZE, "gazeplug")
    window.push_handlers(
        on_key_press=lambda *_: heard.append("down"), on_key_release=lambda *_: heard.append("up")
    )
    return PygletScreen(window), window.dispatch_events


def with_panda3d():
    from direct.showbase.ShowBase import ShowBase
    from panda3d.core import load_prc_file_data

    from gazeplug.hosts.panda3d import PandaScreen

    load_prc_file_data("", "win-size 480 300\naudio-library-name null")
    base = ShowBase()
    base.buttonThrowers[0].node().button_down_event, base.buttonThrowers[0].node().button_up_event = (
        "down",
        "up",
    )
    for name in ("down", "up"):
        base.accept(name, lambda _, name=name: heard.append(name))
    return PandaScreen(base.win), base.task_mgr.step


def with_raylib():
    import pyray as rl

    from gazeplug.hosts.raylib import RaylibScreen

    rl.init_window(*SIZE, "gazeplug")

    def poll():
        assert not rl.window_should_close()
        rl.poll_input_events()
        if rl.is_key_down(rl.KEY_W) != (heard[-1:] == ["down"]):
            heard.append("up" if heard[-1:] == ["down"] else "down")

    return RaylibScreen(), poll


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True)


def play(seconds=0.3):
    for _ in range(10):
        poll()
        time.sleep(seconds / 10)


def watch(renderer, step):
    """The player's eye goes to the white dot that the display showed last."""
    if steps and steps[-1].target:
        picture = np.asarray(ImageGrab.grab((x, y, x + SIZE[0], y + SIZE[1]), xdisplay=""))
        rows, columns = (picture.min(2) > 220).nonzero()
        if 0 < len(rows) < 60:  # not while there is text
            eye.push(columns.mean() + 10.5, rows.mean() + 0.5)
    else:
        eye.push(240, 150)
    if step.finished and not steps[-1].finished:
        threading.Timer(0, finish).start()
    steps.append(step)
    draw(renderer, step)


def finish():
    xdotool("keyup", "w", "key", "--delay", 200, "Return")


screen, poll = globals()["with_" + sys.argv[1]]()
play()
x, y = map(int, screen.layout(SIZE).area[:2])
# xdotool does not find pyglet's windows under the pointer, or SDL's by their titles.
under = int(xdotool("mousemove", x + 9, y + 9, "getmouselocation").split(":")[-1])
xdotool("windowfocus", under or xdotool("search", "--onlyvisible", "--name", "^gazeplug").strip())
play()
xdotool("keydown", "w")
play()
steps, eye, draw = [], gp.PushSource(), gp.CalibrationRenderer.draw
gp.CalibrationRenderer.draw = watch
done = gp.calibrate(eye, screen, hold=0.3)
play()
gp.CalibrationRenderer.draw = draw
threading.Timer(0.3, xdotool, ["key", "--delay", 200, "Escape"]).start()
cancelled = gp.calibrate(gp.PushSource(), screen)
play()
offsets = [np.subtract(gaze, target).tolist() for target, gaze in done.points]
print(
    json.dumps({"offsets": offsets, "saved": bool(done.saved), "second": cancelled.message, "heard": heard})
)
