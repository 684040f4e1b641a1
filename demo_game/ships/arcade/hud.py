"""The shield, the turret and the score. All is drawn after the hook has looked."""

from demo_game.engine import Canvas
from demo_game.engine.canvas import WHITE, Colour
from demo_game.engine.input import Point
from demo_game.engine.panels import ACCENT, DIM, GREEN, NIGHT, RED, WARNING
from demo_game.ships.arcade.battle import BREAK, COMBO_SECONDS, SHIELD, Battle, News
from demo_game.ships.arcade.craft import Craft, shield_at

_BEAM_SECONDS, _LABEL_SECONDS = 0.16, 1.0
_TURRET = 0.5 + 0.925j
_BLUE = (0.35, 0.65, 1.0)


class Hud:
    def __init__(self, canvas: Canvas, battle: Battle) -> None:
        self._canvas, self._battle = canvas, battle
        self._time, self._aim = 0.0, 0.5 + 0j
        self._beams: list[tuple[float, complex]] = []
        self._labels: list[tuple[float, complex, str, Colour]] = []

    def update(self, dt: float) -> None:
        self._time += dt
        self._beams = [beam for beam in self._beams if self._time < beam[0] + _BEAM_SECONDS]
        self._labels = [label for label in self._labels if self._time < label[0] + _LABEL_SECONDS]

    def show(self, news: News) -> None:
        match news:
            case ("hit", Craft(place=place), _):
                self._beams.append((self._time, place))
            case ("destroyed", Craft(place=place), points):
                self._labels.append((self._time, place, f"+{points}", WHITE))
            case ("ally lost", Craft(place=place), _):
                self._labels.append((self._time, place, "ALLY LOST", RED))
            case ("repair", _, _):
                self._labels.append((self._time, 0.5 + 0.85j, "SHIELD REPAIRED", GREEN))

    def draw(self, aimed: Craft | None, progress: float, method: str) -> None:
        canvas, battle = self._canvas, self._battle
        self._draw_shield()
        for craft in battle.craft:
            if craft.hits:
                (x, y), left = self._point(craft.place), craft.kind.health - craft.hits
                for pip in range(left):
                    canvas.rect(x + 14 * pip - 7 * left, y - self.radius(craft) - 12, 11, 5, WARNING, 2)
        if aimed:
            self._draw_lock(aimed, progress)
        self._draw_turret()
        for born, place, text, colour in self._labels:
            (x, y), age = self._point(place), (self._time - born) / _LABEL_SECONDS
            canvas.text(x, y - 40 - 30 * age, text, 22, (*colour, 1 - age**2), "centre")
        self._draw_bar(method)
        if battle.wave and battle.wave_time < BREAK and battle.shield:
            title, colour = ("FLAGSHIP", RED) if battle.boss_wave else (f"WAVE {battle.wave}", ACCENT)
            fade = min(3 * battle.wave_time, 2 * (BREAK - battle.wave_time), 1)
            canvas.rect(0, 270, canvas.width, 120, (*NIGHT, 0.6 * fade))
            canvas.text(canvas.width / 2, 330, title, 72, (*colour, fade), "centre")

    def _draw_lock(self, craft: Craft, progress: float) -> None:
        canvas, (x, y), radius = self._canvas, self._point(craft.place), self.radius(craft)
        if craft.kind.tag == "armour":
            return
        ally = craft.kind.tag == "ally"
        colour = _BLUE if ally else WARNING
        canvas.ring(x, y, radius - 1.5, 1.5, (*colour, 0.6))
        canvas.ring(x, y, radius, 4.5, colour, progress)
        if ally:
            canvas.text(x, y - radius - 12, "ALLY: LOOK AWAY", 16, colour, "centre")
        else:
            self._aim = craft.place

    def _draw_shield(self) -> None:
        canvas, battle = self._canvas, self._battle
        hurt = max(1 - (self._time - battle.hurt_at) / 0.5, 0)
        colour, strength = RED if hurt or battle.shield < 2 else ACCENT, battle.shield / SHIELD
        (x, top), (_, rim) = self._point(shield_at(0.5)), self._point(shield_at(0))
        radius = x**2 / (rim - top) / 2  # the circle that fits the arc
        canvas.ring(x, top + radius, radius, radius, (*NIGHT, 0.6))
        for width, alpha in ((36, 0.08), (14, 0.15), (3, 1)) if battle.shield > 0 else ():
            canvas.ring(x, top + radius, radius, width * (0.4 + 0.6 * strength + hurt), (*colour, alpha))
        for side in (0, canvas.width - 30) if hurt else ():
            canvas.rect(side, 0, 30, canvas.height, (*RED, 0.4 * hurt))

    def _draw_turret(self) -> None:
        canvas, base = self._canvas, complex(*self._point(_TURRET))
        way = complex(*self._point(self._aim)) - base
        tip = base + 36 * way / (abs(way) or 1)
        for born, place in self._beams:
            fade = 1 - (self._time - born) / _BEAM_SECONDS
            for width, colour in ((14, (*ACCENT, 0.3 * fade)), (6, (*ACCENT, fade)), (2.5, (*WHITE, fade))):
                canvas.line((tip.real, tip.imag), self._point(place), width, colour)
        canvas.line((base.real, base.imag), (tip.real, tip.imag), 9, DIM)
        canvas.ring(base.real, base.imag, 20, 20, (0.12, 0.17, 0.28))
        canvas.ring(base.real, base.imag, 20, 2.5, DIM)
        canvas.ring(base.real, base.imag, 7, 7, WHITE if self._beams else ACCENT)

    def _draw_bar(self, method: str) -> None:
        canvas, battle, middle = self._canvas, self._battle, self._canvas.width / 2
        canvas.rect(0, 0, canvas.width, 56, (*NIGHT, 0.6))
        canvas.text(24, 17, f"WAVE {battle.wave}" if battle.wave else "TRAINING", 15, DIM)
        if battle.wave:
            canvas.rect(24, 34, 145, 9, (*RED, 0.18), 3)
            canvas.rect(24, 34, 145 * (1 - battle.cleared), 9, RED, 3)
        canvas.text(canvas.width - 24, 17, "SHIELD", 15, DIM, "right")
        for pip in range(SHIELD):
            colour = (*(ACCENT if battle.shield > 1 else RED), 1 if pip < battle.shield else 0.15)
            canvas.rect(canvas.width - 19 - 30 * (SHIELD - pip), 32, 25, 13, colour, 3)
        width = canvas.text(middle, 28, f"{battle.score:,}", 34, WHITE, "centre")
        if battle.multiplier > 1:
            x, left = middle + width / 2 + 40, (battle.combo_ends - battle.time) / COMBO_SECONDS
            canvas.ring(x, 28, 22, 3, WARNING, left)
            canvas.text(x, 28, f"x{battle.multiplier}", 21, WARNING, "centre")
        fused = method == "fused"
        hint = "Tab  try the tracker alone" if fused else "Tab  bring gazeplug back"
        canvas.text(16, 708, hint, 14, DIM if fused else WARNING)

    def _point(self, place: complex) -> Point:
        return place.real * self._canvas.width, place.imag * self._canvas.height

    def radius(self, craft: Craft) -> float:
        """Of its ring and its hit box."""
        return (0.45 * craft.kind.length + 0.025) * self._canvas.height
