"""Contexts that need no window, and the checks that a context can be used."""

import contextlib
import ctypes
import os
import sys
import weakref
from collections.abc import Iterator
from typing import Any

import moderngl

from gazeplug.core.errors import ContextError, InputError
from gazeplug.gpu import native

_USES_EGL = sys.platform not in ("win32", "darwin")
_MACOS_OPENGL = "/System/Library/Frameworks/OpenGL.framework/OpenGL"
_handles: "weakref.WeakKeyDictionary[moderngl.Context, object]" = weakref.WeakKeyDictionary()
_used = _forked = False


def _before_fork() -> None:
    global _used
    _used = _used or native.current_context() is not None


def _in_child() -> None:
    global _forked
    _forked = _used


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)


def forked() -> bool:
    """Whether this process was forked from one that used OpenGL. The driver's threads did not come along."""
    return _forked


def require_unforked() -> None:
    """Raise where a GL call would wait for ever for the driver's threads."""
    global _used
    if _forked:
        raise ContextError(
            "This process was forked from one that used OpenGL, which does not survive a fork. "
            'Spawn it instead, as with multiprocessing.get_context("spawn").'
        )
    _used = True


def _unbind(context: Any) -> None:
    """Leave no context current, where `context` was made current by its creation and never entered."""
    # On WGL and CGL, glcontext's exit restores a pointer that only its entry sets.
    if sys.platform == "win32":
        ctypes.CDLL("opengl32.dll").wglMakeCurrent(None, None)
    elif sys.platform == "darwin":
        ctypes.CDLL(_MACOS_OPENGL).CGLSetCurrentContext(None)
    else:
        context.__exit__(None, None, None)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    require_unforked()
    try:
        yield
    except Exception as error:  # glcontext raises nothing more particular
        raise ContextError(
            f"No OpenGL 3.3 context could be made ({error}). Install a graphics driver; "
            "on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri."
        ) from error


class _Headless(moderngl.Context):
    def release(self) -> None:
        # EGL keeps a released context current, and a window opened later would then kill the process.
        if _handles.pop(self, ()) == native.current_context():
            _unbind(self)
        super().release()


def headless_context() -> moderngl.Context:
    """A new moderngl context that needs no window or display. It is current when this returns."""
    settings: dict[str, Any] = {"backend": "egl"} if _USES_EGL else {}
    with _explained():
        ctx = moderngl.create_context(standalone=True, **settings)
    _handles[ctx] = native.current_context()
    ctx.__class__ = _Headless
    return ctx


def require_current(ctx: moderngl.Context) -> None:
    """Raise if `ctx` is not a moderngl context, or is known not to be the current one."""
    if not isinstance(ctx, moderngl.Context):
        raise InputError(f"ctx is {ctx!r}; pass a moderngl context, or leave it out to use the current one.")
    require_unforked()
    current = native.current_context()
    if current is None or _handles.get(ctx, current) != current:
        raise ContextError("ctx is not current on this thread. Make it current first, as in `with ctx:`.")


class PrivateContext:
    """A context that is current only inside `current()`, and of which moderngl knows nothing."""

    def __init__(self) -> None:
        import glcontext

        with _explained(), native.current_kept():
            create = glcontext.get_backend_by_name("egl") if _USES_EGL else glcontext.default_backend()
            self._context = create(mode="standalone", glversion=330)
            _unbind(self._context)

    @contextlib.contextmanager
    def current(self) -> Iterator[None]:
        require_unforked()
        with native.current_kept(), self._context:
            yield

    def close(self) -> None:
        if not _forked:
            with native.current_kept():
                self._context.release()
