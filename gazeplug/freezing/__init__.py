"""PyInstaller's hooks for gazeplug, which it finds through the `pyinstaller40` entry point."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
