"""What the web and Godot clients cost with 100 objects, and how soon they hear of a look.

    .ci/clients
    xvfb-run -s "-screen 0 1600x1000x24" python -m benchmarks.clients

The cost is the mean time of the client's own callbacks in a frame. The delay runs from a simulated 60 Hz
tracker's jump to the enter event, and includes the wait for its next sample and for the estimator to settle.

In Chromium the cost is processor time, with that of style and layout. For three.js, the page's frame is all
the processor time of its main thread, with and without gaze.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import gazeplug as gp
from clients.tests.browser import browser, site
from clients.tests.godot import CLIENTS, godot
from clients.tests.player import until
from gazeplug.cli.output import print_table
from tests.service.serving import Eye, serving

JUMPS = 30
PAGE = """async (url) => {
  const button = '<button data-gaze style="float: left; width: 10%; height: 9vh"></button>';
  document.body.innerHTML = button.repeat(100);
  Object.assign(window, { drawn: 0, entries: [] });
  requestAnimationFrame(function count() {
    drawn += 1;
    requestAnimationFrame(count);
  });
  addEventListener("gazeenter", () => entries.push(Date.now() / 1000));
  const { Gaze } = await import("/web/gazeplug.js");
  window.gaze = new Gaze({ url, markers: false });
}"""

CUBES = """async ([url, count, instanced, marking]) => {
  const THREE = await import("/node_modules/three/build/three.module.js");
  const { Gaze } = await import("/web/gazeplug.js");
  const { ItemBuffer } = await import("/web/gazeplug/item-buffer.js");
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(800, 500);
  document.body.replaceChildren(renderer.domElement);
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, 1.6);
  camera.position.z = 1.3;
  const side = Math.sqrt(count);
  const geometry = new THREE.BoxGeometry(0.6 / side, 0.6 / side, 0.6 / side);
  const material = new THREE.MeshNormalMaterial();
  const swarm = new THREE.InstancedMesh(geometry, material, count);
  for (let n = 0; n < count; n++) {
    const cube = new THREE.Mesh(geometry, material);
    cube.position.set((n % side) / side - 0.5, Math.floor(n / side) / side - 0.5, 0);
    cube.updateMatrix();
    swarm.setMatrixAt(n, cube.matrix);
    scene.add(instanced ? swarm : cube);
  }
  const gaze = marking === "no gaze" ? null : new Gaze({ url, markers: false });
  const items = marking === "item buffer" ? new ItemBuffer(gaze, THREE, renderer) : null;
  for (const object of scene.children) {
    if (items) items.add(object);
    else gaze?.add(object, camera, renderer.domElement);
  }
  window.drawn = 0;
  renderer.setAnimationLoop((time) => {
    scene.rotation.z = time / 20000;
    renderer.render(scene, camera);
    items?.update(scene, camera);
    if (!gaze || gaze.focus) drawn += 1;
  });
}"""


def delay(
    eye: Eye, entries: Callable[[], list[float]], wait: Callable[[float], object] = time.sleep
) -> float:
    """The median in milliseconds."""
    jumps, random = [], np.random.default_rng(0)
    for number in range(JUMPS):
        eye.at = (0.33, 0.66)[number % 2], random.uniform(0.3, 0.6)
        jumps.append(time.time())
        wait(random.uniform(0.4, 0.5))
    heard = np.array([*entries(), np.inf])
    return 1000 * float(np.median(heard[heard.searchsorted(jumps)] - jumps))


def in_python(eye: Eye) -> tuple[float, float, float]:
    shapes, entries, costs = gp.Shapes((1600, 1000)), [], []
    shapes.rects(range(1, 101), [(260 + 110 * (n % 10), 140 + 56 * (n // 10), 110, 56) for n in range(100)])
    with gp.open_source(eye.source) as source, gp.GazeHook(source) as hook:

        def play(seconds: float) -> None:
            for _ in range(round(60 * seconds)):
                began = time.perf_counter()
                entries.extend(
                    time.time() for event in hook.update(ids=shapes).events if event.kind == "enter"
                )
                costs.append(time.perf_counter() - began)
                time.sleep(max(1 / 60 - costs[-1], 0))

        late = delay(eye, lambda: entries, play)
    return 1000 * float(np.mean(costs)), late, 60


def page_counters(page: Any, *names: str) -> Callable[[], np.ndarray]:
    """A function that reads the sum of those processor times, the frames drawn, and the clock."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read() -> np.ndarray:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        spent = sum(each["value"] for each in metrics if each["name"] in names)
        return np.array([spent, page.evaluate("drawn"), time.perf_counter()])

    return read


def in_chromium(eye: Eye, clients: Path = CLIENTS) -> tuple[float, float, float]:
    with (
        site(clients) as origin,
        serving("--source", eye.source, "--allow", origin) as service,
        browser(os.environ) as page,
    ):
        page.goto(origin)
        page.evaluate(PAGE, service.url)
        page.wait_for_function("gaze.focus")
        counters = page_counters(page, "ScriptDuration", "RecalcStyleDuration", "LayoutDuration")
        before = counters()
        late = delay(eye, lambda: page.evaluate("entries"))
        spent, frames, seconds = counters() - before
    return 1000 * spent / frames, late, frames / seconds


def in_three(eye: Eye) -> list[list[str]]:
    """A row for each scene and way of marking it."""
    scenes = [(count, False, ("no gaze", "boxes", "item buffer")) for count in (100, 10_000)]
    scenes.append((10_000, True, ("no gaze", "item buffer")))
    rows = []
    with (
        site() as origin,
        serving("--source", eye.source, "--allow", origin) as service,
        browser(os.environ) as page,
    ):
        counters = page_counters(page, "ThreadTime")
        for count, instanced, markings in scenes:
            for marking in markings:
                page.goto(origin)
                page.evaluate(CUBES, [service.url, count, instanced, marking])
                page.wait_for_function("drawn > 30", timeout=120_000)
                before = counters()
                time.sleep(8)
                spent, frames, seconds = counters() - before
                scene = f"{count:,} {'instances' if instanced else 'meshes'}"
                rows.append([scene, marking, f"{1000 * spent / frames:.2f}", f"{frames / seconds:.0f}"])
    return rows


def in_godot(eye: Eye, kind: str) -> tuple[float, float, float]:
    def printed(word: str) -> list[list[float]]:
        return [list(map(float, line.split()[1:])) for line in lines if line.startswith(word)]

    with (
        serving("--source", eye.source),
        godot(os.environ["DISPLAY"], CLIENTS / "tests/timed.gd", kind) as lines,
    ):
        until(lambda: printed("cost"))
        late, (cost, rate) = delay(eye, lambda: [each for [each] in printed("entered")]), printed("cost")[-1]
        lines.clear()
    return cost, late, rate


def main() -> None:
    with Eye() as eye:
        rows = {"Python hook, Shapes": in_python(eye), "Chromium, elements": in_chromium(eye)}
        rows |= {f"Godot, {kind}": in_godot(eye, kind) for kind in ("Controls", "3D")}
        cubes = in_three(eye)
    print_table("three.js", ("scene", "marked by", "ms a frame", "frames a second"), cubes)
    columns = "client", "ms a frame", "ms from the eye to the event", "frames a second"
    print_table(
        "100 objects",
        columns,
        ([name, f"{a:.2f}", f"{b:.0f}", f"{c:.0f}"] for name, (a, b, c) in rows.items()),
    )


if __name__ == "__main__":
    main()
