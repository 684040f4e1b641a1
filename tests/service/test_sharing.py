"""Several clients, one player: who gets the look, and that one's fault harms no other."""

import signal
import sys
import time

import numpy as np
import pytest

import gazeplug as gp
from tests.service.serving import Client, Eye, dwelt, serving
from tests.service.test_messages import buffer

DOOR = [["door", 800, 400, 320, 280]]


@pytest.fixture(autouse=True)
def centred(eye):
    eye.at = 0.5, 0.5


def together(seconds, *clients):
    """Each client's answers, while all send frames."""
    answers, end = [[] for _ in clients], time.monotonic() + seconds
    while time.monotonic() < end:
        for its, client in zip(answers, clients, strict=True):
            its.append(client.frame())
        time.sleep(1 / 70)
    return answers


def presses(answers):
    return [target for answer in answers for target in dwelt(answer)]


def test_an_inactive_client_gets_no_gaze_and_no_press_until_it_is_active_again(service, eye):
    with Client(service, rects=DOOR, dwell=0.2, active=False) as client:
        client.glance_away(eye)
        answers = client.play(0.6)
        assert {(each["presence"], each["condition"], each["raw"]) for each in answers} == {
            ("away", "inactive", None)
        }
        assert not presses(answers) and client.press(eye, active=True) == "door"


def test_of_two_clients_with_a_button_in_one_place_the_later_to_be_activated_gets_the_press(service, eye):
    with Client(service, rects=DOOR, dwell=0.2) as first, Client(service, rects=DOOR, dwell=0.2) as second:
        for expected in ([[], ["door"]], [["door"], []]):
            eye.at = 0.9, 0.9
            together(0.8, first, second)
            eye.at = 0.5, 0.5
            assert list(map(presses, together(0.8, first, second))) == expected
            first.frame(active=False)
            first.frame(active=True)
            assert not any(map(presses, together(0.8, first, second)))  # the look is used up


def test_windows_side_by_side_each_get_the_looks_that_fall_in_them(service, eye):
    halves = [
        {"size": [960, 1080], "window": [x, 0, 960, 1080], "monitor": [0, 0, 1920, 1080]} for x in (0, 960)
    ]
    scene = {"rects": [["door", 330, 400, 300, 280]], "dwell": 0.2}
    with Client(service, **halves[0], **scene) as left, Client(service, **halves[1], **scene) as right:
        together(0.8, left, right)
        for x, expected in ((0.25, [["door"], []]), (0.75, [[], ["door"]])):
            eye.at = x, 0.5
            assert list(map(presses, together(1.2, left, right))) == expected


@pytest.mark.parametrize("by", ["dwell", "hint", "recentring"])
def test_one_look_gives_one_press_across_connections(service, eye, by):
    with Client(service, rects=DOOR, dwell=0.2 if by == "dwell" else "never") as client:
        client.glance_away(eye)
        if by == "dwell":
            client.press()
        elif by == "hint":
            client.play(0.3)
            client.frame(hint="door")
        else:
            client.frame(calibrate="recentre")
            client.until(lambda answer: "calibration" not in answer)
            assert not presses(client.play(1, dwell=0.2))
    for _ in range(2):
        with Client(service, rects=DOOR, dwell=0.2) as client:
            assert not presses(client.play(0.8))
    with Client(service, rects=DOOR, dwell=0.2) as client:
        assert client.press(eye) == "door"


def test_after_a_start_the_look_must_move_or_a_switch_be_pressed():
    with (
        Eye() as eye,
        serving("--source", eye.source) as service,
        Client(service, rects=DOOR, dwell=0.2) as client,
    ):
        assert not presses(client.play(1.2))
        assert presses([client.frame(press=True), *client.play(0.6)]) == ["door"]


def test_a_bad_object_is_named_and_cannot_fire_and_the_others_keep_their_settings(service, eye):
    rects = [["bad", 300, 400, 320, 280], *DOOR, ["flat", 0, 0, None, 9], ["good", 1300, 400, 320, 280]]
    objects = [["bad", {"certainty": 80}], ["door", {"dwell": "never"}], ["good", {"dwell": 0.1}]]
    with Client(service, dwell=0.2) as client:
        refused = client.frame(objects=objects)
        assert "'bad'" in refused["error"] and refused["targets"] == ["bad"]
        assert client.frame(rects=rects)["targets"] == ["flat"]
        client.glance_away(eye)
        answers = []
        for x in (0.24, 0.5, 0.76):
            eye.at = x, 0.5
            answers += client.play(0.7)
        assert presses(answers) == ["good"]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_calibration_that_nobody_sees_ends_within_three_seconds(service, hidden):
    with Client(service) as stalled, Client(service, rects=DOOR) as other:
        stalled.frame(calibrate="full")
        assert other.frame()["condition"] == "calibrating"
        if hidden:
            stalled.frame(active=False)
        other.until(lambda answer: answer["target"], seconds=3)
        assert hidden or stalled.frame()["calibration"]["phase"] == "failed"


