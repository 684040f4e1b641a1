import pytest

from tests.exports.samples import EYELINK
from tests.manual import block


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("read_gaze", "EyeLink 0.03 s 25% lost\n"),
        ("find_fixations", "[0.4 0.6] [False  True]\nSACCADE\n"),
    ],
)
def test_the_pages_code_runs(words, printed, tmp_path, monkeypatch, capsys):
    (tmp_path / "p01.asc").write_text(EYELINK)
    monkeypatch.chdir(tmp_path)
    exec(block("studies", words), {})
    assert capsys.readouterr().out == printed
