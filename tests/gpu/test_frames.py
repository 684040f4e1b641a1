"""Every kind of frame and item buffer gives the answer that plain arrays give."""

import ctypes

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.core.grid import id_colour
from gazeplug.overlay import GAZEPLUG_COLOUR, TRACKER_COLOUR
from tests.gpu.host import gl, look, picture, read, texture

FRAME, IDS = picture(330, 250)
RGBA = np.dstack([FRAME, np.zeros(IDS.shape, np.uint8)])
LIGHT = np.where(RGBA > 10, ((RGBA / 255 + 0.055) / 1.055) ** 2.4, RGBA / 255 / 12.92)
ON_SECOND = (215, 90)
COVER = """#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"""


def painted(ctx, made, target, source, kind=""):
    """A framebuffer round `target`, filled from a texture by a draw, as multisampled ones must be."""
    body = "colour = texelFetch(source, ivec2(gl_FragCoord.xy), 0);"
    fragment = (
        f"#version 330\nuniform {kind}sampler2D source; out {kind}vec4 colour; void main() {{ {body} }}"
    )
    program = made(ctx.program(vertex_shader=COVER, fragment_shader=fragment))
    framebuffer = made(ctx.framebuffer(made(target)))
    framebuffer.use()
    made(source).use(0)
    made(ctx.vertex_array(program, [])).render(vertices=3)
    return framebuffer


def bound(ctx, made, source):
    made(ctx.framebuffer(made(source))).use()


def multisampled(ctx, made, source, dtype="f1"):
    target = ctx.texture(source.size, 4, samples=4, dtype=dtype)
    painted(ctx, made, target, source)
    return target


def unfinished_mipmaps(ctx, made):
    source = made(texture(ctx, FRAME))
    source.filter = (ctx.LINEAR_MIPMAP_LINEAR, ctx.LINEAR)
    return source


FRAMES = {
    "rgba array": lambda c, m: RGBA,
    "transposed array": lambda c, m: FRAME.swapaxes(0, 1).copy().swapaxes(0, 1),
    "reversed array": lambda c, m: FRAME[::-1, :, ::-1].copy()[::-1, :, ::-1],
    "rgb texture": lambda c, m: m(texture(c, FRAME)),
    "host's texture": lambda c, m: gp.GLTexture(m(texture(c, RGBA)).glo),
    "unfinished mipmaps": unfinished_mipmaps,
    "srgb texture": lambda c, m: m(texture(c, RGBA, internal_format=0x8C43)),
    "half-float texture": lambda c, m: m(texture(c, LIGHT.astype("f2"), "f2")),
    "multisampled texture": lambda c, m: multisampled(c, m, texture(c, RGBA)),
    "multisampled hdr": lambda c, m: multisampled(c, m, texture(c, LIGHT.astype("f2"), "f2"), "f2"),
    "host's multisampled": lambda c, m: gp.GLTexture(
        multisampled(c, m, texture(c, RGBA)).glo, multisampled=True
    ),
    "framebuffer": lambda c, m: bound(c, m, texture(c, RGBA)),
    "srgb framebuffer": lambda c, m: bound(c, m, texture(c, RGBA, internal_format=0x8C43)),
    "hdr framebuffer": lambda c, m: bound(c, m, texture(c, LIGHT.astype("f4"), "f4")),
    "multisampled framebuffer": lambda c, m: (
        painted(c, m, c.renderbuffer((330, 250), samples=4), texture(c, RGBA)) and None
    ),
}


@pytest.fixture
def expected(hooks):
    hook = hooks()
    hook.update(FRAME, IDS)
    return hook.view


@pytest.mark.parametrize("kind", FRAMES)
def test_frames_of_each_kind(ctx, made, hooks, expected, kind):
    hook = hooks()
    assert look(hook, ON_SECOND, FRAMES[kind](ctx, made), IDS).object == 2
    assert np.corrcoef(hook.saliency().ravel(), expected.saliency.ravel())[0, 1] > 0.99


