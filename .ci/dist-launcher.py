"""The script that `make dist` freezes."""

import ctypes
import sys

import gazeplug.webcam  # noqa: F401
from demo_game.cli import main

try:
    main()
except SystemExit as stop:
    if isinstance(stop.code, str) and sys.platform == "win32" and sys.stderr is None:  # a double click
        ctypes.windll.user32.MessageBoxW(None, stop.code, "gazeplug", 0x10)
        sys.exit(1)
    raise
