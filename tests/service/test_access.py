"""Each refusal and limit, against our own service."""

import http.client
import json
import socket
import sys
import threading
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import gazeplug as gp
from gazeplug.service import conversation, server, tracker
from gazeplug.service.access import Access
from tests.service.serving import Client, serving

DOOR = [["door", 800, 400, 320, 280]]


def get(service, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", int(service.url.rpartition(":")[2]))
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


def test_it_listens_on_loopback_and_only_the_user_can_read_the_token(service):
    assert {each.laddr.ip for each in psutil.Process(service.process.pid).net_connections()} == {"127.0.0.1"}
    [path] = service.home.iterdir()
    assert json.loads(path.read_text()) == {"url": service.url, "token": service.token}
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("token", [None, "", "wrong", "é", 7, ["a"]])
@pytest.mark.parametrize("own_page", [False, True])
def test_without_the_token_there_is_no_gaze(service, token, own_page):
    with Client(service, service.url.replace("ws", "http") if own_page else None, token=token) as client:
        assert "token" in client.welcome["error"]
        with pytest.raises(ConnectionClosed):
            client.frame()


@pytest.mark.parametrize(
    "origin", ["https://example.com", "http://localhost:5174", "https://localhost:5173", "null"]
)
def test_a_page_that_was_not_allowed_gets_nothing_even_with_the_token(service, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Client(service, origin)


def test_an_allowed_page_needs_no_token(service):
    with Client(service, "http://localhost:5173", token=None) as client:
        assert client.until(lambda answer: answer["point"])


def test_another_host_s_name_is_refused(service):
    port = int(service.url.rpartition(":")[2])
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            f"ws://rebound.example:{port}", sock=socket.create_connection(("127.0.0.1", port))
        ).__enter__()
    assert get(service, "/", Host=f"rebound.example:{port}")[0] == 403


def test_the_demo_is_served_without_the_token_and_no_other_file_is(service):
    pages = [get(service, path) for path in ("/", "/demo.js", "/gazeplug.js")]
    assert all(status == 200 and service.token not in text for status, text, _ in pages)
    assert get(service, "/../../pyproject.toml")[0] == get(service, "/demo.html")[0] == 426


@pytest.mark.parametrize(
    "origin", ["*", "null", "https://*.example.com", "example.com", "file:///a", "http://a:b"]
)
def test_only_one_origin_can_be_allowed_at_a_time(origin):
    with pytest.raises(gp.InputError, match="--allow"):
        Access([origin])


def test_a_tracker_whose_licence_forbids_it_is_not_served(cli, monkeypatch):
    source = gp.PushSource()
    source.recording_ban = "Its licence forbids that."
    monkeypatch.setattr(tracker, "open_source", lambda _: source)
    run = cli("serve", "--source", "tobii")
    assert run.status == 1 and "may not be served. Its licence" in run.err and source.status.state == "closed"


def test_a_port_that_is_taken_is_named(cli, service):
    assert "--port" in cli("serve", "--port", service.url.rpartition(":")[2]).err


@pytest.mark.parametrize(
    ("hello", "reason"),
    [({"protocol": 2}, "protocol 1"), ({"size": [0, 9]}, "size"), ({"record": "a.gaze"}, "record")],
)
def test_a_bad_first_message_is_answered_with_the_reason(service, hello, reason):
    with Client(service, **hello) as client:
        assert reason in client.welcome["error"]


BAD = [
    *("{", "[]", "[" * 100_000, b"", b"RGBA" + bytes([9, 0, 0, 0] * 2), '{"seq": NaN}', '{"seq": "a"}'),
    *(
        {"rects": each}
        for each in (3, [3], [[]], [["a", 1]], [["a", 1, 2, -3, 4]], [[[], 1, 2, 3, 4]], [[-1, 1, 2, 3, 4]])
    ),
    *(
        {"shapes": [each]}
        for each in (["a"], ["a", [1, 2, 3]], ["a", "b", 1, 2], ["a", [0, 0, 0], [1, 1, 1], 2])
    ),
    *(
        {"objects": each}
        for each in (1, [1], [["a", 1]], [["a", {"dwel": 1}]], [[None, {}]], [["a", {"dwell": -1}]])
    ),
    {"size": [0, 0]},
    {"rects": [["a", 0, 0, 9, 9]] * 5001},
    {"shapes": [["a", [0, 0, 9, 9] * 2501]]},
    {"objects": [["a", {"properties": {str(n): n for n in range(65)}}]]},
    *(
        {name: [1]}
        for name in ("dwell", "markers", "method", "window", "player", "hint", "calibrate", "importance")
    ),
]


def test_a_bad_message_gets_an_error_and_changes_nothing(service, eye):
    eye.at = 0.5, 0.5
    with Client(service, rects=DOOR) as client:
        for message in BAD:
            assert client.ask(message)["error"], message
        assert client.press(eye) == "door"


def test_too_much_ends_the_connection(service):
    with Client(service) as client:
        assert "characters" in client.ask(" " * (conversation.MAX_TEXT + 1))["error"]
    with Client(service) as client, pytest.raises(ConnectionClosed, match="1009"):
        client.ask(bytes(conversation.MAX_BINARY + 1))
    with Client(service) as client, pytest.raises(ConnectionClosed, match="1008"):
        for batch in range(6):
            client.frame(objects=[[f"{batch} {n}", {}] for n in range(5000)])


def test_clients_past_the_limit_are_turned_away_and_the_token_file_goes_with_the_service():
    with serving() as service:
        clients = [Client(service) for _ in range(server.MAX_CLIENTS + 1)]
        assert ["error" in each.welcome for each in clients] == [False] * server.MAX_CLIENTS + [True]
        for each in clients:
            each.socket.close()
    assert not list(gp.config_folder().iterdir())


def test_clients_that_flood_stall_or_die_do_not_stop_another(service, eye):
    eye.at, done = (0.5, 0.5), threading.Event()
    heavy = json.dumps({"seq": 1, "rects": [[n, 0, 0, 1900, 1080] for n in range(5000)]})

    def flood(message):
        client = Client(service)  # which never reads
        try:
            while not done.is_set():
                client.socket.send(message)
                time.sleep(0.0002)
        except ConnectionClosed:
            pass
        client.socket.socket.close()

    for message in (heavy, '{"seq": 1}'):
        threading.Thread(target=flood, args=(message,), daemon=True).start()
    Client(service).socket.socket.shutdown(socket.SHUT_RDWR)
    with (
        socket.create_connection(("127.0.0.1", int(service.url.rpartition(":")[2]))),
        Client(service) as client,
    ):
        try:
            assert client.press(eye, rects=DOOR) == "door"
        finally:
            done.set()
