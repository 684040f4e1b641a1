"""Import this in a game that is frozen into an executable, to include the webcam and its OpenCV.

A frozen game has no Python to start, so the camera's process is the game's own executable, and this import
turns it into the worker. Under PyInstaller, a runtime hook does that before any of the game's code runs.
Under another freezer, make it the first import.
"""

import os
import sys

from gazeplug.sources.webcam.process import WORKER_VARIABLE

if WORKER_VARIABLE in os.environ:
    from gazeplug.sources.webcam.worker import main

    main(*sys.argv[-2:])
