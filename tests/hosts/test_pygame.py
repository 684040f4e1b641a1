import subprocess
import sys

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.hosts.pygame import pixels, sprite_ids
from tests.examples.running import environment, running

SIZE = (40, 30)
KINDS = ["opaque", "alpha", "key", "palette key", "rle key"]


def image_of(kind, shape, red):
    """An image that is `red` within a shape of (height, width), and transparent outside it if it can be."""
    flags, depth = pygame.SRCALPHA * (kind == "alpha"), 8 if kind == "palette key" else 32
    image = pygame.Surface(shape.shape[::-1], flags, depth)
    if depth == 8:
        image.set_palette([(0, 255, 0), (red, 0, 0)])
    image.fill((red, 0, 0) if kind == "opaque" else (0, 255, 0, 0))
    for y, x in np.argwhere(shape).tolist():
        image.set_at((x, y), (red, 0, 0))
    if "key" in kind:
        image.set_colorkey((0, 255, 0), pygame.RLEACCEL * (kind == "rle key"))
    return image


def sprite_of(image, position, **attributes):
    sprite = pygame.sprite.DirtySprite()
    sprite.image, sprite.rect = image, pygame.FRect(position, image.get_size())
    for name, value in attributes.items():
        setattr(sprite, name, value)
    return sprite


def drawn(*arguments, **options):
    return np.asarray(sprite_ids(*arguments, **options))


PLACES = st.floats(-25, 45)


@given(st.lists(st.tuples(st.sampled_from(KINDS), PLACES, PLACES, st.integers(0, 99)), max_size=12))
def test_ids_are_where_pygame_itself_draws_each_sprite(sprites):
    group, window = pygame.sprite.LayeredUpdates(), pygame.Surface(SIZE, depth=32)
    for id, (kind, x, y, seed) in enumerate(sprites, 1):
        random = np.random.default_rng(seed)
        shape = random.random(random.integers(1, 25, 2)) < 0.6
        group.add(sprite_of(image_of(kind, shape, id), (x, y), gaze_id=id), layer=seed % 3)
    group.draw(window)
    assert np.array_equal(sprite_ids(SIZE, group), pixels(window)[..., 0])
    large = sprite_ids((1280, 720), group)
    assert np.array_equal(large.grid(large.size, int).cells, np.asarray(large)[1::3, 1::3])


@pytest.mark.parametrize("kind", KINDS)
def test_a_sprite_that_fades_below_the_threshold_has_no_id(kind):
    image = image_of(kind, np.ones((1, 1), bool), 9)
    found = []
    for alpha in (255, 70, 60, 0):
        image.set_alpha(alpha)
        found.append(drawn((1, 1), [(image, (0, 0), 2**32 - 2)]).item())
    assert found == [2**32 - 2, 2**32 - 2, 0, 0]


def test_the_threshold_cuts_a_soft_edge_and_paint_shows_in_the_next_frame():
    image = pygame.Surface((4, 1), pygame.SRCALPHA)
    pygame.surfarray.pixels_alpha(image)[:, 0] = 0, 63, 64, 200
    layer = [(image, (0, 0), 2**32 - 1)]
    assert drawn((4, 1), layer).tolist() == [[0, 0, 2**32 - 1, 2**32 - 1]]
    assert (drawn((4, 1), layer, threshold=0) > 0).tolist() == [[False, True, True, True]]
    image.fill("red")
    assert drawn((4, 1), layer).all()


def test_later_layers_cover_and_sprites_may_be_hidden_cropped_or_without_an_id():
    bar = pygame.Surface((4, 1))
    hud = [
        sprite_of(bar, (3, 0)),
        sprite_of(bar, (0, 0), gaze_id=2, visible=0),
        sprite_of(bar, (1, 0), gaze_id=3, source_rect=pygame.Rect(2, 0, 1, 1)),
    ]
    assert drawn((4, 1), [(bar, (0, 0), 1)], hud).tolist() == [[1, 3, 1, 0]]


