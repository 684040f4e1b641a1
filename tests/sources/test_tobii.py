import ctypes.util

import pytest

import gazeplug as gp
from gazeplug.sources import tobii
from tests.sources.standins import until


@pytest.mark.parametrize("major", [3, 4])
def test_each_version_gets_its_own_arguments_and_stays_synchronised(stand_in, monkeypatch, major):
    monkeypatch.setattr(tobii, "_SYNCHRONISE_EVERY", 0.001)
    tracker = stand_in("tobii", major=major)  # which checks, when it closes, that no call was wrong
    with tracker.open() as source:
        assert tracker.meet(source) > 0


def test_the_librarys_own_error_is_shown(stand_in):
    tracker = stand_in("tobii")
    with tracker.open() as source:
        tracker.meet(source)
        tracker.stop()
        until(lambda: "TOBII_ERROR_CONNECTION_FAILED" in source.status.message)
        until(lambda: "finds no tracker" in source.status.message)


def test_degrading_does_not_lift_the_ban_on_recording(stand_in, tmp_path):
    with gp.degrade(stand_in("tobii").open()) as source, gp.GazeHook(source) as hook:
        with pytest.raises(gp.SourceError, match="forbids storing"):
            hook.record(tmp_path / "play.gaze")
        assert not any(tmp_path.iterdir())


def test_a_missing_or_wrong_library_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(tobii, "find_library", lambda: None)
    with pytest.raises(gp.SourceError, match=r"not found.*tobii:PATH"):
        gp.open_source("tobii")
    with pytest.raises(gp.SourceError, match=r"nothing\.dll cannot be loaded"):
        gp.open_source(f"tobii:{tmp_path / 'nothing.dll'}")


def test_the_library_is_found_in_tobiis_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    monkeypatch.setattr(ctypes.util, "find_library", lambda _: None)
    assert tobii.find_library() is None
    library = tmp_path / "Tobii" / "Tobii EyeX" / "tobii_stream_engine.dll"
    library.parent.mkdir(parents=True)
    library.touch()
    assert tobii.find_library() == library


def test_a_32_bit_library_is_found_and_explained_and_a_64_bit_one_preferred(monkeypatch, tmp_path, cli):
    def install(folder, machine):
        path = tmp_path / folder / "Tobii" / "tobii_stream_engine.dll"
        path.parent.mkdir(parents=True)
        path.write_bytes(b"MZ".ljust(60, b"\0") + b"\x40\0\0\0PE\0\0" + machine)
        return path

    monkeypatch.setattr("glfw.init", lambda: 0)
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "x86"))
    monkeypatch.setenv("PROGRAMW6432", str(tmp_path / "x64"))
    install("x86", b"\x4c\x01")
    with pytest.raises(gp.SourceError, match="32-bit library"):
        gp.open_source("tobii")
    assert "32-bit library" in cli("doctor", "--json").out
    assert install("x64", b"\x64\x86") == tobii.find_library()
