"""Joins the world, its picture and the hook."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

import gazeplug as gp
from demo_game.engine import Camera, Ending, Input, Particles, Stage
from demo_game.engine.canvas import WHITE
from demo_game.engine.panels import WARNING, gaze_colour, notice
from demo_game.fps import gaze, guide
from demo_game.fps.culling import FAR
from demo_game.fps.effects import Effects
from demo_game.fps.hud import Hud
from demo_game.fps.lens import Lens
from demo_game.fps.level import Level
from demo_game.fps.robots import WATCHED, Robot
from demo_game.fps.scene import Scene
from demo_game.fps.things import BACKGROUND, HUD, Thing, along, heading
from demo_game.fps.world import PHASES, Controls, World

FOV = 58.0
MOUSE = 0.0022
"""Radians for each pixel that the mouse moves."""
_KEY_TURN, _EDGE = 2.2, 0.2
_LIST_SECONDS = 7.0  # for which the features are listed, at the start and after a change
_ADVICE_SECONDS, _RADAR_SECONDS = 25.0, 60.0


class Fps:
    """The game as the engine's loop plays it. `features` are the names in `gaze.FEATURES` that are on."""

    def __init__(
        self,
        stage: Stage,
        level: Level,
        features: Iterable[str] = (),
        peaceful: bool = False,
        search: bool = True,
    ) -> None:
        self.features = set(features)
        self.stage, self._level, self._peaceful = stage, level, peaceful
        self._search = search
        self.scene = Scene(stage.ctx, stage.target, level)
        self._particles = Particles(stage.ctx, stage.target, stage.options.seed)
        self._lens = Lens(stage.ctx, stage.target)
        self._known: dict[int, Thing] = {}
        for tag, id in BACKGROUND.items():
            stage.hook.objects.add(id, [tag], background=True)
        for tag, id in HUD.items():
            stage.hook.objects.add(id, ["hud", tag])
        self.restart()

    def restart(self) -> None:
        self.world = World(self._level, self.stage.options.seed, peaceful=self._peaceful, search=self._search)
        self.hud = Hud(self.stage.canvas)
        self._effects = Effects(self.stage, self._particles, self.world)
        self._focus, self._lean, self._dioptres = gp.Focus(0.0), (0.0, 0.0), 0.15
        self._list_until = _LIST_SECONDS
        self._shots = self._hits = self._destroyed = 0
        self._seconds, self._wary = 0.0, set[Robot]()
        self.update(0.0, Input(), self._focus)

    @property
    def wants_depth(self) -> bool:
        return "blur" in self.features and self.stage.hook.source is not None

    @property
    def over(self) -> bool:
        return self.world.outcome is not None

    @property
    def phase(self) -> str:
        return self.world.outcome or PHASES[self.world.phase]

    @property
    def properties(self) -> dict[str, float]:
        return {"isArmed": self.world.armed, "health": self.world.player.health}

    def update(self, dt: float, input: Input, focus: gp.Focus) -> None:
        world, self._focus = self.world, focus
        if switched := {name for key, name in gaze.FEATURES.items() if key in input.pressed}:
            self.features, self._list_until = self.features ^ switched, world.time + _LIST_SECONDS
        controls = Controls(
            forward=input.axis("s", "w"),
            right=input.axis("a", "d"),
            turn=input.motion[0] * MOUSE + self._steering(input) * _KEY_TURN * dt,
            tilt=-input.motion[1] * MOUSE + input.axis("down", "up") * _KEY_TURN * dt / 2,
            fire=bool(input.held & {"mouse_left", "space"}),
            aim=gaze.aim(focus, world, self.camera) if dt and "aim" in self.features else None,
        )
        beam = world.beam
        self._seconds += 0 if self.over else dt
        world.step(dt, controls)
        if world.beam is not beam:
            self._shots, self._hits = self._shots + 1, self._hits + (world.beam.robot is not None)
            if world.beam.robot and controls.aim:
                self.stage.comparison.hit(world.beam.robot, focus)
            # A shot aimed by the hook's own answer is no evidence of where the player looked.
            if world.beam.robot in world.things and controls.aim is None:
                self.stage.hook.hint(world.beam.robot)
        self._tell_hook()
        self._notice(focus)
        self._effects.update(dt, self.phase)
        self._dioptres = gaze.refocus(self._dioptres, focus, dt)
        size = self.stage.target.size
        self._lean = gaze.lean(self._lean, focus, size, dt) if "lean" in self.features else (0.0, 0.0)
        self.camera: Camera = self._camera(size)
        self._guided = world.armed and not self._search and guide.is_needed(world, self.camera)
        is_new = not self._search and world.time < _RADAR_SECONDS
        self.hud.update(dt, world, focus, "fade" in self.features, keep_radar=self._guided or is_new)

    def draw(self) -> None:
        if self.camera.size != self.stage.target.size:  # resized in a pause
            self.camera = self._camera(self.stage.target.size)
        self.scene.draw(self.world, self.camera, self._details)
        self._particles.draw(self.camera)
        if self.wants_depth:
            self.hud.mark()  # it is drawn after the blur
        else:
            self.hud.draw(self.world)

    def draw_feedback(self, focus: gp.Focus) -> None:
        world, canvas = self.world, self.stage.canvas
        if self.wants_depth:
            self._lens.draw(self._dioptres)
            self.hud.draw(world, ids=False)
            canvas.flush()
        if "importance" in self.features:
            self.stage.display.use_output()
            self.stage.hook.draw_overlay("importance")
        if self._guided:
            guide.draw(canvas, world, self.camera, self.stage.hook.view)
        self.hud.draw_wound(world)
        aim = gaze.aim(focus, world, self.camera) if "aim" in self.features else None
        direction = aim or heading(world.player.yaw, world.player.pitch)
        pixel = self.camera.project(along(world.player.eye, direction, 1))[0][0]
        locked = aim is not None and any(robot.id == focus.object for robot in world.robots)
        colour = gaze_colour(self.stage.hook.method)
        self.hud.draw_crosshair(world, *canvas.from_frame(pixel), locked, colour if aim else WHITE)
        thing = world.things.get(focus.object or 0)
        if aim and thing and not (thing is world.weapon and world.armed):
            self.hud.draw_name(thing, *canvas.from_frame(pixel))
        for robot in (robot for robot in world.robots if robot.watched):
            [top], [depth] = self.camera.project((robot.x, robot.y + 0.75, robot.z))
            if depth > 0:
                canvas.text(*canvas.from_frame(top), "!", 54, WARNING, "centre")
        if focus.point and aim is None and self.features & {"detail", "importance"}:
            canvas.ring(*canvas.from_frame(focus.point), 16, 2, (*colour, 0.7))
        if world.time < _ADVICE_SECONDS:
            for row, line in enumerate(self._advice()):
                notice(canvas, 636 + 32 * row, line, WHITE)
        if world.time < self._list_until:
            self.hud.draw_features(self.features, focus.state != "predicted", self.scene.triangles)

    def score(self) -> dict[str, Any]:
        return {
            "phase": self.phase,
            "seconds": round(self._seconds, 1),
            "robots_destroyed": self._destroyed,
            "shots": self._shots,
            "hits": self._hits,
            "health": math.ceil(self.world.player.health),
        }

    def ending(self) -> Ending:
        won = self.world.outcome == "won"
        rows = {name.replace("_", " ").capitalize(): str(value) for name, value in self.score().items()}
        del rows["Phase"]
        return Ending(won, "You won" if won else "The robots won", self._level.name, rows)

    def _advice(self) -> list[str]:
        options = self.stage.options
        turn = "point near a side to turn" if options.mouse_is_eyes else "the mouse turns"
        moving = f"W A S D walk  ·  {turn}"
        if self._guided:
            return ["Follow the arrows to the next robot", moving]
        if not self.world.armed:
            return [moving]
        if "aim" in self.features and self.stage.hook.source:
            return [f"{options.look_at} a robot and click: the shot goes to the crosshair", moving]
        return ["Turn to a robot and click", moving]

    def _steering(self, input: Input) -> float:
        """From -1 to 1. A pointer that is the eyes turns the view at either side, clear of the HUD."""
        keys = input.axis("left", "right") or input.axis("q", "e")
        x, y = np.divide(input.pointer, self.stage.target.size).tolist()
        if keys or not (self.stage.options.mouse_is_eyes and 0 <= x <= 1 and 0.27 < y < 0.85):
            return keys
        return math.copysign(max(abs(x - 0.5) - 0.5 + _EDGE, 0) / _EDGE, x - 0.5)

    def _notice(self, focus: gp.Focus) -> None:
        if "notice" not in self.features:
            return
        looked_at = gaze.noticed(focus)
        for robot in self.world.robots:
            if robot not in self._wary:
                self._wary.add(robot)
                self.stage.hook.objects.update(robot.id, dwell=gaze.NOTICE, repeat=gaze.NOTICE)
            if robot.id == looked_at:
                robot.watched = WATCHED

    def _camera(self, size: tuple[int, int]) -> Camera:
        player, (yaw, pitch) = self.world.player, self._lean
        forward = heading(player.yaw + yaw, player.pitch + pitch)
        return Camera(player.eye, forward, FOV, size, FAR)

    def _details(self, things: list[Thing]) -> list[int]:
        view = self.stage.hook.view
        if "detail" not in self.features or view is None:
            return [0] * len(things)
        camera = self.camera if self.camera.size == view.layout.size else self._camera(view.layout.size)
        return gaze.details(things, self._focus, camera, view.layout.px_per_degree[0])

    def _tell_hook(self) -> None:
        """Add what has come, remove what has gone, and give the speed of all that can move."""
        things, objects = self.world.things, self.stage.hook.objects
        for id in self._known.keys() - things.keys():
            objects.remove(id)
        for id, thing in things.items():
            if self._known.get(id) is not thing:
                objects.add(id, [thing.kind], properties={"velocity": thing.speed})
                self._destroyed += thing.kind == "explosion"
        self._known = dict(things)
        moving = [*self.world.robots, *self.world.plan.doors.values()]
        objects.update_many([thing.id for thing in moving], velocity=[thing.speed for thing in moving])