def test_light_far_above_white_and_broken_pixels(ctx, made, hooks):
    light = np.full((240, 320, 3), 5, "f4")
    light[100:130, 200:230], light[:2, :2], light[-2:, :2] = 4000, np.nan, -np.inf
    hook = hooks()
    hook.update(made(texture(ctx, light, "f4")))
    saliency = hook.saliency()
    assert np.isfinite(saliency).all() and saliency[27:34, 40:46].mean() > 5 * np.median(saliency) > 0


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "i2", "i4"])
def test_ids_of_each_type(ctx, made, hooks, expected, dtype):
    hook = hooks()
    for ids in (IDS.astype(dtype), made(texture(ctx, IDS.astype(dtype), dtype))):
        hook.update(FRAME, ids)
        assert (hook.view.grid.cells == IDS).all()


def test_ids_as_colours(ctx, made, hooks):
    ids = np.array([0, 1, 0x123456, 2**24 - 1])
    colours = np.array([id_colour(id) for id in ids], np.uint8)[IDS]
    assert id_colour(0x123456) == (0x56, 0x34, 0x12, 255)
    clear = colours * np.uint8([1, 1, 1, 0])
    hook = hooks()
    for each in (colours, colours[..., :3], clear, colours[..., ::-1].copy()[..., ::-1]):
        for form in (each, made(texture(ctx, each))):
            hook.update(FRAME, form)
            assert (hook.view.grid.cells == ids[IDS]).all()
    with pytest.raises(gp.InputError, match="id is 16777216"):
        id_colour(2**24)


@pytest.mark.parametrize("kind", [int, np.uint32, ctypes.c_uint, ctypes.c_int])
def test_anything_integer_like_names_a_texture(ctx, made, hooks, kind):
    name = made(texture(ctx, IDS, "u4")).glo
    assert look(hooks(), ON_SECOND, FRAME, gp.GLTexture(kind(name))).object == 2
    for bad in (float(name), ctypes.c_float(name), str(name), kind(0)):
        with pytest.raises(gp.InputError, match="glGenTextures"):
            gp.GLTexture(bad)


@pytest.mark.parametrize("form", ["array", "depth texture", "float texture"])
def test_depth_is_that_of_the_anchor_in_this_frame(ctx, made, hooks, form):
    hook, (width, height) = hooks("fused", screen=gp.Screen(30)), (1280, 720)
    frame = np.zeros((height, width, 3), np.uint8)
    for step in range(8):
        ids = np.zeros((height, width), np.uint32)
        ids[300:330, 600 + step : 606 + step] = 7
        depth = np.random.default_rng(step).random((height, width), np.float32)
        given = {
            "array": lambda depth: depth,
            "depth texture": lambda depth: made(ctx.depth_texture((width, height), depth[::-1].tobytes())),
            "float texture": lambda depth: made(texture(ctx, depth, "f4")),
        }[form](depth)
        hook.source.push(615, 310, step / 60)
        focus = hook.update(frame, ids, depth=given, time=step / 60)
        x, y = map(int, focus.anchor)
        assert ids[y, x] == 7 and focus.depth == pytest.approx(depth[y, x], abs=1e-6)
    assert look(hook, (615, 310), frame, ids, time=8 / 60).depth is None


def test_depth_from_a_function_forces_no_read(hooks):
    hook, depths = hooks("fused"), []
    for step in range(9):
        hook.source.push(*ON_SECOND, step / 60)
        depths.append(hook.update(FRAME, IDS, depth=lambda n=step: IDS * 0 + n, time=step / 60).depth)
    assert depths[:6] == [0] * 6 and depths[7:] == [6] * 2


def test_depth_without_ids_is_that_of_the_point(hooks):
    hook, depth = hooks(), np.arange(IDS.size).reshape(IDS.shape)
    hook.source.push(20.5, 30.5, 0)
    assert hook.update(FRAME, depth=depth, time=0).depth == depth[30, 20]
    with pytest.raises(gp.InputError, match="depth is 330×5"):
        hook.update(FRAME, depth=depth[:5], time=0.01)


def test_multisampled_ids(ctx, made, hooks):
    ids = ctx.texture((330, 250), 1, samples=4, dtype="u4")
    painted(ctx, made, ids, texture(ctx, IDS, "u4"), "u")
    assert look(hooks(), ON_SECOND, FRAME, ids).object == 2


