"""Errors that a user can cause. Each message names the value at fault and the mend."""

import importlib
import math
from numbers import Real
from types import ModuleType
from typing import Any

_REAL = float, Real  # the abstract class alone is ten times slower to check


class GazeplugError(Exception):
    """The base of every error that gazeplug raises on purpose."""


class InputError(GazeplugError, ValueError):
    """An argument has the wrong type, shape or value."""


class SettingError(InputError, AttributeError):
    """There is no such setting."""


class ContextError(GazeplugError):
    """OpenGL is missing or too old, or the hook's context is not the current one."""


class ClosedError(GazeplugError):
    """The object was used after `close`."""


class SourceError(GazeplugError):
    """A tracker cannot be opened or calibrated."""


class FileError(GazeplugError):
    """A file cannot be read or written, or is not what it should be."""


class MissingExtraError(GazeplugError):
    """A feature needs an optional package."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional module, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise missing_extra(module, extra) from error


def missing_extra(module: str, extra: str) -> MissingExtraError:
    """The error that says which extra brings `module`."""
    return MissingExtraError(
        f"{module} is not installed. It comes with gazeplug's '{extra}' extra: "
        f'in the gazeplug folder, run pip install ".[{extra}]".'
    )


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` as a float, if it is a finite number from `low` to `high`."""
    try:
        if isinstance(value, _REAL) and math.isfinite(value) and low <= float(value) <= high:
            return float(value)
    except OverflowError:  # an integer that no float holds
        pass
    bounds = f" of at least {low:g}" if low > -math.inf else ""
    if high < math.inf:
        bounds = f" from {low:g} to {high:g}"
    raise InputError(f"{name} is {value!r}; it must be a finite number{bounds}.")


def pair(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> tuple[float, float]:
    """Return `(x, y)` from a pair of numbers, or from one number that stands for both."""
    try:
        x, y = (value, value) if isinstance(value, Real) else value
    except (TypeError, ValueError):
        raise InputError(f"{name} is {value!r}; it must be a number or a pair (x, y).") from None
    return number(name, x, low, high), number(name, y, low, high)