def test_an_unknown_place_presses_nothing_until_the_recentring_dot_has_found_it(service, eye):
    rows = [[f"row {n}", 200, 100 * n, 400, 96] for n in range(6)]
    guess = {
        "size": [800, 600],
        "window": [400, 100, 800, 600],
        "monitor": [0, 0, 1920, 1080],
        "placed": False,
    }

    def look_at(x, y):
        eye.at = (500 + x) / 1920, (300 + y) / 1080

    look_at(400, 150)
    with Client(service, rects=rows, dwell=0.2, **guess) as client:
        client.glance_away(eye)
        answers = client.play(0.6)
        assert not presses(answers) and answers[-1]["condition"] == "place unknown" and answers[-1]["status"]
        look_at(*client.frame(calibrate="recentre")["calibration"]["target"])
        client.until(lambda answer: answer["condition"] == "ready")
        look_at(400, 150)
        assert client.press(eye, **guess) == "row 1"
        assert client.frame(window=[0, 0, 800, 600])["condition"] == "place unknown"
    with Client(service) as other:  # the tracker was left alone
        assert other.until(lambda answer: answer["raw"])["raw"] == pytest.approx((900, 450), abs=25)


def test_a_cover_hides_ids_and_a_window_keeps_its_monitor_and_a_wild_one_is_refused(service):
    with Client(service, window=[0, 0, 1920, 1080], monitor=[0, 0, 1920, 1080]) as client:
        client.socket.send(buffer(b"IDS4", np.full((9, 16), 5, "<u4")))
        answer = client.until(lambda answer: answer["target"] == 5)
        assert answer["candidates"][0][0] == 5 and answer["anchor"]
        client.until(lambda answer: not answer["target"], rects=[[None, 600, 300, 700, 500]])
        moved = client.play(0.2, window=[300, 0, 1920, 1080])[-1]
        assert moved["raw"][0] == pytest.approx(660, abs=25)
        assert "window" in client.frame(window=[1e308, 0, 1e308, 9])["error"]
        assert client.frame()["condition"] == "place unknown"
        assert client.frame(window=[0, 0, 1920, 1080])["condition"] == "ready"


def test_a_tracker_that_is_silent_has_a_sentence():
    with serving("--source", Eye().source) as service, Client(service) as client:
        assert client.until(lambda answer: answer["status"])["condition"] == "no eye"


def test_a_paused_client_s_recording_has_no_gaze_from_the_pause(tmp_path):
    with (
        Eye() as eye,
        serving("--source", eye.source, "--record", tmp_path) as service,
        Client(service) as client,
    ):
        client.play(0.5, rects=DOOR)
        eye.at = 0.9, 0.9
        time.sleep(0.8)
        eye.at = 0.5, 0.5
        time.sleep(0.2)
        client.play(0.5)
    with gp.Recording(tmp_path / "play.gaze") as recording:
        assert len(recording.gaze) > 20 and np.nanmax(recording.gaze.x) < 1100


def test_a_rest_button_stops_all_other_presses_until_it_is_pressed_again(service, eye):
    rects = [*DOOR, ["rest", 100, 400, 320, 280]]
    with Client(service, rects=rects, objects=[["rest", {"rests": True}]], dwell=0.2) as client:
        for resting in (True, False):
            eye.at = 0.135, 0.5
            assert client.press(eye) == "rest" and client.frame()["resting"] == resting
            eye.at = 0.5, 0.5
            assert presses(client.play(0.8)) == ([] if resting else ["door"])


def test_recordings_hold_only_an_active_client_s_gaze_and_a_report_adds_up_objects_by_key(cli, tmp_path):
    rects = [["#exit", 800, 400, 320, 280], ["#advert", 100, 100, 200, 200]]
    with Eye() as eye, serving("--source", eye.source, "--record", tmp_path) as service:
        for shown in (rects, rects[::-1]):  # so that the two get each other's ids
            with Client(service, rects=shown) as client:
                client.frame()
                client.frame(objects=[["#exit", {"name": "Way out"}]])
                client.play(1.2)
                client.frame(active=False)
                eye.at = 0.9, 0.9
                client.play(0.5)
                eye.at = 0.5, 0.5
    with gp.Recording(tmp_path / "play.gaze") as recording:
        assert len(recording.gaze) > 40 and np.nanmax(recording.gaze.x) < 1100
    objects = gp.tables(tmp_path)["objects"]
    assert set(objects.filter(objects["looked_s"] > 0)["name"]) == {"Way out"}
    assert cli("report", tmp_path, "-o", tmp_path / "r.html").status == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count('Way out <span class="aside">#exit</span></td>') == page.count("#advert</td>") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGHUP")
def test_the_first_service_keeps_the_token_file_and_a_hang_up_removes_it():
    path = gp.config_folder() / "service.json"
    with serving() as first:
        with serving():
            assert first.token in path.read_text()
        assert first.token in path.read_text()
        first.process.send_signal(signal.SIGHUP)
        first.process.wait(10)
        assert not path.exists()
