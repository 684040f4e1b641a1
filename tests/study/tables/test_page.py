"""The commands and columns in docs/tables.md."""

import re
import shlex
from pathlib import Path

from tests.recording.synthetic import Playtest

PAGE = (Path(__file__).parents[3] / "docs/tables.md").read_text(encoding="utf-8")


def test_the_commands_run_and_write_the_listed_columns(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    marks = {1: "trial 1 start", 3: "trial 1 end"}
    for seed in range(2):
        Playtest(seed).record(f"playtests/{seed}.gaze", 4, participant=f"p{seed}", marks=marks)
    Path("people.csv").write_text("participant,group\np0,a\np1,b")
    for line in re.search("```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines():
        assert cli(*shlex.split(line)[1:]).status == 0
    listed = re.findall(r"^\| `(\w+)` \| .* \| (.*) \|$", PAGE.split("## Phases")[0], re.MULTILINE)
    assert len(listed) == 8
    for name, columns in listed:
        header = Path(f"tables/{name}.csv").read_text().splitlines()[0].split(",")
        assert set(re.findall(r"`(\w+)`", columns)) <= set(header)
