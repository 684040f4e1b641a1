from tests.manual import block


def test_the_manuals_code_runs(tmp_path, monkeypatch, ctx):
    monkeypatch.chdir(tmp_path)
    exec(block("studies", "hook.record"), {})
    assert [each.name for each in tmp_path.iterdir()] == ["p01.gaze"]
