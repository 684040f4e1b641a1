"""Godot in a window, on a copy of the add-on's project."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

CLIENTS = Path(__file__).parents[1]
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
"""


@contextlib.contextmanager
def godot(display, script=None, *arguments):
    """Runs `script` as the main scene, or else the demo. Gives the list of the lines that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(CLIENTS / "godot", folder, dirs_exist_ok=True)
        command = [
            CLIENTS.parent / ".ci/godot",
            "--path",
            folder,
            "--audio-driver",
            "Dummy",
            "--max-fps",
            "60",
        ]
        command += ["--position", "260,140", "--resolution", "1100x560"]
        if script:
            shutil.copy(script, Path(folder, "main.gd"))
            Path(folder, "main.tscn").write_text(SCENE)
            command += ["res://main.tscn", "--", *map(str, arguments)]
        lines, env = [], os.environ | {"DISPLAY": display, "XDG_DATA_HOME": folder}
        with subprocess.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as game:
            threading.Thread(
                target=lambda: [lines.append(line.strip()) for line in game.stdout], daemon=True
            ).start()
            try:
                yield lines
            finally:
                game.kill()
                print(*lines, sep="\n")
    assert not [line for line in lines if "SCRIPT ERROR" in line or "gazeplug:" in line]
