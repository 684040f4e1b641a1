"""What the arcade mode tells the player. It fits their source of gaze, and the hook's present method."""

from demo_game.engine import Canvas, Stage
from demo_game.engine.canvas import WHITE, Box, Colour
from demo_game.engine.input import Point
from demo_game.engine.panels import ACCENT, DIM, GREEN, NIGHT, WARNING, notice, paragraph
from demo_game.ships.arcade.battle import BREAK, Battle
from demo_game.ships.arcade.training import DESTROY, FOLLOW, LESSONS, Training

_WAVES = {
    1: "Now they shoot back. {Look} a pink shot to stop it",
    2: "The orange darts are small and quick",
    3: "Its armour cannot be harmed. {Look} the four glowing cores",
    4: "Gunships take three hits: stay on them",
}
_TOP, _HEIGHT = 488, 124
_LESSON_WIDTH, _SKIP_WIDTH = 760, 170


def draw_wave(stage: Stage, battle: Battle) -> None:
    if battle.wave in _WAVES and battle.wave_time < BREAK + 4:
        notice(stage.canvas, 570, _WAVES[battle.wave].format(Look=stage.options.look_at), WHITE)


def mark_panels(stage: Stage) -> None:
    """Ids only. The text is an object too, so that reading it presses nothing."""
    for name, box in (("lesson", _lesson_box(stage.canvas)), ("skip", _skip_box(stage.canvas))):
        stage.canvas.rect(*box, (0, 0, 0, 0), id=stage.hook.objects.id_of(name))


def draw_lesson(stage: Stage, training: Training, has_markers: bool) -> None:
    canvas = stage.canvas
    x, top, width, height = _lesson_box(canvas)
    middle = x + width / 2
    canvas.rect(x, top, width, height, (*NIGHT, 0.85), 12)
    if training.passed:
        canvas.text(middle, top + height / 2, "Well done", 40, GREEN, "centre")
    else:
        title, colour = _title(stage, training, has_markers)
        canvas.text(middle, top + 28, title, 28, colour, "centre")
        paragraph(canvas, middle, top + 68, width - 30, _instruction(stage, training), 20, WHITE)
    x, top, width, height = _skip_box(canvas)
    canvas.rect(x, top, width, height, (0.05, 0.08, 0.15, 0.9), 12)
    canvas.text(x + width / 2, top + 50, "Skip", 27, WHITE, "centre")
    canvas.text(x + width / 2, top + 80, "Enter", 16, DIM, "centre")


def is_on_skip(canvas: Canvas, pixel: Point) -> bool:
    x, y = canvas.from_frame(pixel)
    left, top, width, height = _skip_box(canvas)
    return 0 <= x - left < width and 0 <= y - top < height


def _lesson_box(canvas: Canvas) -> Box:
    width = min(_LESSON_WIDTH, canvas.width - 2 * _SKIP_WIDTH - 60)
    return (canvas.width - width) / 2, _TOP, width, _HEIGHT


def _skip_box(canvas: Canvas) -> Box:
    return canvas.width - _SKIP_WIDTH - 20, _TOP, _SKIP_WIDTH, _HEIGHT


def _title(stage: Stage, training: Training, has_markers: bool) -> tuple[str, Colour]:
    lesson = training.lesson
    if training.slipped:
        return "That was an ally. Once more", WARNING
    if lesson is FOLLOW and training.is_late and not has_markers and stage.hook.method == "fused":
        return "No dots? Leave the ships, and come back", WARNING  # the hook asks only thrice in one look
    return f"{LESSONS.index(lesson) + 1} of {len(LESSONS)}:  {lesson.title}", ACCENT


def _instruction(stage: Stage, training: Training) -> str:
    look, method = stage.options.look_at, stage.hook.method
    if training.lesson is DESTROY:
        mark = "The green dot is gazeplug's correction."
        if method == "raw":
            return f"{look} each red ship. The tracker aims alone, errors and all. Tab brings gazeplug back."
        return f"{look} each red ship, and stay on it. The violet cross is what the tracker reports. {mark}"
    if training.lesson is FOLLOW:
        if method != "fused":
            return f"These are too close together for {method}, which cannot ask. Tab switches to fused."
        follow = stage.options.follow_dot("that leaves it")
        return f"{look} the middle ship. It is so close to the others that gazeplug may ask. {follow}"
    return "Let the blue ship pass, and it repairs your shield. A long look would destroy it."