def test_ids_are_those_of_the_call_and_may_be_names():
    door = sprite_of(pygame.Surface((2, 1)), (0, 0), gaze_id="door")
    named, objects = sprite_ids((4, 1), [door]), gp.Objects()
    door.rect.x, door.gaze_id = 2, 5
    assert named.grid((4, 1), objects.id_of).cells.tolist() == [[objects.id_of("door")] * 2 + [0, 0]]


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        (7, "layer is 7"),
        ([pygame.sprite.Sprite()], "an image and a rect"),
        ([(pygame.Surface((1, 1)), (0, 0))], "position, id"),
        ([(pygame.Surface((1, 1)), (float("nan"), 0), 1)], "position, id"),
        ([(pygame.Surface((1, 1)), (0, 0), -1)], "id is -1"),
    ],
)
def test_bad_sprites_are_named(layer, message):
    with pytest.raises(gp.InputError, match=message):
        sprite_ids(SIZE, layer)


MODES = """
import pygame
import gazeplug as gp
from gazeplug.hosts.pygame import PygameScreen, pixels, sprite_ids

pygame.display.init()
window = pygame.display.set_mode({first})
hook = gp.GazeHook(gp.open_source("mouse"), screen=PygameScreen())
(tile := pygame.Surface((20, 20))).fill("red")
while True:
    if pygame.event.get(pygame.KEYDOWN):
        window = pygame.display.set_mode((640, 400), pygame.RESIZABLE)
    pygame.event.clear()
    window.fill("navy")
    window.blit(tile, (100, 50))
    hook.update(pixels(window), sprite_ids(window.size, [(tile, (100, 50), 4)]))
    pygame.display.flip()
    pygame.time.wait(10)
"""


def test_a_window_object_is_followed_and_one_that_was_not_passed_is_an_error(display, tmp_path):
    game = MODES.replace(
        "pygame.display.set_mode({first})", '(own := pygame.Window("gazeplug")).get_surface()'
    )
    (tmp_path / "bad.py").write_text(game)
    run = subprocess.run([sys.executable, tmp_path / "bad.py"], env=environment(display), capture_output=True)
    assert b"PygameScreen(window=window)" in run.stderr
    game = game.replace("PygameScreen()", "PygameScreen(window=own)").replace(
        "pygame.display.flip", "own.flip"
    )
    (tmp_path / "game.py").write_text(game)
    with running(display, tmp_path, "game.py") as game:
        game.xdotool("windowmove", game.id, 50, 60)
        game.until(lambda: game.report()["area"] == [50, 60, 640, 480])
        game.point(110, 60)
        game.until(lambda: game.report()["object"] == 4)


@pytest.mark.parametrize("steps", ["whole", "any, as when maximised"])
def test_a_scaled_surface_is_placed_within_its_black_bars(display, tmp_path, monkeypatch, steps):
    if steps != "whole":
        monkeypatch.setenv("PYGAME_FORCE_SCALE", "default")
    (tmp_path / "game.py").write_text(MODES.format(first="(200, 100), pygame.SCALED | pygame.RESIZABLE"))
    with running(display, tmp_path, "game.py") as game:
        game.xdotool("windowsize", game.id, 900, 360, "windowmove", game.id, 50, 60)
        game.until(lambda: game.report()["area"][2] < 900 and game.grab().shape == (360, 900, 3))
        picture = game.still()
        rows, columns = picture.any(axis=2).nonzero()
        shown = [50 + columns.min(), 60 + rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1]
        game.until(lambda: game.report()["area"] == pytest.approx(shown, abs=0.01), 5)
        game.point(*np.argwhere(picture[..., 0] == 255).mean(axis=0)[::-1])
        game.until(lambda: game.report()["object"] == 4)


def test_the_hook_outlives_a_change_of_mode(display, tmp_path):
    """SDL keeps a GL context behind a plain surface, and makes it anew."""
    (tmp_path / "game.py").write_text(MODES.format(first=(400, 300)))
    with running(display, tmp_path, "game.py") as game:
        game.report()
        game.xdotool("windowfocus", game.id, "key", "space")
        game.until(lambda: game.report()["size"] == [640, 400])
