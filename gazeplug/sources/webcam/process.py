"""The game's end of the pipes to the camera's process."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from typing import Any

from gazeplug.core.errors import SourceError

WORKER_VARIABLE = "GAZEPLUG_WEBCAM_WORKER"
"""Set in the environment of the camera's process."""

_SETTINGS = {
    WORKER_VARIABLE: "1",
    # One core is this tracker's share of the machine.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # With these transforms, Windows can take half a minute to open a camera.
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",
}
_MOST_REPORTS = 64


def command() -> list[str]:
    """What starts the worker. Raises `SourceError` where that would start the game again."""
    frozen = getattr(sys, "frozen", False) or "__compiled__" in globals()  # the second is Nuitka's sign
    if WORKER_VARIABLE in os.environ or (frozen and "gazeplug.webcam" not in sys.modules):
        raise SourceError(
            "This game was frozen without the webcam. Add this line at the top of its script, "
            "and build it again: import gazeplug.webcam"
        )
    return [sys.executable] if frozen else [sys.executable, "-P", "-m", "gazeplug.sources.webcam.worker"]


class Process:
    """Runs `worker`. Windows cannot poll a pipe, so a thread waits for its reports."""

    def __init__(self, camera: str, models: str) -> None:
        self._process = subprocess.Popen(
            [*command(), camera, models],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _SETTINGS | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._reports: queue.Queue[bytes] = queue.Queue(_MOST_REPORTS)
        self._reader = threading.Thread(target=self._read, name="gazeplug webcam reports", daemon=True)
        self._reader.start()

    def send(self, order: dict[str, Any]) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # `receive` tells why the process has gone
            self._process.stdin.write(json.dumps(order).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float) -> dict[str, Any]:
        """The next report, which is empty if none comes in time."""
        try:
            report = json.loads(self._reports.get(timeout=seconds))
        except queue.Empty:
            if self._reader.is_alive() or not self._reports.empty():
                return {}
            report = {"crashed": f"exit status {self._process.wait()}"}
        if "crashed" in report:
            raise SourceError(f"The webcam's process stopped ({report['crashed']}). It is being restarted.")
        return report

    def close(self) -> None:
        self._process.kill()
        while self._reader.is_alive():
            with contextlib.suppress(queue.Empty):
                self._reports.get(timeout=0.005)
        with contextlib.suppress(OSError):
            self._process.communicate()

    def _read(self) -> None:
        assert self._process.stdout
        for line in self._process.stdout:
            if line.endswith(b"\n"):
                self._reports.put(line)
