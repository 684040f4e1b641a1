"""A menu and a keyboard for the eyes alone: progress rings, repeat, and a pause when the player looks away.

python examples/gaze_keyboard.py [SOURCE]

By default the pointer stands in for your eyes, with a lab tracker's simulated errors. The hook gets shapes
and no frame, so nothing here needs OpenGL.
"""

import math
import sys
from dataclasses import dataclass

import pygame

import gazeplug as gp
from gazeplug.hosts.pygame import PygameScreen

SIZE = (1280, 720)
TEXT_BOX = pygame.Rect(20, 16, 1240, 104)
PAUSE_AFTER = 0.4  # seconds of looking away
BACKGROUND, KEY, LIT, INK, RING = "#141922", "#2a3344", "#3c4a66", "#eef2f8", "#5adc8c"


@dataclass(eq=False)
class Button:
    label: str
    rect: pygame.Rect
    dwell: float = 0.7
    repeat: float | None = None


def row(labels, y, **timing):
    left = (SIZE[0] - 126 * len(labels)) // 2
    return [
        Button(label, pygame.Rect(left + 126 * n + 7, y, 112, 126), **timing)
        for n, label in enumerate(labels)
    ]


def pages():
    # A letter repeats slowly, so that there is time to look away after it. What loses work dwells longest.
    letters = [
        key for n, labels in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM,."])
        for key in row(labels, 144 + 144 * n, repeat=0.9)
    ]  # fmt: skip
    return {
        "menu": [
            Button(label, pygame.Rect(130 + 360 * n, 300, 300, 220), dwell)
            for n, (label, dwell) in enumerate([("Write", 0.7), ("Clear", 1.5), ("Quit", 1.5)])
        ],
        "keyboard": [
            *letters,
            Button("Menu", pygame.Rect(17, 576, 238, 126), dwell=1.0),
            Button("Space", pygame.Rect(395, 576, 490, 126)),
            Button("Delete", pygame.Rect(1025, 576, 238, 126), repeat=0.4),
        ],
        "paused": [Button("Resume", pygame.Rect(490, 300, 300, 220))],
    }


class App:
    def __init__(self, hook):
        self.hook, self.shapes, self.pages = hook, gp.Shapes(SIZE), pages()
        self.text, self.running, self.last_looking = "", True, 0.0
        self.fonts = {size: pygame.Font(None, size) for size in (32, 64)}
        for buttons in self.pages.values():
            for button in buttons:
                hook.objects.add(hook.objects.id_of(button), dwell=button.dwell, repeat=button.repeat)
        hook.objects.add(hook.objects.id_of("text"), dwell=math.inf)  # somewhere safe to rest the eyes
        self.show("menu")

    def show(self, page):
        self.page = page
        self.shapes.clear()
        self.shapes.rect("text", *TEXT_BOX)
        for button in self.pages[page]:
            self.shapes.rect(button, *button.rect)
        self.hook.reset()  # a cut: what was on the page before can no longer be pressed

    def update(self, time=None):
        focus = self.hook.update(ids=self.shapes, time=time)
        if focus.presence == "looking":
            self.last_looking = focus.time
        elif self.page == "keyboard" and focus.time - self.last_looking > PAUSE_AFTER:
            self.show("paused")
        for event in focus.events:
            if event.kind == "dwell":
                self.press(event.target.label)
        return focus

    def press(self, label):
        if page := {"Write": "keyboard", "Resume": "keyboard", "Menu": "menu"}.get(label):
            self.show(page)
        elif label == "Quit":
            self.running = False
        elif label == "Clear":
            self.text = ""
        elif label == "Delete":
            self.text = self.text[:-1]
        else:
            self.text += " " if label == "Space" else label

    def draw(self, window, focus):
        window.fill(BACKGROUND)
        pygame.draw.rect(window, INK, TEXT_BOX, border_radius=14)
        line = self.fonts[64].render(self.text[-32:] + "_", True, BACKGROUND)
        window.blit(line, line.get_rect(midleft=(48, TEXT_BOX.centery + 2)))
        if self.page != "keyboard":
            hint = "Paused while you looked away" if self.page == "paused" else "Rest your gaze on a button"
            self.write(window, self.hook.source.status.message or hint, 32, (640, 230))
        for button in self.pages[self.page]:
            lit = button is focus.target
            pygame.draw.rect(window, LIT if lit else KEY, button.rect, border_radius=14)
            self.write(window, button.label, 64 if len(button.label) == 1 else 32, button.rect.center)
            if lit:  # round the label, so that it holds the eye in the middle of the button
                ring = pygame.Rect(button.rect.center, (0, 0)).inflate(2 * [min(button.rect.size) * 0.9])
                pygame.draw.arc(window, RING, ring, math.pi / 2 - math.tau * focus.progress, math.pi / 2, 6)
        for marker in focus.markers:  # in the game's own style; hook.draw_feedback() has a plain one
            pygame.draw.rect(window, marker.colour, marker.box, 3, border_radius=14)
            pygame.draw.line(window, marker.colour, marker.line_start or marker.point, marker.point, 3)
            pygame.draw.circle(window, BACKGROUND, marker.point, 14)
            pygame.draw.circle(window, marker.colour, marker.point, 11)

    def write(self, window, text, size, centre):
        line = self.fonts[size].render(text, True, INK)
        window.blit(line, line.get_rect(center=centre))


def open_window():
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("gazeplug: keyboard")
    return pygame.display.set_mode(SIZE)


def closed():
    return any(e.type == pygame.QUIT or getattr(e, "key", 0) == pygame.K_ESCAPE for e in pygame.event.get())


if __name__ == "__main__":
    window, screen, clock = open_window(), PygameScreen(), pygame.Clock()
    with gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse:lab") as source:
        if gp.Calibration.needed(source):
            gp.calibrate(source, screen)
        with gp.GazeHook(source, screen=screen, markers=True) as hook:
            app = App(hook)
            while app.running and not closed():
                app.draw(window, app.update())
                pygame.display.flip()
                clock.tick(60)
    pygame.quit()
