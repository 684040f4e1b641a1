"""Runs a frozen program, which has no terminal to show its errors in."""

import ctypes
import sys
from collections.abc import Callable


def launch(main: Callable[[], None]) -> None:
    try:
        main()
    except SystemExit as stop:
        if isinstance(stop.code, str) and sys.platform == "win32" and sys.stderr is None:  # a double click
            ctypes.windll.user32.MessageBoxW(None, stop.code, "gazeplug", 0x10)
            sys.exit(1)
        raise
