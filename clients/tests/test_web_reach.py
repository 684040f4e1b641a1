"""Gaze presses only where a click would reach."""

# ruff: noqa: F811

import random

import pytest

from clients.tests.web import box, origin, stage, window  # noqa: F401

FAR = box("far", 900, 560)
"""A button that shows that gaze works on the page."""
LARGE = "width: 420px; height: 420px"
WRAPPED = """<p style="position: absolute; left: 50px; top: 40px; width: 800px; margin: 0;
font: 100px monospace; word-break: break-all"
>xxxxxxxxx<a id="it" data-gaze href="#">yyyyyyyy</a>xxxxxxxxx</p>"""

# The page, and a place at which a look presses nothing.
UNREACHED = {
    "no opacity": (box("it", 100, 100, style="opacity: 0"), (200, 170)),
    "a faint ancestor": (
        f'<div style="opacity: 0.3"><div style="opacity: 0.3">{box("it", 100, 100)}</div></div>',
        (200, 170),
    ),
    "under a header": (
        box("it", 100, 20, style=LARGE) + '<div style="position: sticky; top: 0; height: 260px"></div>',
        (300, 90),
    ),
    "under a small pop-up": (
        box("it", 60, 60, style="width: 800px; height: 420px")
        + box("up", 220, 150, "", "height: 200px", "div"),
        (320, 250),
    ),
    "beside a link that wraps": (WRAPPED, (200, 70)),
    "a turned box's corner": (box("it", 200, 140, style=f"{LARGE}; rotate: 45deg"), (140, 80)),
    "clipped": (
        f'<div class="at" style="overflow: hidden; top: 20px">{box("it", 0, 0, style=LARGE)}</div>',
        (340, 360),
    ),
    "a card's back": (box("it", 100, 100, style="rotate: y 180deg; backface-visibility: hidden"), (200, 170)),
    "inert": (f"<div inert>{box('it', 100, 100)}</div>", (200, 170)),
    "in a disabled fieldset": (f"<fieldset disabled>{box('it', 100, 100)}</fieldset>", (200, 170)),
    "behind a curtain that ignores the mouse": (
        box("it", 100, 100)
        + box("over", 50, 50, "", f"{LARGE}; background: #000; pointer-events: none", "div"),
        (200, 170),
    ),
    "a covered HUD": (
        box("it", 100, 100, style="pointer-events: none") + box("over", 50, 50, "", LARGE, "div"),
        (200, 170),
    ),
}
SHADOW = '<div><template shadowrootmode="open">{}</template>{}</div>'
INNER = """<button id="it" data-gaze
    style="margin: 100px; width: 200px; height: 140px; font-size: 90px">{}</button>"""
# Pages on which a look at (200, 170) presses `it`.
REACHED = {
    "in nested shadow roots": SHADOW.format(SHADOW.format(INNER.format(""), ""), ""),
    "on slotted text": SHADOW.format(INNER.format("<slot></slot>"), "MM"),
    "a HUD that ignores the mouse": f'<div style="pointer-events: none">{box("it", 100, 100)}</div>',
    "out of a static clip": f'<div style="overflow: hidden; height: 10px">{box("it", 100, 100)}</div>',
    "under a tint": box("it", 100, 100)
    + box("tint", 0, 0, "", f"{LARGE}; background: #0004; pointer-events: none", "div"),
    "a picture in a link": '<a id="it" data-gaze href="#"><svg width="300" height="400"></svg></a>',
    "with no box": f'<a id="it" data-gaze style="display: contents">{box("in", 100, 100, "")}</a>',
    "with no area but its child's": f'<div id="it" data-gaze>{box("in", 100, 100, "")}</div>',
    "in a modal dialog under inert": f"""<div inert><dialog style="margin: 0; border: 0; {LARGE}">
        {box("it", 100, 100)}</dialog></div>""",
}


@pytest.mark.parametrize("case", UNREACHED)
def test_what_a_click_would_not_reach_is_not_pressed(stage, case):
    html, place = UNREACHED[case]
    stage.open(html + FAR)
    assert stage.stare(place) == []
    assert stage.press("far") == "far"


@pytest.mark.parametrize("case", REACHED)
def test_what_a_click_would_reach_is_pressed(stage, case):
    stage.open(REACHED[case])
    stage.js("document.querySelector('dialog')?.showModal()")
    assert stage.press((200, 170)) == "it"


def test_a_try_again_that_has_not_faded_in_does_not_wipe_the_board(stage):
    """As in 2048, whose message lies over the board for a while before it can be seen."""
    stage.open(f"""<style>@keyframes fade {{ from {{ opacity: 0 }} }}</style>
        {box("board", 100, 100, "", f"{LARGE}; background: tan", "div")}
        <div id="message" class="at" hidden
            style="left: 100px; top: 100px; {LARGE}; animation: fade 0.8s 600s both">
        {box("again", 110, 140)}</div>""")
    stage.look((310, 310))
    stage.js("message.hidden = false")
    assert stage.stare(seconds=2.5) == []
    assert stage.js("told.rects") == []
    stage.js("message.getAnimations()[0].finish()")
    stage.glance_away()
    assert stage.press("again") == "again"


