"""Games on a canvas: three.js by boxes and by the item buffer, and Phaser and PixiJS by shapes."""

# ruff: noqa: F811

from collections import Counter

import numpy as np
import pytest

from clients.tests.player import CYAN, GREEN, RED
from clients.tests.web import box, origin, stage, window  # noqa: F401

CANVAS = box("view", 100, 60, "", "width: 1000px; height: 600px", "canvas")
THREE = "window.THREE = await import('/node_modules/three/build/three.module.js')"
SENT_NAMES = """(places) => places.map(([x, y]) => {
  const [width, height] = binary.IDS4;
  const row = Math.floor((y / innerHeight) * height);
  const id = binary.IDS4[2 + row * width + Math.floor((x / innerWidth) * width)];
  const target = game.items.find(id);
  return target && target.thing.name + (target.part === undefined ? "" : `/${target.part}`);
})"""


def open_scene(stage, html=""):
    stage.open(CANVAS + html)
    stage.js("import('/tests/three_scene.js').then((module) => void (window.game = module))")
    stage.wait("Boolean(binary.IDS4 && binary.RGBA)", 90)
    stage.run_for(1)


def test_the_ids_that_are_sent_match_the_picture(stage):
    open_scene(stage)
    left, top = stage.page.corner
    picture = np.asarray(stage.player.picture())[top:, left:]
    names = stage.js("game.names")
    places, expected = [], []
    for y in range(70, 650, 9):
        for x in range(110, 1090, 9):
            patch = picture[y - 7 : y + 8, x - 7 : x + 8]
            if (patch == patch[0, 0]).all():
                places.append((x, y))
                expected.append(names[f"#{patch[0, 0].tobytes().hex()}"])
    assert set(expected) == set(names.values())
    found = stage.js(SENT_NAMES, places)
    assert not Counter(pair for pair in zip(expected, found, strict=True) if pair[0] != pair[1])

    width, height, *thumbnail = stage.js("[...binary.RGBA]")
    size = stage.js("[innerWidth, innerHeight]")
    at_prize = thumbnail[210 * height // size[1] * width + 250 * width // size[0]]
    assert tuple(at_prize.to_bytes(4, "little")[:3]) == CYAN


def test_gaze_presses_an_instance_and_through_a_hoop_but_not_through_a_wall_or_a_panel(stage):
    open_scene(stage, box("panel", 780, 20, "", "width: 300px; height: 220px; background: #333", "div"))
    stage.js(
        "game.scene.getObjectByName('swarm').addEventListener('gazedwell', ({ part }) => window.part = part)"
    )
    stage.player.look(GREEN)
    assert stage.press() == "swarm/1"
    assert stage.js("part") == 1
    stage.player.look(CYAN)
    assert stage.press() == "prize"
    assert stage.stare((990, 510)) == stage.stare((920, 120)) == []
    stage.click((550, 135))
    assert stage.js("game.items.find(told.hint).part") == 0
    stage.js("game.items.close(), game.renderer.setAnimationLoop(null)")
    stage.wait("binary.IDS4[0] === 0")


def test_the_item_buffer_leaves_the_picture_and_the_renderer_as_they_were(stage):
    open_scene(stage)
    before, after, passes = stage.js("""async () => {
      const { renderer, scene, camera, items } = game;
      renderer.setAnimationLoop(null);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const state = () => [
        view.toDataURL(), renderer.autoClear, renderer.getClearAlpha(), renderer.getRenderTarget(),
        renderer.info.render.calls, scene.background.getHex(),
        scene.children.map(({ material }) => material.uuid),
      ];
      renderer.render(scene, camera);
      const before = state();
      const { frame } = renderer.info.render;
      items.update(scene, camera);
      return [before, state(), renderer.info.render.frame - frame];
    }""")
    assert passes >= 2 and before == after


def test_thousands_of_boxes_off_the_screen_or_on_it_do_not_stop_gaze(stage):
    stage.open(CANVAS)
    stage.js(f"""async () => {{
      {THREE};
      const scene = new THREE.Scene();
      const camera = new THREE.OrthographicCamera(-10, 10, 6, -6, -10, 10);
      const geometry = new THREE.BoxGeometry();
      window.put = (name, x, y, size) => {{
        const cube = Object.assign(new THREE.Mesh(geometry), {{ name }}).translateX(x).translateY(y);
        cube.scale.setScalar(size);
        scene.add(cube);
        cube.updateMatrixWorld();
        gaze.add(cube, camera, view);
      }};
      for (let n = 0; n < 2000; n++) put("off", 11 + n, 0, 1);
      put("chest", -7, 0, 4);
    }}""")
    assert stage.press((250, 360)) == "chest"
    assert stage.js("told.shapes.map(([key]) => key)") == ["chest"]
    stage.js("for (let n = 0; n < 2000; n++) put('on', 3 + (n % 50) / 8, n / 200 - 5, 0.1)")
    stage.glance_away()
    assert stage.press((250, 360)) == "chest"


@pytest.mark.parametrize("fit", ["contain", "contain; object-position: right 20px top", "none"])
def test_shapes_lie_where_a_canvas_with_bars_shows_them(stage, fit):
    """A browser fits a canvas so in full screen."""
    stage.open(f"<style>canvas {{ object-fit: {fit} }}</style>{CANVAS}")
    stage.js("""() => {
      Object.assign(view, { width: 400, height: 400 });
      const context = view.getContext("2d");
      const tiles = ["red", "lime", "blue"].map((thing, n) => {
        context.fillStyle = thing;
        context.fillRect(133 * n, 100, 133, 200);
        return { thing, shape: { x: 133 * n, y: 100, width: 133, height: 200 } };
      });
      gaze.addShapes(view, () => tiles);
    }""")
    place = stage.player.look(RED) - stage.page.corner
    assert stage.press() == "red"
    _, x, y, width, height = stage.js("told.shapes[0]")
    assert (x + width / 2, y + height / 2) == pytest.approx(tuple(place), abs=3)


def test_a_phaser_game_by_shapes(stage):
    stage.open("<div id='holder' style='margin: 50px'></div>")
    stage.js("""async () => {
      const Phaser = await import("/node_modules/phaser/dist/phaser.esm.js");
      function create() {
        const coin = this.add.rectangle(100, 150, 100, 100, 0xff0000).setName("coin");
        const boss = this.add.circle(350, 150, 60, 0x00ff00).setName("boss");
        coin.on("gazedwell", () => coin.destroy());
        gaze.addShapes(this.game.canvas, () => [
          coin.active && { thing: coin, shape: coin.getBounds() },
          { thing: boss, part: "head", shape: new Phaser.Geom.Circle(boss.x, boss.y, boss.radius) },
        ]);
      }
      const config = { width: 500, height: 300, zoom: 2, parent: "holder", audio: { noAudio: true } };
      new Phaser.Game({ type: Phaser.CANVAS, scene: { create }, ...config });
    }""")
    stage.player.look(RED)
    assert stage.press() == "coin"
    stage.player.look(GREEN)
    assert stage.press() == "boss/head"
    assert stage.js("[...told.shapes].map(([key]) => key)") == ["boss/head"]


def test_a_pixi_game_by_shapes_of_which_one_is_bad_and_one_only_hides(stage):
    stage.open("")
    stage.js("""async () => {
      const PIXI = await import("/node_modules/pixi.js/dist/pixi.mjs");
      const app = new PIXI.Application();
      await app.init({ width: 1000, height: 600, resolution: 0.5, autoDensity: true, autoStart: false });
      document.body.append(app.canvas);
      const corners = [600, 100, 900, 100, 750, 400];
      const gem = app.stage.addChild(new PIXI.Graphics({ label: "gem" }).poly(corners).fill(0xff0000));
      const key = app.stage.addChild(new PIXI.Graphics({ label: "key" }));
      key.rect(100, 100, 200, 200).fill(0x00ff00);
      app.render();
      gem.on("gazedwell", () => (window.isTaken = true));
      window.isFoggy = true;
      gaze.addShapes(app.canvas, () => [
        { thing: "broken", shape: { x: NaN, y: 0, radius: 5 } },
        { thing: gem, shape: new PIXI.Polygon(corners) },
        { thing: key, shape: key.getBounds() },
        isFoggy && { shape: new PIXI.Rectangle(50, 50, 300, 300) },
      ], app.screen);
    }""")
    stage.player.look(RED)
    assert stage.press() == "gem" and stage.js("isTaken")
    stage.player.look(GREEN)
    assert stage.stare() == []
    stage.js("isFoggy = false")
    assert stage.press() == "key"
    [warning] = stage.page.complaints
    assert "broken" in warning
    stage.page.complaints.clear()
