import os
import subprocess

import pytest

from clients.tests.player import Player
from tests.conftest import display, private_home  # noqa: F401
from tests.service.serving import Eye


@pytest.fixture(scope="session")
def desktop(display):  # noqa: F811
    """The environment of a display with a window manager, so that windows have title bars."""
    env = os.environ | {"DISPLAY": display}
    with subprocess.Popen(["openbox"], env=env, stderr=subprocess.DEVNULL) as manager:
        yield env
        manager.terminate()


@pytest.fixture
def player(desktop):
    with Eye() as eye:
        yield Player(eye, desktop["DISPLAY"])
