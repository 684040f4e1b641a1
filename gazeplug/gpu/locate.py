"""Finds a frame's picture and its size, from whichever of its arguments `update` was given."""

import moderngl

from gazeplug.core.errors import InputError
from gazeplug.core.lazy_ids import LazyIds
from gazeplug.core.screen import Screen
from gazeplug.gpu import inputs
from gazeplug.gpu.attachment import Attachment
from gazeplug.gpu.frames import Framebuffer, bound_framebuffer
from gazeplug.gpu.grids import Size
from gazeplug.gpu.inputs import TEXTURES, Image


def locate(
    frame: Image | None, ids: object, screen: Screen, attachment: Attachment
) -> tuple[Image | Framebuffer | None, Size | None]:
    """The picture and its size. Without a picture the size is None, since only the ids can tell it."""
    if isinstance(ids, LazyIds) and ids.stretches_frame:
        return frame, ids.size
    if isinstance(frame, moderngl.Texture):
        attachment.host()
        return frame, frame.size
    if frame is not None:
        in_gl = attachment.given or isinstance(frame, TEXTURES)
        return frame, inputs.frame_size(attachment.host().gl if in_gl else None, frame)
    bound = _bound(ids, screen, attachment)
    return bound, bound.size if bound else None


def size_of_ids(ids: object, screen: Screen, attachment: Attachment, gaze_in_pixels: bool) -> Size | None:
    """None if there are no ids, or only a function that gives them."""
    if isinstance(ids, LazyIds):
        return ids.frame_size(screen, gaze_in_pixels)
    if isinstance(ids, TEXTURES):
        return inputs.ids_texture(attachment.host().gl, ids).size
    if ids is None or callable(ids):
        return None
    return inputs.size_of(inputs.ids_array(ids))


def _bound(ids: object, screen: Screen, attachment: Attachment) -> Framebuffer | None:
    """The bound framebuffer stands for a frame that was left out. Ids on the CPU can do without one."""
    if ids is None or isinstance(ids, TEXTURES):
        if bound := bound_framebuffer(attachment.host().gl):
            return bound
        raise InputError("No frame was given, and no framebuffer with colour is bound. Bind one, or pass it.")
    if not (screen.uses_gl and attachment.in_host()):
        return None
    bound = bound_framebuffer(attachment.host().gl)
    if bound and isinstance(ids, LazyIds) and ids.size not in (None, bound.size):
        return None
    return bound