def test_a_cover_that_comes_between_the_last_scan_and_the_press_has_the_last_word(stage):
    stage.open(box("it", 100, 100) + box("cover", 50, 50, "hidden", LARGE, "div") + FAR)
    stage.js("""gaze.addEventListener("change", () => {
        if (gaze.focus?.events.some(({ kind }) => kind === "dwell")) cover.hidden = false;
    })""")
    stage.look("it")
    stage.wait("!cover.hidden")
    assert stage.press("far") == "far"
    assert stage.heard() == ["far"]


def test_a_look_just_off_a_round_button_presses_it(stage):
    stage.open(box("it", 300, 200, style="width: 90px; height: 90px; border-radius: 50%"))
    assert stage.press((310, 210)) == "it"
    assert stage.click(stage.js("heard.at(-1).anchor")) == "it"


def test_a_modal_dialog_takes_what_is_behind_it_out_of_the_scene(stage):
    grid = "".join(
        box(f"b{n}", 100 * (n % 10), 70 * (n // 10), style="width: 90px; height: 60px") for n in range(100)
    )
    stage.open(f'{grid}<dialog id="ask"><button id="yes" data-gaze>Yes</button></dialog>')
    assert stage.js("told.rects.length") == 100
    stage.js("ask.showModal()")
    stage.wait("told.rects.map(([key]) => key).join() === '#yes'")
    stage.js("ask.close()")
    stage.wait("told.rects.length === 100")


def test_only_what_is_on_screen_is_sent(stage):
    stage.open(box("it", 100, 100))
    stage.js(f"document.body.insertAdjacentHTML('beforeend', `{box('off', 100, 5000)}`.repeat(6000))")
    assert stage.press("it") == "it"
    assert stage.js("told.rects") == [["#it", 100, 100, 200, 140]]


def generated(seed):
    """Six large buttons, each with its own treatment, and perhaps a dialog or a popover over them."""
    draw = random.Random(seed)
    parts = []
    for n in range(6):
        x = 30 + 385 * (n % 3) + draw.randint(0, 30)
        y = 30 + 360 * (n // 3) + draw.randint(0, 30)
        outer = draw.choice([
            "", "overflow: hidden; width: 150px", "overflow: clip; height: 120px",
            "clip-path: inset(0 0 0 50%)", "scale: 0.6",
            f"rotate: {draw.randint(20, 70)}deg", f"transform: skewX({draw.randint(-30, 30)}deg)",
            "contain: paint; width: 170px", "transform: perspective(500px) rotateY(50deg)",
        ])  # fmt: skip
        inner = draw.choice(["", "", "border-radius: 50%", "clip-path: polygon(0 0, 100% 0, 0 100%)"])
        state = draw.choice(["", "", "", "", "", "inert", "hidden"])
        size = "width: 300px; height: 280px"
        button = box(f"b{n}", 0, 0, style=f"{size}; {inner}")
        parts.append(
            f'<div class="at" {state} style="left: {x}px; top: {y}px; {size}; {outer}">{button}</div>'
        )
    for n in range(draw.randint(1, 3)):
        style = f"width: {draw.randint(150, 400)}px; height: {draw.randint(150, 300)}px; background: #468"
        style += f"; z-index: {draw.choice([-1, 1, 1])}; rotate: {draw.choice([0, 0, 30])}deg"
        parts.append(box(f"cover{n}", draw.randint(0, 750), draw.randint(0, 400), "", style, "div"))
    place = f"margin: 0; inset: auto; left: {draw.randint(0, 700)}px; top: {draw.randint(0, 350)}px"
    top = f'style="{place}; width: 360px; height: 300px">{box("top", 80, 80)}'
    parts.append(draw.choice(["", "", f"<dialog {top}</dialog>", f'<div popover="manual" {top}</div>']))
    return "".join(parts)


PLACES = """([pressable, margin]) => {
  const owner = (x, y) => document.elementFromPoint(x, y)?.closest("[data-gaze]") ?? null;
  const boxes = [...document.querySelectorAll("[data-gaze]")].map((each) => each.getBoundingClientRect());
  const places = [];
  for (let y = 20; y < 720; y += 37) for (let x = 20; x < 1150; x += 37) {
    if (!boxes.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom)) continue;
    const round = Array.from({ length: 32 }, (_, n) => [margin * (n % 2 ? 1 : 0.5), (n * Math.PI) / 16]);
    const isClear = round.every(([r, angle]) =>
      owner(x + r * Math.cos(angle), y + r * Math.sin(angle)) === owner(x, y));
    if (isClear && Boolean(owner(x, y)) === pressable) places.push([x, y]);
  }
  return places;
}"""
"""Places within the buttons' bounds that are a margin away from any edge, since a tracker is not exact."""


@pytest.mark.parametrize("seed", range(8))
def test_in_a_generated_scene_gaze_presses_what_a_real_click_lands_on(stage, seed):
    stage.open(generated(seed))
    stage.js(
        "document.querySelector('dialog')?.showModal(), document.querySelector('div[popover]')?.showPopover()"
    )
    draw = random.Random(seed)
    on = draw.sample(stage.js(PLACES, [True, 30]), 3)
    off = stage.js(PLACES, [False, 85])
    off = draw.sample(off, min(len(off), 2))
    pressed = []
    for place in on + off:
        stage.glance_away()
        pressed.append(stage.press(place) if place in on else next(iter(stage.stare(place)), None))
    stage.js("gaze.close()")
    assert pressed == [stage.click(place) for place in on + off]
    for event in stage.js("heard.filter(({ kind }) => kind === 'dwell')"):
        assert stage.click(event["anchor"]) == event["name"]
