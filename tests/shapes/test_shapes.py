import gc
import math
import subprocess
import sys
import tracemalloc
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from pyrr import matrix44

import gazeplug as gp

SIZES = [(64, 48), (700, 601), (1, 1)]
CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)])
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
TRIANGLES = [triangle for a, b, c, d in FACES for triangle in ((a, b, c), (a, c, d))]


def cells(shapes, size, objects=None):
    return shapes.grid(size, (gp.Objects() if objects is None else objects).id_of).cells


@given(st.integers(0, 999), st.sampled_from(SIZES))
def test_flat_shapes_match_a_test_of_each_pixel_centre(seed, size):
    random, shapes = np.random.default_rng(seed), gp.Shapes()
    stride = shapes.grid(size, int).stride
    ys, xs = np.mgrid[stride // 2 : size[1] : stride, stride // 2 : size[0] : stride] + 0.5
    expected = np.zeros(xs.shape, int)
    for _ in range(8):
        id, kind = int(random.integers(5)), random.integers(4)
        (x, y), (width, height) = random.uniform(-0.3, 1.1, 2) * size, random.random(2) ** 2 * size
        inside = (x <= xs) & (xs < x + width) & (y <= ys) & (ys < y + height)
        if kind == 0:
            shapes.rect(id, x, y, width, height)
        elif kind == 1:
            shapes.rects(np.array([id]), [(x, y, width, height)])
        elif kind == 2:
            shapes.circle(id, x, y, width)
            inside = np.hypot(xs - x, ys - y) < width
        else:
            points = random.uniform(-0.3, 1.3, (random.integers(3, 8), 2)) * size
            shapes.polygon(id, points)
            inside = Path(points).contains_points(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
        expected[inside] = id
    assert np.array_equal(cells(shapes, size), expected)


@pytest.mark.parametrize("lens", ["perspective", "orthographic", "mirrored"])
@pytest.mark.parametrize("seed", range(6))
def test_boxes_match_the_same_boxes_drawn_by_gl(ctx, seed, lens):
    """They cut each other, the near plane and the far plane. One is a floor, and one has no thickness."""
    random, shapes, size = np.random.default_rng(seed), gp.Shapes(), (200, 150)
    projection = matrix44.create_perspective_projection(70, 4 / 3, 0.5, 14)
    if lens == "orthographic":
        projection = matrix44.create_orthogonal_projection(-8, 8, -6, 6, 0.5, 14)
    camera = matrix44.create_look_at((0, 2, 7), (0, 0, 0), (0, 1, 0)) @ projection
    boxes = [((-30, -2, -30), (30, -1, 30), camera), ((-1, -1, 3), (1, 1, 3), camera)]
    for _ in range(25):
        model = matrix44.create_from_eulers(random.uniform(0, 6, 3) * (seed > 0))
        model[0] *= -1 if lens == "mirrored" else 1
        model[3, :3] = random.uniform((-6, -2, -9), (6, 4, 9))
        boxes.append((-random.random(3), random.random(3), model @ camera))
    with gp.ItemBuffer(ctx) as items:
        meshes = [items.mesh(np.where(CORNERS, high, low), TRIANGLES) for low, high, _ in boxes]
        with items.drawing(size):
            for id, (box, mesh) in enumerate(zip(boxes, meshes, strict=True), 1):
                items.draw(mesh, id, box[2])
                shapes.box(id, *box)
        drawn = ctx.external_texture(items.texture.name, size, 1, 0, "u4").read()
    expected = np.frombuffer(drawn, "u4").reshape(size[::-1])[::-1]
    assert len(np.unique(expected)) > 5
    assert (cells(shapes, size) != expected).mean() < 0.002


def test_from_inside_a_room_its_far_walls_are_behind_what_it_holds():
    shapes, lens = gp.Shapes(), matrix44.create_perspective_projection(90, 1, 0.1, 100)
    shapes.box(1, (-1, -1, -5), (1, 1, -4), lens)
    shapes.box(2, (-9, -9, -9), (9, 9, 9), lens)
    shapes.box(3, (-1, -1, 4), (1, 1, 5), lens)  # behind the camera
    shapes.box(4, (-1, -1, -1), (1, 1, 1), np.zeros((4, 4)))
    shapes.box(5, (-1, -1, -1), (1, 1, 1), np.full((4, 4), np.nan))
    assert cells(shapes, (8, 8))[4].tolist() == [2, 2, 2, 1, 1, 2, 2, 2]


def test_flat_shapes_and_boxes_cover_each_other_in_order():
    shapes = gp.Shapes()
    shapes.rect(1, 0, 0, 4, 1)
    shapes.box(2, (-0.5, -1, 0), (1, 1, 0.5), np.eye(4))
    shapes.rect(3, 2, 0, 1, 1)
    shapes.rect(None, 3, 0, 1, 1)
    assert cells(shapes, (4, 1)).tolist() == [[1, 2, 3, 0]]


def test_keys_may_be_objects_and_are_let_go_of():
    class Door:
        pass

    door, shapes, objects = Door(), gp.Shapes(), gp.Objects()
    shapes.rects([door, "exit", np.int64(7), 2**32 - 1], [(x, 0, 1, 1) for x in range(4)])
    expected = [objects.id_of(door), objects.id_of("exit"), 7, 2**32 - 1]
    assert cells(shapes, (4, 1), objects).tolist() == [expected]
    shapes.clear()
    assert not cells(shapes, (4, 1), objects).any()
    alive = weakref.ref(door)
    del door
    gc.collect()
    assert alive() is None


def test_arrays_are_copied_and_later_shapes_show():
    shapes, rows = gp.Shapes(), np.array([[0.0, 0, 1, 1]])
    shapes.rects([1], rows)
    rows[0, 0] = 1
    assert cells(shapes, (2, 1)).tolist() == [[1, 0]]
    shapes.rects([2], rows)
    shapes.rects([], [])
    assert cells(shapes, (2, 1)).tolist() == [[1, 2]]


def test_more_shapes_than_16_bits_count_and_a_forgotten_clear():
    shapes = gp.Shapes()
    shapes.rects(np.arange(1, 70_001), np.tile([0, 0, 1, 1], (70_000, 1)))
    assert cells(shapes, (1, 1)).item() == 70_000
    shapes.rects([1] * 140_000, np.zeros((140_000, 4)))
    with pytest.raises(gp.InputError, match="clear"):
        cells(shapes, (1, 1))


def test_the_size_of_a_frame_that_is_not_given():
    placed, shapes = gp.Screen(), gp.Shapes()
    placed.place((5, 5, 400, 300), framebuffer=(800, 600))
    assert gp.Shapes((64, 48)).frame_size(placed, False) == (64, 48)
    assert shapes.frame_size(placed, False) == (800, 600)
    shapes.circle(1, 90_000, 10, 5)  # far along a scrolling level
    assert shapes.frame_size(gp.Screen(38), True) == (1920, 1080)
    shapes.rect(2, 3000, 100, 50, 50)
    assert shapes.frame_size(gp.Screen(38), True) == (3840, 2160)
    with pytest.raises(gp.InputError, match=r"gp\.Shapes\(\(1280, 720\)\)"):
        shapes.frame_size(gp.Screen(38), False)


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        ("rect", (0, 0, -1, 1)),
        ("rect", (math.nan, 0, 1, 1)),
        ("rect", ("0", 0, 1, 1)),
        ("circle", (0, 0, math.inf)),
        ("circle", ((0, 0), 0, 1)),
        ("polygon", ([(0, 0), (1, 1)],)),
        ("polygon", ([(0, 0), (1, 1), (2,)],)),
        ("box", ((0, 0), (1, 1, 1), np.eye(4))),
        ("box", ((0, 0, 0), (1, 1, 1), np.eye(3))),
        ("rects", ([(0, 0, 1, 1)],)),
    ],
)
def test_a_bad_shape_is_refused_and_leaves_nothing(kind, arguments):
    shapes = gp.Shapes()
    with pytest.raises(gp.InputError, match=kind):
        getattr(shapes, kind)("ab", *arguments)
    assert not cells(shapes, (4, 4)).any()


