"""Takes the manual's pictures of the demos, with simulated players: `python -m docs.pictures [NAME ...]`."""

import itertools
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import gazeplug as gp
from benchmarks.arcade import SMALL, in_window
from demo_game.engine import Demo, Session
from demo_game.engine.backends import STEP
from demo_game.fps.demo import BUNDLED_MAP, fps_demo
from demo_game.fps.gaze import DEFAULT_FEATURES
from demo_game.fps.level import load_level
from demo_game.options import SIZE, Options
from demo_game.shell.loop import Shell
from demo_game.shell.memory import Memory
from demo_game.ships import ARCADE
from gazeplug.overlay import GAZEPLUG_COLOUR, TRACKER_COLOUR

FOLDER = Path(__file__).parents[1] / "assets/pictures"
SEED = 1003  # it gives the webcam preset its median offset
FRAME_MS = 70
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.5


@contextmanager
def playing(demo: Demo, importance: gp.ImportanceMap | None = None) -> Iterator[tuple[Session, Shell]]:
    with (
        in_window(SMALL) as display,
        Session(demo, Options(seed=SEED), importance, display=display) as session,
    ):
        yield session, Shell(session, Memory())


def play_until(session: Session, condition: Callable[[], object]) -> None:
    if not any(condition() for _ in session):
        raise SystemExit("The game ended before the moment of the picture. Try another SEED.")


def film(
    session: Session, shell: Shell, seconds: float, size: tuple[int, int], every: int = 1
) -> list[Image.Image]:
    """A moving picture plays at about the game's speed if it has `every` second frame."""
    return [shell.picture(size) for _ in itertools.islice(session, 0, round(seconds / STEP), every)]


def save_gif(frames: list[Image.Image], name: str, colours: int, dither: float) -> None:
    """With one palette and an ordered dither, so that what stands still is stored once."""
    sample = np.vstack([np.asarray(frame) for frame in frames[::6]])
    palette = Image.fromarray(sample).quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2)
    width, height = frames[0].size
    pattern = dither * np.tile(BAYER, (height, width))[:height, :width, None]
    dithered = (np.clip(np.asarray(frame) + pattern, 0, 255).astype(np.uint8) for frame in frames)
    first, *rest = (
        Image.fromarray(each).quantize(palette=palette, dither=Image.Dither.NONE) for each in dithered
    )
    first.save(FOLDER / name, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


def captioned(frame: Image.Image) -> Image.Image:
    """The part of the sky where the enemies are, over a legend."""
    picture = frame.crop((0, 58, 1280, 518))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 412, *picture.size), (10, 12, 18))
    for x, anchor, words, size, colour in (
        (20, "lm", "Where the tracker says the player looks", 25, TRACKER_COLOUR),
        (510, "lm", "Where gazeplug says", 25, GAZEPLUG_COLOUR),
        (1260, "rm", "Simulated player and webcam, at half speed", 20, (160, 172, 198)),
    ):
        draw.text((x, 436), words, colour, ImageFont.load_default(size), anchor)
    return picture


def correction() -> None:
    with playing(ARCADE) as (session, shell):
        play_until(session, lambda: session.game.battle.wave_time > 3.2 and not session.game.training)
        save_gif([*map(captioned, film(session, shell, 3.4, SIZE))], "correction.gif", 255, 8)


def ships() -> None:
    def is_moment() -> bool:
        battle = session.game.battle
        cores = [craft for craft in battle.craft if craft.name == "core"]
        return len(cores) == 2 and any(core.hits > 2 and battle.time - core.hit_at < 0.05 for core in cores)

    with playing(ARCADE) as (session, shell):
        play_until(session, is_moment)
        session.played = 0  # as at first, so that both points are marked
        shell.picture(SIZE).save(FOLDER / "ships.png", optimize=True)


@contextmanager
def in_boss_room() -> Iterator[tuple[Session, Shell]]:
    demo = fps_demo(load_level("foundry"), DEFAULT_FEATURES, search=False)
    with playing(demo, gp.ImportanceMap.load(BUNDLED_MAP)) as (session, shell):
        play_until(session, lambda: session.game.phase == "boss")
        session.played = 0
        yield session, shell


def fight() -> None:
    with in_boss_room() as (session, shell):
        play_until(session, lambda: len(session.game.world.robots) < 12)
        save_gif(film(session, shell, 2.4, (480, 270), every=2), "fps.gif", 96, 0)


def fps() -> None:
    def is_moment() -> bool:
        focus, view = session.focus, session.hook.view
        seen = [robot for robot in session.game.world.robots if robot.id in view.grid.ids]
        near = [robot for robot in seen if math.dist(robot.position, session.game.world.player.eye) < 10]
        is_noticed = any(robot.watched and robot.id == focus.object for robot in near)
        return bool(focus.raw) and view.time == focus.time and len(seen) > 3 and is_noticed

    with in_boss_room() as (session, shell):
        session.game.features |= {"blur"}
        play_until(session, is_moment)
        shell.picture(SIZE).save(FOLDER / "fps.png", optimize=True)
        session.played = 60  # the marks have gone
        session.game.features ^= {"blur", "importance"}
        shell.picture(SIZE).save(FOLDER / "fps-importance.png", optimize=True)


if __name__ == "__main__":
    takes = {take.__name__: take for take in (correction, ships, fight, fps)}
    for name in sys.argv[1:] or takes:
        takes[name]()
