"""Bundles all that a game can use while it runs, but for the webcam and the studies' libraries."""

from importlib.util import find_spec
from pathlib import Path

import gazeplug
from gazeplug.gpu import glsl

PACKAGE = Path(gazeplug.__file__).parent
# These load on first use, or by the name of a source, where PyInstaller cannot see it.
LAZY = ("calibration", "core", "importance", "recording", "sources")

modules = (path.relative_to(PACKAGE.parent) for folder in LAZY for path in (PACKAGE / folder).rglob("*.py"))
hiddenimports = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in modules]
hiddenimports += ["gazeplug.hosts.calibrate"]
hiddenimports += [extra for extra in ("msgpack", "pylsl", "zmq") if find_spec(extra)]

# This holds for gazeplug's own imports alone: what the game imports itself is bundled.
excludedimports = [
    *("cv2", "pooch"),  # the webcam's
    *("distributed", "gazeplug.study", "jinja2", "matplotlib", "pandas", "polars", "scipy"),
]

datas = [(str(path), "gazeplug/shaders") for path in glsl.FOLDER.glob("*.*") if path.suffix != ".py"]
datas += [(str(path), str(path.parent.relative_to(PACKAGE.parent))) for path in PACKAGE.rglob("*.lark")]
