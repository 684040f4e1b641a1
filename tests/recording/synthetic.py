"""Writes recordings without GL: boxes on a small frame, and a simulated eye."""

import numpy as np

from gazeplug.core.focus import Focus
from gazeplug.core.grid import IdGrid
from gazeplug.core.objects import Objects
from gazeplug.core.samples import Sample, Tracker
from gazeplug.core.screen import Screen
from gazeplug.core.view import SceneView
from gazeplug.recording.recorder import Recorder

SIZE = (800, 600)
PX_PER_DEGREE = 24
TRACKER = Tracker("simulated", (0.5, 0.5))
LAYOUT = Screen(PX_PER_DEGREE).layout(SIZE)


def view(time, boxes, objects=None, *, player=None, layout=LAYOUT, stride=4, saliency=None, **more):
    """A view of `boxes`, {id: (left, top, right, bottom)}, later ones in front. Small ones are salient."""
    cells = np.zeros((layout.size[1] // stride, layout.size[0] // stride), np.uint32)
    bright = np.zeros(cells.shape, np.float32)
    for id, box in boxes.items():
        left, top, right, bottom = (max(round(edge / stride), 0) for edge in box)
        cells[top:bottom, left:right] = id
        bright[top:bottom, left:right] = (right - left) * (bottom - top) < cells.size / 8
    saliency = bright[1::3, 1::3].copy() if saliency is None else saliency
    table = (Objects() if objects is None else objects).table()
    return SceneView(time, layout, saliency, IdGrid(cells, stride), table, player or {}, **more)


def record(
    path,
    seconds,
    scene,
    gaze,
    *,
    participant="p01",
    tracker=TRACKER,
    phases=None,
    marks=None,
    rate=60,
    start=0.0,
):
    """Record `scene(t) -> SceneView` at 10 Hz and `gaze(t) -> (x, y)` at `rate`; `gaze` may be None.

    `phases` and `marks` are {time: name}. Gives `path`.
    """
    labels = [(t, "phase", name) for t, name in (phases or {}).items()]
    labels = sorted(labels + [(t, "mark", name) for t, name in (marks or {}).items()])
    with Recorder(path, participant=participant, tracker=tracker if gaze else None) as recorder:
        sent = 0
        for frame in range(round(seconds * 10) + 1):
            time, due = start + frame / 10, int(frame * rate / 10 + 1e-9) + 1
            stamps = [start + sample / rate for sample in range(sent, due)] if gaze else []
            sent, shown = due, scene(time)
            recorder.add(Focus(time), shown.layout, [Sample(t, *gaze(t)) for t in stamps], [shown])
            while labels and labels[0][0] <= time + 1e-9:
                _, kind, name = labels.pop(0)
                getattr(recorder, kind)(name)
    assert recorder.error is None
    return path


class Playtest:
    """Twelve boxes that change places every 2 s, and an eye that picks one every 0.4 s by its tag's appeal.

    `error(t)` is the tracker's offset in degrees. Id 100 is a wall behind them all.
    """

    def __init__(self, seed=0, appeal=None, error=lambda t: (0, 0), jitter=0.1):
        appeal = appeal or {"enemy": 6, "barrel": 1, "advert": 2}
        self.seed, self.error, self.jitter = seed, error, jitter
        self.noise = np.random.default_rng(seed)
        self.tags = {id: list(appeal)[id % len(appeal)] for id in range(1, 13)}
        self.appeal = np.array([appeal[tag] for tag in self.tags.values()], float)
        self.objects = Objects()
        self.objects.add(100, ["wall"], background=True)
        for id, tag in self.tags.items():
            self.objects.add(id, [tag], properties={"velocity": float(tag == "enemy")})
        self._boxes, self._targets = {}, {}

    def boxes(self, time):
        if (room := int(time / 2 + 1e-6)) not in self._boxes:
            random = np.random.default_rng([self.seed, room])
            places = random.permutation(20)[:12]
            centres = np.stack([places % 5 * 160 + 80, places // 5 * 150 + 75], 1) + random.uniform(
                -35, 35, (12, 2)
            )
            half = random.uniform(18, 38, (12, 2))
            self._boxes[room] = dict(zip(self.tags, np.hstack([centres - half, centres + half]), strict=True))
        return self._boxes[room]

    def scene(self, time):
        boxes = {100: (0, 0, *SIZE), **self.boxes(time)}
        return view(time, boxes, self.objects, player={"isArmed": float(time >= 10)})

    def target(self, time):
        if (nth := int(time / 0.4 + 1e-6)) not in self._targets:
            random = np.random.default_rng([self.seed, nth, 1])
            self._targets[nth] = 1 + int(random.choice(12, p=self.appeal / self.appeal.sum()))
        return self._targets[nth]

    def eye(self, time):
        box = self.boxes(time)[self.target(time)]
        return (box[:2] + box[2:]) / 2

    def gaze(self, time):
        return tuple(self.eye(time) + self.noise.normal(self.error(time), self.jitter) * PX_PER_DEGREE)

    def record(self, path, seconds=20, **options):
        return record(path, seconds, self.scene, self.gaze, **options)
