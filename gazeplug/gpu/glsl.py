"""Loads the shaders' sources."""

import re
from pathlib import Path

from gazeplug.core.errors import InputError, number

_PACKAGE = Path(__file__).parents[1]
# Installed or frozen, the folder is inside the package. In a checkout it is beside it.
FOLDER = _PACKAGE / "shaders" if (_PACKAGE / "shaders").is_dir() else _PACKAGE.parent / "shaders"


def source(name: str, **defines: object) -> str:
    """The text of a file in `shaders/`, with its `#include`s filled in and `defines` after any `#version`."""
    text = (FOLDER / name).read_text(encoding="utf-8")
    text = re.sub(r'#include "(.+)"', lambda match: source(match[1]), text)
    start = text.index("\n") + 1 if text.startswith("#version") else 0
    return text[:start] + "".join(f"#define {key} {value}\n" for key, value in defines.items()) + text[start:]


def id_defines(location: int, threshold: float) -> dict[str, object]:
    """What write_id.glsl needs."""
    return {
        "GAZEPLUG_LOCATION": draw_buffer(location),
        "GAZEPLUG_THRESHOLD": number("threshold", threshold, 0, 1),
    }


def draw_buffer(location: int) -> int:
    if location not in range(8):
        raise InputError(f"location is {location!r}; it must be the number of a colour output, from 0 to 7.")
    return int(location)


def id_snippet(location: int = 1, threshold: float = 0.25) -> str:
    """GLSL that lets your own fragment shader write ids. Paste it after the `#version` line.

    It declares a `uint` output at `location`, and the functions `gazeplug_write_id(id)` and
    `gazeplug_write_id(id, opacity)`. The second discards fragments fainter than `threshold`.
    """
    return source("write_id.glsl", **id_defines(location, threshold))


def uniforms(text: str) -> list[tuple[str, str]]:
    """The type and name of each uniform that one of our shaders declares, in order."""
    return re.findall(r"^uniform (\w+) (\w+);", text, re.MULTILINE)
