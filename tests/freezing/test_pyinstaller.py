"""Builds `game.py` as a developer would, and runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sources.webcam import standin

pytest.importorskip("PyInstaller")
pytestmark = pytest.mark.timeout(900)
GAME = Path(__file__).with_name("game.py").read_text(encoding="utf-8")


def freeze_and_run(folder, script, source):
    """What the game saw, and its megabytes."""
    (folder / "game.py").write_text(script, encoding="utf-8")
    flags = ["--windowed"] if sys.platform == "win32" else []  # as games are, and with no standard streams
    build = [sys.executable, "-m", "PyInstaller", *flags, "game.py"]
    built = subprocess.run(build, cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    game = folder / "dist" / "game"
    bundled = list(game.rglob("*.tflite"))
    # The models are named only where the build lacks them, so that nothing can start a download.
    environment = {
        name: value for name, value in os.environ.items() if name != "GAZEPLUG_MODELS" or len(bundled) < 3
    }
    ran = subprocess.run(
        [game / "game", source], cwd=folder, env=environment, capture_output=True, timeout=200
    )
    assert ran.returncode == 0, ran.stderr.decode(errors="replace")
    assert (folder / "starts").read_text() == "x"
    seen = json.loads((folder / "seen.json").read_text())
    assert {
        "glfw": 3,
        "object": 1,
        "recorded": 30,
        "calibration": "place",
        "rules": True,
    }.items() <= seen.items()
    megabytes = sum(path.lstat().st_size for path in game.rglob("*")) / 1e6
    print(f"{megabytes:.0f} MB")
    return seen | {"models": len(bundled)}, megabytes


def test_a_game_with_the_hook_alone_is_small_and_told_how_to_get_the_webcam(tmp_path):
    seen, megabytes = freeze_and_run(tmp_path, GAME, "webcam:none.avi")
    assert seen["webcam"].endswith("import gazeplug.webcam")
    assert megabytes <= 120


def test_a_game_with_the_webcam_tracks_and_starts_once_wherever_its_import_stands(tmp_path):
    standin.install_profile()
    seen, megabytes = freeze_and_run(
        tmp_path, GAME + "import gazeplug.webcam\n", f"webcam:{standin.video(tmp_path)}"
    )
    assert seen["webcam"] == ["tracking", "", pytest.approx(standin.LOOKS_AT, abs=0.03)]
    assert seen["models"] == 3
    assert megabytes <= 400
