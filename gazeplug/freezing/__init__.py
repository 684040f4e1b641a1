"""PyInstaller's hooks for gazeplug, which it finds through the `pyinstaller40` entry point."""

from pathlib import Path


def hook_folders() -> list[str]:
    here = Path(__file__).parent
    return [str(here), str(here / "dependencies")]
