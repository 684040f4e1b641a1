"""The small engine that both games share: one loop, in a window or headless."""

from demo_game.engine import meshes
from demo_game.engine.camera import Camera
from demo_game.engine.canvas import Canvas
from demo_game.engine.game import Demo, Ending, Game, SimulatedPlayer, Stage
from demo_game.engine.input import Input
from demo_game.engine.particles import Particles
from demo_game.engine.programs import load_program, screen_pass
from demo_game.engine.session import Session
from demo_game.engine.target import Target

__all__ = [
    "Camera",
    "Canvas",
    "Demo",
    "Ending",
    "Game",
    "Input",
    "Particles",
    "Session",
    "SimulatedPlayer",
    "Stage",
    "Target",
    "load_program",
    "meshes",
    "screen_pass",
]
