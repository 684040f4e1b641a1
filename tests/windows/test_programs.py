"""The demos and `doctor` as programs, with the output that a pipe has on Windows."""

import json
import os
import socket
import subprocess
import sys

import pytest

import gazeplug as gp
from gazeplug.sources import discovery, gazepoint, pupil

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows: .ci/windows")


@pytest.mark.parametrize("game", ["ships", "fps"])
def test_a_headless_game_is_played_recorded_and_read_back(game, tmp_path):
    path = tmp_path / "Łukasz.gaze"
    options = ["--headless", "--seconds", "3", "--size", "480", "270", "--participant", "Łukasz"]
    options += ["--record", path, "--picture", tmp_path / "Łukasz.png"]
    done = subprocess.run(
        [sys.executable, "-m", "demo_game", game, *options],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode("cp1252")
    assert (tmp_path / "Łukasz.png").stat().st_size > 10_000
    with gp.Recording(path) as recording:
        assert recording.participant == "Łukasz" and len(recording.gaze) > 60


def test_doctor_finds_opengl_and_a_server(monkeypatch, cli):
    monkeypatch.setattr(pupil, "PORT", 0)
    discovery._windows_cameras()  # the search would hide its error
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setattr(gazepoint, "PORT", server.getsockname()[1])
        found = {each["what"]: each["found"] for each in json.loads(cli("doctor", "--json").out)["findings"]}
    assert "gazepoint" in found["Connected"] and float(found["OpenGL"][:3]) >= 3.3
    assert "gazepoint" not in gp.find_sources().result()
