"""The commands and columns of the tables in docs/studies.md."""

import re
import shlex
from pathlib import Path

from tests.manual import block, page
from tests.recording.synthetic import Playtest


def test_the_commands_run_and_write_the_listed_columns(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    marks = {1: "trial 1 start", 3: "trial 1 end"}
    for seed in range(2):
        Playtest(seed).record(f"playtests/{seed}.gaze", 4, participant=f"p{seed}", marks=marks)
    Path("people.csv").write_text("participant,group\np0,a\np1,b")
    for line in block("studies", "--between", "sh").splitlines():
        assert cli(*shlex.split(line)[1:]).status == 0
    listed = re.findall(
        r"^\| `(\w+)` \| .* \| (.*) \|$",
        page("studies").split("## Tables")[1].split("\n## ")[0],
        re.MULTILINE,
    )
    assert len(listed) == 9
    for name, columns in listed:
        header = Path(f"tables/{name}.csv").read_text().splitlines()[0].split(",")
        assert set(re.findall(r"`(\w+)`", columns)) <= set(header)
