"""Where the levels, rule scripts and the bundled map are."""

from pathlib import Path

_HERE = Path(__file__).parent
ASSETS = _HERE / "assets" if (_HERE / "assets").is_dir() else _HERE.parent / "assets"
"""Inside the package once it is installed or frozen; beside it in a checkout."""
