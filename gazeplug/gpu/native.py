"""The window system's side of OpenGL: which context is current, and where its functions are."""

import contextlib
import ctypes
import functools
import sys
from collections.abc import Callable, Iterator
from ctypes import c_char_p, c_int, c_void_p
from typing import Any

_EGL_DRAW, _EGL_READ = 0x3059, 0x305A
# File name, and the prefix of its GetCurrentContext.
_LIBRARIES = {
    "win32": [("opengl32.dll", "wgl")],
    "darwin": [("/System/Library/Frameworks/OpenGL.framework/OpenGL", "CGL")],
}.get(sys.platform, [("libEGL.so.1", "egl"), ("libGL.so.1", "glX")])


@functools.cache
def _libraries() -> dict[str, ctypes.CDLL]:
    found: dict[str, ctypes.CDLL] = {}
    for name, prefix in _LIBRARIES:
        with contextlib.suppress(OSError):
            found[prefix] = ctypes.CDLL(name)
    return found


@functools.cache
def _function(name: str, *arguments: Any) -> Any:
    library = next(library for prefix, library in _libraries().items() if name.startswith(prefix))
    return ctypes.PYFUNCTYPE(c_void_p, *arguments)((name, library))


def context_getter(prefix: str) -> Callable[[], int | None]:
    """The function that gives the handle of this thread's context, in one interface."""
    getter: Callable[[], int | None] = _function(prefix + "GetCurrentContext")
    return getter


def current_context() -> tuple[str, int] | None:
    """The interface ("egl", "glX", "wgl" or "CGL") and handle of this thread's context, if it has one."""
    for prefix in _libraries():
        if handle := context_getter(prefix)():
            return prefix, handle
    return None


def address(prefix: str, name: str) -> int:
    """The address of a GL function in the current context, or 0."""
    if prefix != "CGL" and (found := _function(prefix + "GetProcAddress", c_char_p)(name.encode())):
        return int(found)
    # macOS exports every function. Windows exports those of GL 1.1, and gives no address for them.
    return ctypes.cast(getattr(_libraries()[prefix], name, 0), c_void_p).value or 0


@contextlib.contextmanager
def current_kept() -> Iterator[None]:
    """Lets the block use another context, and then makes the present one current again."""
    prefix, handle = current_context() or ("", 0)
    pointers = (c_void_p,) * 4
    before: tuple[int, ...]
    if prefix == "egl":
        surface = _function("eglGetCurrentSurface", c_int)
        before = (_function("eglGetCurrentDisplay")(), surface(_EGL_DRAW), surface(_EGL_READ), handle)
        make_current = _function("eglMakeCurrent", *pointers)
    elif prefix == "glX":
        names = ("Display", "Drawable", "ReadDrawable")
        before = (*(_function("glXGetCurrent" + name)() for name in names), handle)
        make_current = _function("glXMakeContextCurrent", *pointers)
        make_current(before[0], None, None, None)  # EGL refuses a thread that GLX holds
    elif prefix == "wgl":
        before = (_function("wglGetCurrentDC")(), handle)
        make_current = _function("wglMakeCurrent", *pointers[:2])
    elif prefix == "CGL":
        before, make_current = (handle,), _function("CGLSetCurrentContext", c_void_p)
    try:
        yield
    finally:
        if prefix:
            make_current(*before)
