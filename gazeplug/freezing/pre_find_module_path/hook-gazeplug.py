"""An editable install is imported through a finder, which PyInstaller does not ask."""

from pathlib import Path
from typing import Any


def pre_find_module_path(api: Any) -> None:
    api.search_dirs = [*api.search_dirs, str(Path(__file__).parents[3])]
