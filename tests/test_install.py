"""The wheel, unpacked outside the checkout. `.ci/installs` does the same with fresh environments."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# As after `pip install .`: no editable finder, and none of the extras.
BASE_INSTALL = """
import sys
sys.meta_path[:] = [finder for finder in sys.meta_path if "editable" not in repr(finder).lower()]
sys.modules.update(dict.fromkeys(["distributed", "jinja2", "matplotlib", "polars", "scipy"]))
import gazeplug
assert gazeplug.__file__.startswith(sys.argv.pop(1))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    source, site = folder / "source", folder / "site"
    ignored = shutil.ignore_patterns(".*", "build", "dist", "tests", "*.egg-info")
    shutil.copytree(ROOT, source, ignore=ignored)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    return site


def run(site, folder, program, *arguments):
    """Runs a program from `folder`, which comes first on Python's path as it does for `python -m`."""
    package = folder if folder == ROOT else site
    command = [sys.executable, "-c", f"{BASE_INSTALL}from {program} import main; main()", package, *arguments]
    environment = os.environ | {"PYTHONPATH": str(site)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_wheel_has_the_data_and_the_hooks_and_no_waste(site):
    names = {path.relative_to(site).as_posix() for path in site.rglob("*") if "__pycache__" not in path.parts}
    assert {f"gazeplug/shaders/{path.name}" for path in ROOT.glob("shaders/*.*")} <= names
    assert {
        "gazeplug/py.typed",
        "gazeplug/freezing/hook-gazeplug.webcam.py",
        "gazeplug/freezing/rthooks.dat",
    } <= names
    assert not [name for name in names if name.endswith((".pyc", ".gif"))]


@pytest.mark.parametrize("game", ["ships", "fps"])
@pytest.mark.parametrize("from_root", [False, True], ids=["elsewhere", "in the checkout"])
def test_the_base_install_plays_and_records_each_demo(site, tmp_path, game, from_root):
    options = ["--headless", "--seconds", "0.3", "--size", "320", "180"]
    options += ["--picture", tmp_path / "game.png", "--record", tmp_path / "game.gaze"]
    done = run(site, ROOT if from_root else tmp_path, "demo_game.cli", game, *options)
    assert done.returncode == 0 and (tmp_path / "game.png").exists(), done.stderr
    refused = run(site, tmp_path, "gazeplug.cli.main", "learn", "game.gaze", "-o", "map.json")
    assert refused.returncode == 1 and 'pip install ".[study]"' in refused.stderr
