"""The script of `gazeplug-demo`."""

import gazeplug.webcam  # noqa: F401

# isort: split
from launch import launch

from demo_game.cli import main

launch(main)
