"""The manual's code on importance maps."""

import shlex
from pathlib import Path

import gazeplug as gp
from tests.manual import block
from tests.recording.synthetic import Playtest

RULES = block("reference", "begin Rules", "text")


def test_the_python_runs(ctx):
    exec(block("studies", "ImportanceMap"), {})


def test_the_commands_run_and_a_slip_is_shown_as_printed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("playtests").mkdir()
    for seed in range(2):
        Playtest(seed).record(f"playtests/{seed}.gaze", 6, participant=f"p{seed}")
    Path("doors.rules").write_text(RULES)
    commands = [shlex.split(line, comments=True)[1:] for line in block("studies", "learn", "sh").splitlines()]
    assert [cli(*command).status for command in commands] == [0] * 4
    assert gp.ImportanceMap.load("game.importance.json").rules.text == RULES
    Path("doors.rules").write_text(RULES.replace("velocity", "velocty"))
    assert cli(*commands[-1]).err == block("reference", "velocty", "console").rstrip()
