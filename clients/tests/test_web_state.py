"""What the game and the player are told when gaze does not work, and what reports get."""

# ruff: noqa: F811

import math
import signal

import pytest

import gazeplug as gp
from clients.tests.browser import CLIENTS
from clients.tests.player import MARKER, until
from clients.tests.web import address, box, origin, stage, window  # noqa: F401
from tests.service.serving import Eye, free_port, serving

NOTICE = "document.querySelector('.gazeplug-notice:popover-open')?.textContent"


def told_of(stage, condition):
    """The sentence that the game can read, once the player is shown it too."""
    stage.wait(f"window.gaze?.condition === '{condition}' && {NOTICE} === gaze.status")
    return stage.js("gaze.status")


def test_no_service_and_one_that_does_not_allow_the_page(stage):
    port = free_port()
    stage.page.goto(address(stage.origin, url=f"ws://127.0.0.1:{port}"))
    assert "Start gazeplug" in told_of(stage, "no service")
    with serving("--port", port):
        assert stage.origin in told_of(stage, "not allowed")
        stage.js("gaze.close()")
    # Firefox logs each connection that fails as an error of the page's.
    stage.page.complaints[:] = [
        each for each in stage.page.complaints if "establish a connection" not in each
    ]


def test_a_lost_eye_and_a_hung_service(stage):
    stage.open(box("it", 100, 100))
    assert stage.js(NOTICE) is None
    stage.eye.at = math.nan, math.nan
    assert told_of(stage, "no eye")
    stage.glance_away()
    stage.service.process.send_signal(signal.SIGSTOP)
    try:
        assert "does not answer" in told_of(stage, "not responding")
        assert stage.js("gaze.focus") is None
    finally:
        stage.service.process.send_signal(signal.SIGCONT)
    stage.wait(f"gaze.condition === 'ready' && !{NOTICE}")
    stage.glance_away()
    assert stage.press("it") == "it"


def test_calibrate_waits_for_the_connection(stage):
    stage.page.goto(address(stage.origin))
    stage.js(
        "(url) => { start({ url }); gaze.calibrate().then((step) => (window.last = step)) }",
        stage.service.url,
    )
    stage.player.look(MARKER)
    assert stage.wait("window.last")["phase"] == "done"


def test_a_bad_setting_names_its_element_and_affects_no_other(stage):
    bad = box("bad", 50, 50, 'data-gaze data-gaze-certainty="80" aria-label="Wipe"')
    never = box("never", 450, 50, 'data-gaze data-gaze-dwell="never"')
    stage.open(bad + never + box("good", 850, 50))
    assert stage.stare("bad") == stage.stare("never") == []
    assert stage.press("good") == "good"
    [warning] = stage.page.complaints
    assert '#bad ("Wipe")' in warning and "certainty" in warning
    stage.page.complaints.clear()
    stage.js("bad.dataset.gazeCertainty = 0.8")
    assert stage.press("bad") == "bad"


def test_a_switch_presses_at_once_and_candidates_can_be_read(stage):
    stage.open(box("it", 100, 100), dwell="never")
    assert stage.stare("it") == []
    best = stage.js("[gaze.candidates[0].target === it, gaze.candidates[0].probability, gaze.anchor]")
    assert best[0] and best[1] > 0.9 and math.dist(best[2], (200, 170)) < 30
    stage.js("gaze.press()")
    assert stage.press() == "it"


def test_a_player_who_rests_can_wake_even_under_a_modal_dialog(stage):
    dialog = f'<dialog id="ask" style="width: 300px; height: 300px">{box("ok", 50, 50)}</dialog>'
    stage.open(box("rest", 900, 50, "data-gaze-rest") + box("it", 100, 500) + dialog)
    assert stage.press("rest") == "rest"
    stage.wait("gaze.resting && rest.textContent === 'Wake'")
    assert stage.stare("it") == []
    stage.js("ask.showModal()")
    assert stage.stare("ok") == []
    stage.look("ask.querySelector('gazeplug-widget').shadowRoot.querySelector('button')")
    stage.wait("!gaze.resting")
    assert stage.press("ok") == "ok"


def test_a_covered_rest_button_does_not_switch(stage):
    stage.open(
        box("rest", 100, 100, "data-gaze-rest") + box("it", 700, 100) + box("cover", 100, 100, "hidden")
    )
    stage.js("gaze.addEventListener('change', () => gaze.focus?.resting && (cover.hidden = false))")
    stage.look("rest")
    stage.wait("!cover.hidden")
    assert stage.press("it") == "it"
    assert stage.heard() == ["it"]


def test_recordings_of_a_page_that_was_scrolled_differently_agree_on_keys_and_names(stage, tmp_path):
    style = "display: block; width: 400px; height: 300px"
    html = "".join(
        f'<button data-gaze data-gaze-tags="level" style="{style}">Level {n}</button>' for n in range(9)
    )
    keys = []
    with (
        Eye() as eye,
        serving("--source", eye.source, "--allow", stage.origin, "--record", tmp_path) as service,
    ):
        for scroll in (0, 300):
            stage.page.goto(address(stage.origin, html))
            stage.js("([url, top]) => { scrollTo(0, top); start({ url }) }", [service.url, scroll])
            stage.run_for(1)
            keys.append({key: top + scroll for key, _, top, *_ in stage.js("told.rects")})
            stage.js("gaze.close()")
    assert keys[0]["body>button:2"] == keys[1]["body>button:2"] == 300
    names = [set(gp.Recording(path).object_names.values()) for path in tmp_path.glob("*.gaze")]
    assert len(names) == 2 and {"Level 1", "Level 2"} <= names[0] & names[1]


def test_the_feedback_shows_in_forced_colours(stage):
    if stage.page.engine != "chromium":
        pytest.skip("only Chromium's driver can force colours")
    stage.open(box("it", 100, 100), dwell=8)
    stage.page.call("Emulation.setEmulatedMedia", features=[{"name": "forced-colors", "value": "active"}])
    try:
        assert stage.js("matchMedia('(forced-colors: active)').matches")
        stage.look("it")
        until(lambda: stage.player.patches((120, 126, 138)))  # the ring's track
        stage.player.picture().save(CLIENTS.parent / "build/web-forced-colours.png")
        stage.js("void gaze.calibrate()")
        until(lambda: stage.player.patches(MARKER))
    finally:
        stage.page.call("Emulation.setEmulatedMedia", features=[])
