import pytest

from demo_game.engine import backends
from tests.demo.scripted import run  # noqa: F401


@pytest.fixture
def long_steps(monkeypatch):
    """Headless games at 10 frames a second, for tests that play a whole one."""
    monkeypatch.setattr(backends, "STEP", 0.1)
