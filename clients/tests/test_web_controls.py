"""Standard controls with no marking and no handler."""

# ruff: noqa: F811

import itertools
import json
import re

import pytest

from clients.tests.browser import CLIENTS
from clients.tests.player import Player
from clients.tests.web import AWAY, Stage, box, origin, stage, window, xdotool  # noqa: F401
from tests.service.serving import Eye, serving


def widget(label):
    """An expression for one of the client's own buttons."""
    return f"""[...document.querySelectorAll("gazeplug-widget")]
        .flatMap(({{ shadowRoot }}) => [...shadowRoot.querySelectorAll("button")])
        .findLast((each) => (each.ariaLabel ?? each.textContent) === {json.dumps(label)})"""


def test_a_control_gets_the_events_of_a_real_click(stage):
    stage.open(box("it", 100, 100, ""), controls=True)
    stage.js("""window.log = [];
      for (const type of ["pointerdown", "mousedown", "focus", "pointerup", "mouseup", "click"]) {
        it.addEventListener(type, () => log.push(type));
      }""")
    assert stage.press("it") == "it"
    by_eye = stage.js("it.blur(), log.splice(0)")
    stage.click("it")
    assert by_eye == stage.js("log") and len(by_eye) == 6


def test_a_handler_of_the_game_s_own_does_not_double_a_press_and_can_prevent_it(stage):
    check = 'type="checkbox"'
    html = box("both", 50, 50, f"{check} data-gaze", tag="input") + box("kept", 450, 50, check, tag="input")
    stage.open(
        html + f"<div data-gaze-ignore>{box('ignored', 850, 50, check, tag='input')}</div>", controls=True
    )
    stage.js(
        """addEventListener("gazedwell", (event) =>
            event.target === kept ? event.preventDefault() : event.target.click())"""
    )
    assert [stage.press("both"), stage.press("kept"), stage.stare("ignored")] == ["both", "kept", []]
    assert stage.js("[both.checked, kept.checked, ignored.checked]") == [True, False, False]


def test_the_manual_s_switch_presses_what_is_looked_at_and_not_what_has_the_focus(stage):
    count = 'onclick="(window.clicks ??= []).push(id)"'
    stage.open(box("first", 100, 100, count) + box("second", 700, 100, count), controls=True)
    manual = (CLIENTS.parent / "docs/web.md").read_text()
    stage.js(re.search(r'```js\n(gaze.set\({ dwell: "never".*?)```', manual, re.DOTALL)[1])
    for presses, name in enumerate(("first", "second"), 1):
        assert stage.stare(name) == []
        xdotool(stage.env, "key", "Return")
        stage.wait(f"heard.filter(({{ kind }}) => kind === 'dwell').length === {presses}")
    assert stage.js("clicks") == ["first", "second"]


def test_the_label_of_a_hidden_check_box_works_it_and_a_control_that_ignores_the_mouse_is_left(stage):
    label = box("label", 50, 50, 'for="tick"', tag="label") + '<input id="tick" type="checkbox" hidden>'
    stage.open(label + box("off", 600, 50, "", "pointer-events: none"), controls=True)
    assert stage.stare("off") == []
    assert stage.press("label") == "tick" and stage.js("tick.checked")


@pytest.mark.parametrize(
    ("attributes", "place", "values"),
    [
        ('min="1" max="3" value="1"', (650, 170), ["2", "3"]),
        ('max="1" step="any" value="0.5"', (250, 170), ["0.4", "0.3"]),
        ('value="50" dir="rtl"', (250, 170), ["60", "70"]),
    ],
)
def test_a_slider_moves_by_steps_while_the_look_stays(stage, attributes, place, values):
    more = f'type="range" {attributes} onchange="(window.values ??= []).push(this.value)"'
    stage.open(box("it", 100, 100, more, "width: 700px", "input"), controls=True)
    stage.look(place)
    seen = stage.wait("window.values?.length >= 2 && values")[:2]
    assert list(map(float, seen)) == pytest.approx(list(map(float, values)))


def test_a_long_select_in_a_modal_dialog_scrolls_and_its_options_stay_text(stage):
    options = "".join(f"<option>&lt;b&gt;{n}" for n in range(21))
    select = f"""<select id="it" style="width: 300px; height: 140px" onchange="window.chosen = value">
        {options}</select>"""
    stage.open(f'<dialog id="ask">{select}</dialog>', controls=True)
    stage.js("ask.showModal()")
    assert stage.press("it") == "it"
    last = widget("<b>20")
    dialog = f"{last}.closest('dialog')"
    arrow = (
        f"{dialog}.querySelector('gazeplug-widget')?.shadowRoot.querySelector('[aria-label=\"Scroll down\"]')"
    )
    stage.wait(f"Boolean({arrow})")
    stage.look(arrow)
    stage.wait(f"!{arrow}")
    stage.glance_away()
    stage.look(last)
    assert stage.wait("window.chosen") == "<b>20"
    assert stage.js("ask.open")


def test_a_webcam_player_works_a_settings_screen_by_eye_alone_and_rests_and_wakes(window, desktop, origin):
    """The simulated eye reacts and follows as a person's does. Its tracker is 1.5° and 1.1° off."""
    if window.engine != "chromium":
        pytest.skip("one browser is enough for so long a test")
    with (
        Eye(accuracy=1.5, lifelike=True) as eye,
        serving("--source", eye.source, "--allow", origin) as service,
    ):
        stage = Stage(window, desktop, origin, service, Player(eye, desktop["DISPLAY"]))
        eye.offset = 1.5 / 48, -1.1 / 28
        eye.at = AWAY
        window.goto(f"{origin}/tests/settings.html?url={service.url}")
        stage.wait("window.gaze?.condition === 'ready'")
        stage.glance_away()
        stage.player.picture().save(CLIENTS.parent / "build/web-settings.png")

        def work(place, done):
            if isinstance(place, str):
                stage.wait(f"Boolean({place})")
            stage.player.choose(stage.on_display(place), lambda: stage.js(f"Boolean({done})"))
            stage.glance_away()

        work("reset", "resets")
        work("subtitles", "subtitles.control.checked")
        work("level", widget("Hard"))
        stage.player.picture().save(CLIENTS.parent / "build/web-select.png")
        work(widget("Hard"), "level.value === 'Hard'")
        slider = stage.js("volume.getBoundingClientRect().toJSON()")
        work((slider["x"] + 0.75 * slider["width"], slider["y"] + slider["height"] / 2), "volume.value >= 70")
        work("nickname", "document.activeElement === nickname")
        work("credits", "location.hash === '#thanks'")
        arrow = """document.querySelector("gazeplug-widget").shadowRoot
            .querySelector('[data-gaze-key="{}/down"]')"""
        work(arrow.format("#news"), "news.scrollTop > 0")

        work(widget("Rest"), "gaze.resting")
        assert stage.stare("reset", 3) == []
        work(widget("Wake"), "!gaze.resting")

        work(arrow.format("html"), f"!{arrow.format('html')}")
        work("save", "saves")
        assert [name for name, _ in itertools.groupby(stage.heard())] == [
            *("reset", "checkbox", "level", "Hard", "more", "nickname", "credits"),
            *("Scroll down", "rest", "Scroll down", "save"),
        ]
        assert stage.js("[resets, saves, subtitles.control.checked]") == [1, 1, True]
        window.goto(f"{origin}/tests/stage.html")
