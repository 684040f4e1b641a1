"""The protocol, against a real service and a simulated tracker."""

import json
import struct

import numpy as np
import pytest

import gazeplug as gp
from tests.service.serving import Client, Eye, dwelt, serving

EYE = np.eye(4).ravel().tolist()


def buffer(kind, array):
    return struct.pack("<4sII", kind, *array.shape[1::-1]) + array.tobytes()


@pytest.mark.parametrize(
    "fields",
    [
        {"rects": [["a", 380, 170, 200, 200], [7, 1000, 500, 200, 200]]},
        {"shapes": [["under", 0, 0, 900, 600], ["a", 480, 270, 150]]},
        {"shapes": [["a", [280, 120, 680, 120, 480, 520]]]},
        {"shapes": [["a", [-0.6, 0.3, 0], [-0.4, 0.7, 0.5], EYE]]},
        {
            "size": [400, 200],
            "window": [1100, 150, 200, 100],
            "monitor": [1000, 0, 800, 800],
            "rects": [["a", 150, 50, 100, 100]],
        },
    ],
    ids=["rectangle", "circle", "polygon", "box", "window on a second monitor"],
)
def test_a_look_at_a_shape_enters_and_dwells(service, eye, fields):
    eye.at = 0.25, 0.25
    with Client(service, dwell=0.2) as client:
        assert client.welcome["protocol"] == 1
        entered = client.until(lambda answer: answer["events"], **fields)
        assert entered["events"] == [{"kind": "enter", "target": "a"}] and entered["seq"] == client.seq
        assert client.press(eye) == "a"  # the shapes stay


def test_a_small_id_buffer_and_a_thumbnail_of_another_size_stand_for_the_frame(service, eye):
    eye.at, ids = (0.75, 0.25), np.zeros((27, 48), "<u4")
    ids[4:10, 33:39] = 3_000_000_000
    with Client(service, dwell=0.2) as client:
        client.socket.send(buffer(b"IDS4", ids))
        assert client.press(eye) == 3_000_000_000
        picture = np.zeros((64, 64, 4), np.uint8)
        picture[16, 49] = 255  # just to the right of the gaze

        def snapped(answer):
            client.socket.send(buffer(b"RGBA", picture))
            return np.allclose(
                answer["point"] or 0, (48.5 * 30, 16.5 * 1080 / 64), atol=0.01
            )  # its near edge

        client.until(snapped, method="snap")


def test_stale_frames_are_dropped_and_their_settings_and_events_are_not(service, eye):
    eye.at = 0.5, 0.5
    with Client(service) as client:
        client.socket.send(
            json.dumps({"seq": 0, "objects": [["a", {"dwell": 0.1, "repeat": 0.1}]], "dwell": 99})
        )
        client.socket.recv(10)
        client.glance_away(eye)
        answers = []
        while sum(len(dwelt(each)) for each in answers) < 3:
            for _ in range(200):
                client.seq += 1
                client.socket.send(json.dumps({"seq": client.seq, "rects": [["a", 800, 400, 300, 300]]}))
            while not answers or answers[-1]["seq"] != client.seq:
                answers.append(json.loads(client.socket.recv(10)))
            assert client.seq < 20_000
            client.socket.ping().wait()
            eye._stop.wait(0.06)
    assert len(answers) < client.seq / 2
    assert [event["kind"] for each in answers for event in each["events"]][:4] == ["enter", *["dwell"] * 3]


def test_a_followed_marker_calibrates_the_next_client_too_and_nothing_is_stored():
    keys = [
        [f"{column} {row}", 660 + 120 * column, 360 + 120 * row, 110, 110]
        for column in range(5)
        for row in range(3)
    ]
    with Eye(accuracy=2, lifelike=True) as eye, serving("--source", eye.source) as service:
        eye.offset = 120 / 1920, 0  # one key

        def follow(answer):
            marker = [each["point"] for each in answer["markers"] if each["target"] == "2 1"]
            eye.at = np.divide(marker[0] if marker else (955, 535), (1920, 1080))
            return dwelt(answer)

        with Client(service, markers=True) as client:
            client.glance_away(eye)
            assert dwelt(client.until(follow, rects=keys)) == ["2 1"]
        eye.lifelike = False  # so that it rests exactly at the centre
        eye.at = 0.5, 0.5
        with Client(service) as client:
            answer = client.until(lambda answer: answer["seq"] > 10 and answer["point"])
        assert answer["raw"][0] > 1050 and abs(answer["point"][0] - 960) < 45
        assert [path.name for path in gp.config_folder().iterdir()] == ["service.json"]


def test_recentring_shows_a_dot_and_presses_nothing_and_a_recording_is_an_ordinary_one(tmp_path):
    with (
        Eye() as eye,
        serving("--source", eye.source, "--record", tmp_path, "--participant", "p7") as service,
    ):
        eye.offset, door = (0.1, 0.05), [["door", 860, 440, 200, 200]]
        with Client(service, objects=[["door", {"tags": ["exit"]}]]) as client, Client(service) as other:
            assert client.frame(calibrate="recentre")["calibration"]["target"] == [960, 540]
            assert "Another client" in other.frame(calibrate="full")["error"]
            done = client.until(
                lambda answer: dwelt(answer) or answer["calibration"]["phase"] != "check", rects=door
            )
            assert done["calibration"]["phase"] == "done" and not dwelt(done)
            assert client.press(eye, phase="escape") == "door"
            assert client.frame(calibrate="full")["calibration"]["phase"] == "place"
            assert "calibration" not in client.frame(calibrate="cancel")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["p7-2.gaze", "p7.gaze"]
    with gp.Recording(tmp_path / "p7.gaze") as recording:
        assert recording.participant == "p7" and "dwell" in [event.kind for event in recording.events]
    assert "exit" in str(gp.tables(tmp_path / "p7.gaze")["objects"].to_dicts())


def test_the_pointer_stands_in_for_the_eyes():
    with (
        serving("--source", "mouse") as service,
        Client(service, window=[100, 50, 960, 540], monitor=[0, 0, 1600, 1000]) as client,
    ):
        assert client.welcome["pointer"]
        assert client.frame(pointer=[300, 200])["raw"] == pytest.approx([300, 200])
        assert client.frame(pointer=None)["raw"] is None
