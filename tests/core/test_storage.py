import os

import pytest

import gazeplug as gp
from gazeplug.core.storage import config_folder
from gazeplug.sources.profile import Profile, profile_path


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_the_owner_can_read_what_is_saved_even_over_an_open_file():
    (config_folder() / "monitor.json").touch(0o644)
    gp.Monitor().save()
    Profile((1, 1), gp.Monitor()).save(profile_path("udp", "ada"))
    modes = {path.name: path.stat().st_mode & 0o777 for path in config_folder().rglob("*")}
    assert modes == {"monitor.json": 0o600, "profiles": 0o700, "udp-ada.json": 0o600}
