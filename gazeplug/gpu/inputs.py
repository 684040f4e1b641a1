"""What the host may pass as `frame`, `ids` and `depth`, checked and brought to a few forms."""

import operator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import moderngl
import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.gpu import gl as GL


@dataclass(frozen=True)
class GLTexture:
    """A host's own 2-D texture, by the name that `glGenTextures` gave. GL is asked its size and format.

    The name may be anything integer-like, such as a NumPy integer or a `ctypes.c_uint`.
    """

    name: int
    multisampled: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        try:
            name = operator.index(getattr(self.name, "value", self.name))
        except TypeError:
            name = 0
        if not 0 < name < 2**31:
            raise InputError(f"The texture's name is {self.name!r}; pass the number that glGenTextures gave.")
        object.__setattr__(self, "name", name)


SRGB_FORMATS = (GL.SRGB, GL.SRGB8, GL.SRGB_ALPHA, GL.SRGB8_ALPHA8)
_BYTE_FORMATS = (GL.RGB, GL.RGBA, GL.RGB8, GL.RGBA8)
TEXTURES = (moderngl.Texture, GLTexture)
Image: TypeAlias = moderngl.Texture | GLTexture | np.ndarray


class Texture(NamedTuple):
    """A host's texture as GL describes it. `kind` is its components' type, such as `GL.FLOAT`."""

    name: int
    target: int
    size: tuple[int, int]
    internal: int
    kind: int


def kind_of(image: object) -> object:
    """What changes when the host passes another kind or size of image. It asks nothing of GL."""
    if isinstance(image, np.ndarray):
        return image.shape, image.dtype
    return type(image), getattr(image, "size", None)


def frame_size(gl: GL.Functions | None, frame: Image) -> tuple[int, int]:
    """`gl` is needed only for a `GLTexture`."""
    if isinstance(frame, moderngl.Texture):
        return frame.size
    return size_of(checked_frame(gl, frame) if gl else _frame_array(frame))


def checked_frame(gl: GL.Functions, frame: Image) -> Texture | np.ndarray:
    if not isinstance(frame, TEXTURES):
        return _frame_array(frame)
    texture = _described(gl, "frame", frame)
    if texture.kind in (GL.INT, GL.UNSIGNED_INT, 0) and min(texture.size):
        raise InputError(
            "frame is an integer or depth texture; pass the colour texture first, and ids second."
        )
    return texture


def ids_array(ids: object) -> np.ndarray:
    array = _array("ids", ids)
    if (array.ndim == 2 and array.dtype.kind in "iub") or _is_rgb(array):
        return array
    raise _unfit("ids", array, "integers, as (height, width), or uint8 RGB or RGBA from gp.id_colour")


def ids_texture(gl: GL.Functions, ids: moderngl.Texture | GLTexture) -> Texture:
    texture = _described(gl, "ids", ids)
    if texture.internal in SRGB_FORMATS:
        raise InputError("ids is an sRGB texture, whose gamma would turn one id into another. Make it RGBA8.")
    if texture.kind not in (GL.INT, GL.UNSIGNED_INT) and texture.internal not in _BYTE_FORMATS:
        raise InputError(
            'ids is neither an integer nor an 8-bit colour texture; make it R32UI (dtype="u4" in moderngl), '
            "or RGBA8 with the colours of gp.id_colour."
        )
    return texture


def depth_array(depth: object) -> np.ndarray:
    array = _array("depth", depth)
    if array.ndim != 2 or array.dtype.kind not in "iuf":
        raise _unfit("depth", array, "numbers, as (height, width)")
    return array


def depth_texture(gl: GL.Functions, depth: moderngl.Texture | GLTexture) -> Texture:
    texture = _described(gl, "depth", depth)
    if texture.kind in (GL.INT, GL.UNSIGNED_INT):
        raise InputError("depth is an integer texture; pass a depth texture, or floats in the red channel.")
    return texture


def size_of(image: Texture | np.ndarray) -> tuple[int, int]:
    return image.size if isinstance(image, Texture) else (image.shape[1], image.shape[0])


def _frame_array(frame: object) -> np.ndarray:
    array = _array("frame", frame)
    if not _is_rgb(array):
        raise _unfit("frame", array, "uint8 RGB of shape (height, width, 3) or (height, width, 4)")
    return array


def _array(what: str, image: object) -> np.ndarray:
    if not isinstance(image, np.ndarray):
        raise InputError(
            f"{what} is a {type(image).__name__}; it must be a moderngl texture, a NumPy array, "
            "or gp.GLTexture(name) for a texture of your own."
        )
    return image


def _unfit(what: str, array: np.ndarray, wanted: str) -> InputError:
    return InputError(f"{what} has shape {array.shape} and type {array.dtype}; it must be {wanted}.")


def _is_rgb(array: np.ndarray) -> bool:
    return array.ndim == 3 and array.shape[2] in (3, 4) and array.dtype == np.uint8


def _described(gl: GL.Functions, what: str, image: moderngl.Texture | GLTexture) -> Texture:
    if isinstance(image, moderngl.Texture):
        # A released texture keeps its name, which GL may have given to another since.
        name = 0 if isinstance(image.mglo, moderngl.InvalidObject) else image.glo  # type: ignore[attr-defined]
        multisampled = image.samples > 0
    else:
        name, multisampled = image.name, image.multisampled
    if not gl.IsTexture(name):
        raise InputError(f"{what} is not a texture in this context. Was it released, or made in another?")
    target = GL.TEXTURE_2D_MULTISAMPLE if multisampled else GL.TEXTURE_2D
    binding = GL.TEXTURE_BINDING_2D_MULTISAMPLE if multisampled else GL.TEXTURE_BINDING_2D
    bound = gl.get(binding)
    gl.BindTexture(target, name)
    if gl.get(binding) != name:
        raise InputError(
            f"{what} (texture {name}) is not a 2-D texture with multisampled={multisampled}. "
            "For GL_TEXTURE_2D_MULTISAMPLE, pass gp.GLTexture(name, multisampled=True)."
        )
    width, height, internal, kind = (
        gl.query(gl.GetTexLevelParameteriv, target, 0, parameter)
        for parameter in (
            GL.TEXTURE_WIDTH,
            GL.TEXTURE_HEIGHT,
            GL.TEXTURE_INTERNAL_FORMAT,
            GL.TEXTURE_RED_TYPE,
        )
    )
    gl.BindTexture(target, bound)
    return Texture(name, target, (width, height), internal, kind)
