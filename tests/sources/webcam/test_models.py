"""The download, against a stand-in server on loopback."""

import hashlib
import http.server
import threading

import platformdirs
import pytest

import gazeplug as gp
from gazeplug.sources.webcam import models

BODIES = {"a.tflite": b"first", "b.tflite": b"second"}


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            served.asked.append(self.path)
            body = served.bodies.get(self.path[1:].removesuffix("?generation=7"))
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body or "") + served.cut))
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.asked, served.bodies, served.cut = [], dict(BODIES), 0
        files = [
            models.ModelFile(name, (f"{name}?generation=7", f"old/{name}"), hashlib.sha256(body).hexdigest())
            for name, body in BODIES.items()
        ]
        monkeypatch.setattr(models, "FILES", files)
        monkeypatch.setattr(models, "ADDRESS", f"http://127.0.0.1:{served.server_port}")
        monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("GAZEPLUG_MODELS")
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield served
        served.shutdown()


def test_models_are_downloaded_once_after_a_notice(server):
    notices = []
    for _ in range(2):
        folder = models.find_models(None, lambda text: notices.append((text, len(server.asked))))
    assert server.asked == ["/a.tflite?generation=7", "/b.tflite?generation=7"]
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == BODIES
    ((text, asked_before),) = notices
    assert models.ADDRESS in text
    assert asked_before == 0


def test_a_model_damaged_in_the_cache_is_fetched_again(server):
    folder = models.find_models(None, print)
    (folder / "b.tflite").write_bytes(b"sec")
    assert (models.find_models(None, print) / "b.tflite").read_bytes() == b"second"


@pytest.mark.parametrize(
    ("body", "cut", "reason"),
    [(b"a hotel's login page", 0, "not the file"), (None, 0, "failed"), (b"fir", 2, "download of a.tflite")],
)
def test_a_failed_download_says_so_and_keeps_nothing(server, tmp_path, body, cut, reason):
    server.bodies["a.tflite"], server.cut = body, cut
    with pytest.raises(gp.SourceError, match=f"{reason}.*GAZEPLUG_MODELS"):
        models.find_models(None, print)
    assert not list((tmp_path / "models").iterdir())


def test_a_named_folder_is_only_read(server, tmp_path, monkeypatch):
    (tmp_path / "a.tflite").write_bytes(b"first")
    (tmp_path / "b.tflite").write_bytes(b"another version")
    with pytest.raises(gp.SourceError, match=r"models b\.tflite are missing"):
        models.find_models(str(tmp_path), print)
    (tmp_path / "b.tflite").write_bytes(b"second")
    monkeypatch.setenv("GAZEPLUG_MODELS", str(tmp_path))
    assert models.find_models(None, print) == tmp_path
    assert not server.asked


def test_the_old_address_is_tried_after_the_present_one(server):
    server.bodies["old/a.tflite"] = server.bodies.pop("a.tflite")
    assert (models.find_models(None, print) / "a.tflite").read_bytes() == b"first"
    assert server.asked[:2] == ["/a.tflite?generation=7", "/old/a.tflite"]