def test_sizes_change_at_any_time_and_ids_are_any_uint32(ctx, made, hooks):
    hook, other, random = hooks(), hooks(), np.random.default_rng(0)
    for width, height in [(1, 1), (2, 700), (1367, 769), (3001, 3), (640, 301), (5, 4)]:
        ids = random.choice(np.array([0, 1, 2**24 + 1, 2**31, 2**32 - 1], np.uint32), (height, width))
        frame = np.zeros((height, width, 3), np.uint8)
        hook.update(made(texture(ctx, frame)), made(texture(ctx, ids, "u4")))
        other.update(frame, ids)
        assert hook.view.layout.size == (width, height)
        assert np.array_equal(hook.view.grid.cells, other.view.grid.cells)
    assert look(hooks("fused"), (99, 99), FRAME, np.full(IDS.shape, 2**32 - 1)).object == 2**32 - 1


@pytest.mark.parametrize("samples", [0, 4])
def test_a_viewport_that_is_part_of_the_framebuffer(ctx, made, hooks, expected, samples):
    whole, whole_ids = np.full((300, 500, 4), 255, np.uint8), np.full((300, 500), 9, np.uint32)
    whole[10:260, 120:450], whole_ids[10:260, 120:450] = RGBA, IDS
    framebuffer = painted(ctx, made, ctx.renderbuffer((500, 300), samples=samples), texture(ctx, whole))
    framebuffer.viewport = (120, 40, 330, 250)
    hook = hooks()
    for ids in (IDS, whole_ids, made(texture(ctx, whole_ids, "u4"))):
        assert look(hook, ON_SECOND, None, ids).object == 2
        assert (hook.view.grid.cells == IDS).all()
    assert np.corrcoef(hook.saliency().ravel(), expected.saliency.ravel())[0, 1] > 0.99


@pytest.mark.parametrize("method", ["raw", "snap", "fused"])
def test_a_target_four_pixels_wide_at_1080p_can_be_focused(ctx, made, hooks, method):
    colour, ids = made(ctx.texture((1920, 1080), 3)), made(ctx.texture((1920, 1080), 1, dtype="u4"))
    for shift in range(8):
        frame, item = np.zeros((1080, 1920, 3), np.uint8), np.zeros((1080, 1920), np.uint32)
        x, y = 1200 + 5 * shift, 400 + 3 * shift
        frame[y : y + 4, x : x + 4], item[y : y + 4, x : x + 4] = 255, 7
        colour.write(frame[::-1].copy())
        ids.write(item[::-1].copy())
        miss = 20 if method == "fused" else 0
        hook = hooks(method, screen=gp.Screen(38))
        assert look(hook, (x + 2 + miss, y + 2), colour, ids).object == 7


def test_a_minimised_window_gives_an_empty_focus(ctx, made, hooks):
    hook = hooks("fused")
    bound(ctx, made, texture(ctx, RGBA))
    assert look(hook, ON_SECOND, None, IDS).object == 2
    gl("Viewport", 0, 0, 0, 0)
    focus = look(hook, ON_SECOND, None, IDS, time=0.1)
    assert (focus.point, focus.object, focus.events) == (None, None, (gp.Event("leave", 2, 0.1),))
    assert look(hook, ON_SECOND, FRAME[:0, :0], IDS[:0, :0], time=0.2) == gp.Focus(0.2)
    assert look(hook, ON_SECOND, FRAME, IDS, time=0.3).object == 2


def test_the_overlay_shows_both_points_and_spares_the_ids(ctx, made, hooks):
    colour, ids = made(texture(ctx, RGBA)), made(texture(ctx, IDS, "u4"))
    framebuffer = made(ctx.framebuffer([colour, ids]))
    framebuffer.use()
    hook = hooks("snap", accuracy=1.5)
    x, y = look(hook, (170, 60), colour, ids).point
    hook.draw_overlay()
    shown = read(framebuffer).astype(int)
    tracker, ours = (abs(shown[..., :3] - each).max(2) < 70 for each in (TRACKER_COLOUR, GAZEPLUG_COLOUR))
    assert tracker[60, 170] and tracker[59:62, 124:127].any() and tracker[14:17, 150].any()
    assert ours[int(y), int(x)]
    assert (shown[75, 220:235] != FRAME[75, 220:235]).any(1).all()  # an object's rim
    assert ids.read() == IDS[::-1].tobytes()
