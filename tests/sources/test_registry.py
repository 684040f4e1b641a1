import pytest

import gazeplug as gp
from gazeplug.sources.address import Address
from gazeplug.sources.profile import Profile, profile_path
from gazeplug.sources.registry import source_names

PLUGIN = """
import gazeplug as gp

def open_acme(address, *, serial: str = "", gain: float = 1.0, fast: bool = False):
    source = gp.PushSource()
    source.given = address, serial, gain, fast
    return source

def open_nothing(address):
    return None
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """An installed package that adds sources."""
    (tmp_path / "acme_gaze.py").write_text(PLUGIN)
    (info := tmp_path / "acme_gaze-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: acme-gaze\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[gazeplug.sources]\nacme = acme_gaze:open_acme\nempty = acme_gaze:open_nothing\n"
        "broken = acme_gaze:absent\nmouse = acme_gaze:open_acme\n"
    )
    monkeypatch.syspath_prepend(tmp_path)


def test_another_package_adds_a_source_with_options_of_its_own(plugin):
    assert "acme" in source_names()
    source = gp.open_source(
        r" Acme:C:\a,b.txt, Serial=007,gain=2.5,fast=yes,accuracy=0.5x2,latency=0.04", gain=3
    )
    assert source.given == (r"C:\a,b.txt", "007", 3, True)
    assert (source.accuracy, source.latency) == ((0.5, 2), 0.04)


def test_a_package_cannot_replace_a_built_in_source_and_its_faults_are_named(plugin):
    assert isinstance(gp.open_source("mouse"), gp.MouseSource)
    with pytest.raises(gp.SourceError, match="acme_gaze:absent"):
        gp.open_source("broken")
    with pytest.raises(gp.SourceError, match="gave None"):
        gp.open_source("empty")


def test_the_mouse_through_a_preset_is_called_simulated():
    source = gp.open_source("mouse:Webcam,seed=3")
    assert "simulated" in source.name
    assert source.accuracy == pytest.approx((1.476, 1.135), abs=0.02)


def test_a_tracker_states_the_accuracy_that_calibration_measured(caplog):
    Profile((0.4, 0.6), gp.Monitor()).save(profile_path("udp", "default"))
    Profile((2, 3), gp.Monitor()).save(profile_path("udp", "7"))
    profile_path("udp", "damaged").write_text("{")
    for options, accuracy in [
        ("", (0.4, 0.6)),
        (",profile=7", (2, 3)),
        (",accuracy=5", (5, 5)),
        (",profile=new", (1, 1)),
        (",profile=damaged", (1, 1)),
    ]:
        with gp.open_source(f"udp:0{options}") as source:
            assert source.accuracy == accuracy
    missing, damaged = caplog.messages
    assert "no profile 'new'" in missing and "udp-damaged.json" in damaged


def test_a_hook_takes_the_screen_of_its_sources_profile():
    near, far, given = gp.Monitor(600, 400), gp.Monitor(600, 900), gp.Monitor(500, 500)
    Profile((1, 1), near).save(profile_path("udp", "ada"))
    far.save()  # another player was calibrated last
    shared = gp.Screen()
    for options, screen, expected in [
        (",profile=ada", None, near),
        (",profile=ada", shared, near),
        ("", shared, far),
        (",profile=ada", gp.Screen(monitor=given), given),
    ]:
        with gp.open_source(f"udp:0{options}") as source, gp.GazeHook(source, screen=screen) as hook:
            assert hook.screen.monitor == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tobi", "'tobi'.*gazepoint, lsl, mouse"),
        ("", "no source named"),
        (None, "must be a name"),
        ("mouse:eyelink", "webcam, lab"),
        ("mouse:lab,seed=-1", "seed"),
        ("mouse,acuracy=1", "'acuracy'.*accuracy"),
        ("mouse,accuracy=fine", "'fine'"),
        ("mouse,latency=40", "seconds"),
        ("mouse,monitor=1920x1080", "x, y, width, height"),
        ("udp:70000", "65535"),
        ("gazepoint:host:port", "HOST:PORT"),
        ("pupil:tcp://host:1", "HOST:PORT"),
        ("replay", "needs a file"),
        ("replay:x.csv,speed=2", "'speed'.*loop"),
    ],
)
def test_a_bad_name_gets_the_mend(name, text):
    with pytest.raises(gp.GazeplugError, match=text):
        gp.open_source(name)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("", "127.0.0.1:9"),
        ("80", "127.0.0.1:80"),
        ("lab", "lab:9"),
        ("lab:80", "lab:80"),
        ("[::1]:80", "[::1]:80"),
    ],
)
def test_addresses(text, printed):
    assert str(Address.parse(text, 9)) == printed
