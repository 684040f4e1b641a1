import socket
import sys

import pytest

import gazeplug as gp
from gazeplug.sources import discovery, gazepoint, pupil, tobii


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's list of cameras")
def test_what_is_here_is_found_and_nothing_is_connected_to(stand_in, monkeypatch, tmp_path):
    tracker = stand_in("tobii")
    monkeypatch.setattr(tobii, "find_library", lambda: tobii.Path(tracker.name.removeprefix("tobii:")))
    for node, index in (("video10", 0), ("video2", 0), ("video3", 1)):
        (tmp_path / node).mkdir()
        (tmp_path / node / "index").write_text(f"{index}\n")
    monkeypatch.setattr(discovery, "_V4L2", tmp_path)
    monkeypatch.setattr(pupil, "PORT", 0)
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setattr(gazepoint, "PORT", server.getsockname()[1])
        assert gp.find_sources().result() == ["tobii", "gazepoint", "webcam:2", "webcam:10"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    tracker.stop()
    (tmp_path / "video2" / "index").write_bytes(b"\xff")
    assert gp.find_sources().result() == []
