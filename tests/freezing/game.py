"""A game to freeze: `game NAME` uses what a game can without the webcam, then opens that source."""

import json
import sys
import time

import glfw
import numpy as np

import gazeplug as gp

with open("starts", "a") as starts:
    starts.write("x")

frame, ids = np.zeros((90, 160, 3), np.uint8), np.ones((90, 160), np.uint32)
source, seen = gp.PushSource(), {"glfw": glfw.get_version()[0]}
with gp.GazeHook(source, screen=gp.Screen(4), blocking=True) as hook, hook.record("play.gaze", frames=True):
    for number in range(30):
        source.push(80, 45, number / 60)
        seen["object"] = hook.update(frame, ids, time=number / 60).object
with gp.Recording("play.gaze") as recording:
    seen["recorded"] = len(recording.gaze)
with gp.open_source("replay:play.gaze") as replay, gp.open_source("udp:0") as udp:
    seen["calibration"] = gp.Calibration(udp, save=False).step((160, 90)).phase
seen["rules"] = bool(gp.Rules("begin Rules\nend\nbegin Selection\nenemy\nend").selection)

try:
    with gp.open_source(sys.argv[1]) as webcam:
        deadline = time.monotonic() + 100
        while webcam.status.state == "connecting" and time.monotonic() < deadline:
            time.sleep(0.05)
        time.sleep(0.1)
        seen["webcam"] = [*webcam.status, *(sample[1:] for sample in webcam.read()[0][-1:])]
except gp.SourceError as error:
    seen["webcam"] = str(error)
with open("seen.json", "w") as file:
    json.dump(seen, file)
