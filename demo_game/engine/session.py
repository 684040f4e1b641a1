"""One game with its source, its hook and perhaps its simulated player."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, Self, cast

import gazeplug as gp
from demo_game.engine.backends import Headless
from demo_game.engine.comparison import Comparison
from demo_game.engine.display import Display
from demo_game.engine.game import Demo, Stage
from demo_game.engine.input import Input
from demo_game.engine.sound import Sound
from demo_game.options import SIZE, Method, Options
from demo_game.players import Eye, Person, SimulatedTracker, with_errors

_LONGEST_STEP = 0.1  # a slow frame slows the game down, so that nothing jumps through a wall
_TYPICAL_ERRORS = 1003  # this seed draws the median offset. Seed 0 draws almost none, and so shows nothing


class Session:
    """Plays a game: `for focus in session` runs it to its end. Without a `display` it is headless.

    `tracker` is a person's, already open; the caller closes it. Further `settings` go to `gp.GazeHook`.

    Attributes:
        eye, player: the simulated player, who plays headless or when the source is "simulated"; else `None`.
        gaze: the eye's true samples in the latest frame.
        input: what the game was given in the latest frame.
        time: the latest frame's time; `played` counts only the seconds that the game ran.
    """

    def __init__(
        self,
        demo: Demo,
        options: Options,
        importance: "gp.ImportanceMap | None" = None,
        *,
        display: Display | None = None,
        sound: Sound | None = None,
        tracker: gp.Source | None = None,
        person: Person | None = None,
        **settings: Any,
    ) -> None:
        self.demo, self.options, self.tracker = demo, options, tracker
        self.sound = sound or Sound()
        with ExitStack() as stack:
            self.display = display = display or stack.enter_context(Display(Headless(options.size or SIZE)))
            backend, name = display.backend, options.source or "simulated"
            headless = isinstance(backend, Headless)
            self.source, self._simulated = tracker, None
            if name == "simulated":
                self._simulated = SimulatedTracker(options.tracker, options.seed, options.data)
                self.source = stack.enter_context(self._simulated.source)
            elif not tracker and (source := open_tracker(options)):
                self.source = self.tracker = stack.enter_context(source)
            self.hook = gp.GazeHook(
                self.source, ctx=backend.ctx, screen=backend.screen, importance=importance,
                method=cast(Method, options.method), blocking=headless, **settings,
            )  # fmt: skip
            stack.enter_context(self.hook)
            self.comparison = Comparison(self.hook)
            self.game = demo.game(Stage(display, self.sound, self.hook, self.comparison, options))
            self.eye = self.player = None
            if self._simulated or (headless and not self.tracker):
                person = person or Person.draw(options.seed)
                self.eye = Eye(person, display.target.size, self.px_per_degree, options.seed)
                self.player = demo.player(self.game, self.eye)
            self.recording = None
            if options.record:
                recorder = self.hook.record(options.record, participant=options.participant)
                self.recording = stack.enter_context(recorder)
            self._cleanup = stack.pop_all()
        self.focus, self.input = gp.Focus(0.0), Input()
        self.gaze: list[gp.Sample] = []
        self.time = self.played = 0.0
        self._phase: str | None = None

    @property
    def out_of_time(self) -> bool:
        return self.options.seconds is not None and self.played >= self.options.seconds - 1e-9

    @property
    def px_per_degree(self) -> float:
        return self.display.backend.screen.layout(self.display.target.size).px_per_degree[0]

    def step(self, time: float, input: Input, cover: Callable[[], None] | None = None) -> gp.Focus:
        """One frame: the game moves and draws, then the hook looks. Feedback is left to the caller.

        `cover` draws a menu over the game, which then stands still.
        """
        game, target = self.game, self.display.target
        dt, self.time = min(time - self.time, _LONGEST_STEP), time
        if not cover:
            self.played += dt
            if self.player:
                input = Input(pressed=set(input.pressed))  # someone watching can still switch features
                self.player.act(dt, input)
            game.update(dt, input, self.focus)
        self.input = input
        game.draw()
        if cover:
            cover()
        self.display.canvas.flush()
        if self.player and self.eye:
            self.eye.size, self.eye.px_per_degree = target.size, self.px_per_degree
            self.gaze = self.player.look(time)
            if self._simulated:
                self._simulated.watch(self.gaze)
        own_time = None if self.source and self.source.realtime else time
        depth = (lambda: target.depth) if game.wants_depth else None  # as a function, it forces no read
        self.focus = self.hook.update(
            target.colour, target.ids, depth=depth, player=game.properties, time=own_time
        )
        if not (cover or game.over) and (self.eye or self.options.mouse_is_eyes):
            self.comparison.see(self.eye.point if self.eye else input.pointer, self.focus)
        phase = "paused" if cover and not game.over else game.phase
        if self.recording and phase != self._phase:
            self.recording.phase(phase)
        self._phase = phase
        return self.focus

    def restart(self) -> None:
        self.game.restart()
        self.comparison.clear()
        self.forget_gaze()

    def forget_gaze(self) -> None:
        """After a pause or a cut, so that no old dwell fires."""
        self.hook.reset()
        self.focus = gp.Focus(self.time)

    def __iter__(self) -> Iterator[gp.Focus]:
        for time, input in self.display.frames():
            yield self.step(time, input)
            if self.game.over or self.out_of_time:
                return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()


def open_tracker(options: Options) -> gp.Source | None:
    """The source of a person's gaze, if `options` name one."""
    if options.source is None or options.source in ("none", "simulated"):
        return None
    if options.source == "mouse":
        return with_errors(gp.MouseSource(), options.tracker, options.seed + _TYPICAL_ERRORS, options.data)
    return gp.open_source(options.source)
