"""The code of docs/embedding.md and docs/engines.md."""

import re
import subprocess
import sys
from pathlib import Path

from tests.examples.running import EXAMPLES, environment, running

DOCS = EXAMPLES.parent / "docs"
PAGE = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("embedding.md", "engines.md"))
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_fragments_do_what_the_page_says(display):
    env = environment(display)
    subprocess.run(["xdotool", "mousemove", "100", "50"], env=env, check=True)
    command = [sys.executable, Path(__file__).with_name("manual_game.py")]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr


def test_the_pygame_program_ends_when_its_coin_is_dwelt_on(display, tmp_path):
    [program] = (code for code in BLOCKS if "pygame" in code)
    (tmp_path / "coin.py").write_text(program)
    with running(display, tmp_path, "coin.py") as game:
        assert game.report()["boxes"] == {"1": [370, 194, 430, 254]}
        game.point(400, 225)
        assert game.process.wait(60) == 0


def test_the_readme_s_program_runs_as_it_stands(display, tmp_path):
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    (tmp_path / "first.py").write_text(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1])
    with running(display, tmp_path, "first.py") as game:
        assert len(game.report()["boxes"]) == 3
        game.point(455, 225)
        assert game.process.stdout.readline() == "green\n"


def test_every_example_is_linked():
    linked = {(DOCS / link).resolve() for link in re.findall(r"\]\(([^)#]+)", PAGE)}
    assert {path.resolve() for path in EXAMPLES.glob("*.p[yn]*")} <= linked
