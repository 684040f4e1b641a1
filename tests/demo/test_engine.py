import numpy as np
import pytest

from demo_game.engine import Camera, Particles, meshes
from demo_game.engine.backends import Headless
from demo_game.engine.display import Display
from tests.manual import block


@pytest.fixture
def small():
    with Display(Headless((320, 180))) as display:
        display.target.begin()
        yield display
        assert display.backend.ctx.error == "GL_NO_ERROR"


def pixels(display):
    display.canvas.flush()
    return np.asarray(display.target.picture())


@pytest.mark.parametrize(
    ("mesh", "volume"),
    [
        (meshes.box((1, 2, 3)), 6),
        (meshes.sphere(2, 64), 4 / 3 * np.pi * 8),
        (meshes.cylinder(1, 3, 64), 3 * np.pi),
        (meshes.placed(meshes.box(), (5, 6, 7), (2, 1, -3), (10, 20, 30)), 6),
    ],
)
def test_meshes_are_closed_and_face_outwards(mesh, volume):
    a, b, c = mesh[:, :3].reshape(-1, 3, 3).transpose(1, 0, 2)
    assert (np.cross(a, b) * c).sum() / 6 == pytest.approx(volume, rel=0.01)
    face = np.cross(b - a, c - a)
    assert ((face / np.linalg.norm(face, axis=1, keepdims=True) * mesh[::3, 3:6]).sum(axis=1) > 0.99).all()


def test_a_quarter_turn_about_z_takes_x_to_y():
    turned = meshes.placed(meshes.polygon([(1, 0, 0), (0, 1, 0), (0, 0, 1)]), turn=(0, 0, 90))
    np.testing.assert_allclose(turned[:, :3], [(0, 1, 0), (-1, 0, 0), (0, 0, 1)], atol=1e-6)


def test_the_camera_projects_and_casts_rays():
    camera = Camera((1, 2, 3), (1, 0, 0), 90, (400, 200))
    points, depth = camera.project([(11, 7, 13), (0, 2, 3)])
    assert points[0] == pytest.approx((300, 50))
    assert depth == pytest.approx((10, -1))
    assert camera.ray(300, 50) == pytest.approx(np.array([10, 5, 10]) / 15)


def test_only_hud_shapes_with_an_id_write_ids_however_faint(small):
    small.canvas.rect(0, 0, 400, 200, (1, 0, 0, 0.0), id=2**32 - 1)
    small.canvas.rect(200, 0, 400, 200, (0, 1, 0))
    small.canvas.ring(800, 400, 100, 30, (0, 0, 1), part=0.5, id=9)
    picture, id_at = pixels(small), small.target.id_at
    assert [id_at(x, 20) for x in (20, 70, 120, -5)] == [2**32 - 1, 2**32 - 1, 0, 0]
    assert picture[20, [20, 70]].tolist() == [[0, 0, 0], [0, 255, 0]]
    assert [id_at(x, 100) for x in (179, 200, 221)] == [0, 0, 9]


@pytest.mark.parametrize("part", [0.0, 0.2, 0.45, 0.8, 1.0])
def test_a_part_of_a_ring_runs_clockwise_from_the_top(small, part):
    small.canvas.ring(640, 360, 300, 40, (1, 0, 0), part)
    turns = np.arange(0.025, 1, 0.05)
    x, y = (
        np.array([160, 90])[:, None] + 70 * np.array([np.sin(2 * np.pi * turns), -np.cos(2 * np.pi * turns)])
    ).astype(int)
    assert ((pixels(small)[y, x, 0] > 128) == (turns < part)).all()


def test_text_fills_the_width_that_it_reports(small):
    width = small.canvas.text(640, 360, "Hello Ω", 120, align="right")
    columns = np.flatnonzero(pixels(small).any(axis=(0, 2)))
    assert (columns[0], columns[-1]) == pytest.approx(((640 - width) / 4, 160), abs=4)
    assert small.canvas.text(0, 0, "") == 0
    small.canvas.flush()


def test_a_line_runs_between_its_ends(small):
    small.canvas.line((400, 100), (800, 500), 20, (1, 0, 0))
    rows, columns = np.nonzero(pixels(small)[..., 0] > 128)
    assert (rows.min(), rows.max()) == pytest.approx((22, 127), abs=1)
    assert abs(columns - rows - 75).max() <= 4


def test_an_explosion_is_one_object_smaller_than_its_glow_and_ends(small):
    particles = Particles(small.backend.ctx, small.target)
    particles.explode((0, 0, -10), 2, id=7)
    particles.update(0.1)
    particles.draw(Camera((0, 0, 0), (0, 0, -1), 60, small.target.size))
    ids = np.frombuffer(small.target.ids.read(), "u4")
    assert set(ids) == {0, 7}
    assert small.target.id_at(160, 90) == 7
    assert (ids == 7).sum() < 0.8 * pixels(small).any(axis=2).sum()
    particles.update(0.81)
    small.target.begin()
    particles.draw(Camera((0, 0, 0), (0, 0, -1), 60, small.target.size))
    assert not pixels(small).any()


def test_the_code_in_the_manual_runs(capsys):
    exec(block("demos", "Session"), {})
    assert "'seconds': 2.0" in capsys.readouterr().out