WITHOUT_GL = """
import ctypes, moderngl, gazeplug as gp

def missing(name, *_, **__):
    raise OSError(name)

ctypes.CDLL = ctypes.WinDLL = moderngl.create_context = missing
gaze, shapes = gp.PushSource(1.0), gp.Shapes()
shapes.rect("play", 100, 100, 200, 100)
shapes.circle("quit", 600, 150, 50)
with gp.GazeHook(gaze, screen=gp.Screen(38)) as hook:
    for tick in range(90):
        gaze.push(600, 150, tick / 60)
        for event in hook.update(ids=shapes, time=tick / 60).events:
            print(event.kind, event.target)
"""


def test_with_shapes_and_no_frame_a_machine_needs_no_opengl():
    run = subprocess.run([sys.executable, "-c", WITHOUT_GL], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["enter quit", "dwell quit"], run.stderr


@pytest.mark.parametrize("width", [1920, 1900])
def test_a_great_many_large_shapes_take_little_memory(width):
    count = gp.shapes.MAX_SHAPES - 1 if width == 1920 else 17_000  # only a full cover ends the work early
    shapes = gp.Shapes()
    shapes.circle(count + 1, 1910, 10, 8)
    shapes.rects(np.arange(1, count + 1), np.tile((0, 0, width, 1080), (count, 1)))
    tracemalloc.start()
    cells = shapes.grid((1920, 1080), int).cells
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6 and (cells[0, 0], cells[2, 477]) == (count, count if width == 1920 else count + 1)
