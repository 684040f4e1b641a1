import contextlib
import io
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import gazeplug as gp
from gazeplug.cli.main import main

settings.register_profile(
    "quick", derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test sees or touches the user's saved calibrations."""
    monkeypatch.setenv("GAZEPLUG_HOME", str(tmp_path_factory.mktemp("home")))
    # With a folder named, the face models are never downloaded.
    models = os.environ.get("GAZEPLUG_MODELS") or Path(__file__).parents[1] / ".models"
    monkeypatch.setenv("GAZEPLUG_MODELS", str(models))


@pytest.fixture(scope="session")
def shared():
    """Finds a file of the outside data, or skips the test, naming it."""
    root = Path(os.environ.get("GAZEPLUG_SHARED") or Path(__file__).parents[2] / "shared")

    def find(name):
        if not (root / name).exists():
            pytest.skip(f"needs the outside data {name}")
        return root / name

    return find


@pytest.fixture(scope="session")
def session_context():
    return gp.headless_context()


@pytest.fixture
def ctx(session_context):
    """A current headless context. A test that leaves a GL error in it fails."""
    with session_context:
        yield session_context
        with session_context:
            assert session_context.error == "GL_NO_ERROR"


@pytest.fixture
def own_ctx():
    """A context that this test may wreck."""
    ctx = gp.headless_context()
    yield ctx
    with ctx:
        error = ctx.error
    ctx.release()
    assert error == "GL_NO_ERROR"


@pytest.fixture(scope="session")
def display():
    """The name of a private X display of 1600×1000, for subprocesses that open windows."""
    with x_display() as name:
        yield name


@contextlib.contextmanager
def x_display():
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def cli():
    """Runs `gazeplug` in this process, and gives its `status`, `out` and `err`."""

    def run(*arguments):
        out, err, status = io.StringIO(), io.StringIO(), 0
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                main([str(argument) for argument in arguments])
            except SystemExit as stop:
                status = stop.code or 0
        message = status if isinstance(status, str) else ""
        return SimpleNamespace(
            status=1 if message else status, out=out.getvalue(), err=err.getvalue() + message
        )

    return run
