import pytest

from tests.service.serving import Eye, serving


@pytest.fixture(scope="module")
def eye():
    with Eye() as eye:
        yield eye


@pytest.fixture(scope="module")
def service(eye, tmp_path_factory):
    home = tmp_path_factory.mktemp("service")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAZEPLUG_HOME", str(home))
        with serving("--source", eye.source, "--allow", "HTTP://localhost:5173/game/", "--demo") as service:
            service.home = home
            patch.undo()
            yield service
