"""Pairs, a card game played by eye: rest your gaze on a card to turn it, or click. Tab shows the overlay.

python examples/pairs.py [SOURCE]

By default the pointer stands in for your eyes, with a webcam's simulated errors.
"""

import random
import sys

import pygame

import gazeplug as gp
from gazeplug.hosts.pygame import PygameScreen, pixels, sprite_ids

SUITS = ["crimson", "darkorange", "forestgreen", "royalblue", "darkviolet", "gray20"]


class Card(pygame.sprite.Sprite):
    def __init__(self, place, suit):
        super().__init__()
        self.gaze_id, self.suit, self.face_up = place + 1, suit, False
        self.rect = pygame.Rect(40 + place % 4 * 230, 30 + place // 4 * 200, 190, 160)
        self.back, self.face = self.side("steelblue4"), self.side("ivory")
        pygame.draw.rect(self.back, "steelblue3", (12, 12, 166, 136), 2, border_radius=8)
        pygame.draw.circle(self.back, "steelblue3", (95, 80), 8)  # something for the eye to rest on
        corners = [pygame.Vector2(0, -55).rotate(n * 360 / (suit + 3)) for n in range(suit + 3)]
        pygame.draw.polygon(self.face, SUITS[suit], [(95 + x, 80 + y) for x, y in corners])

    def side(self, colour):
        image = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        pygame.draw.rect(image, colour, image.get_rect(), border_radius=14)
        return image

    @property
    def image(self):
        return self.face if self.face_up else self.back


class Table:
    def __init__(self):
        suits = random.sample(2 * list(range(len(SUITS))), 2 * len(SUITS))
        self.cards = {place + 1: Card(place, suit) for place, suit in enumerate(suits)}
        self.open, self.turns = [], 0

    def turn(self, id):
        card = self.cards.get(id)
        if card is None or card.face_up:
            return
        if len(self.open) == 2:  # a wrong pair stays up until the next card, so there is time to look
            for wrong in self.open:
                wrong.face_up = False
            self.open = []
        card.face_up = True
        self.open.append(card)
        if len(self.open) == 2:
            self.turns += 1
            if self.open[0].suit == card.suit:
                self.open = []

    def caption(self):
        if all(card.face_up for card in self.cards.values()):
            return f"All pairs in {self.turns} turns. Space deals again."
        return f"Rest your gaze on a card to turn it. Turns: {self.turns}"


# Init
pygame.display.init()
pygame.font.init()
pygame.display.set_caption("gazeplug: pairs")
window = pygame.display.set_mode((960, 660))
font, clock = pygame.Font(None, 30), pygame.Clock()
table, overlay, playing = Table(), False, True
source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse:webcam")
hook = gp.GazeHook(source, screen=PygameScreen(), dwell=0.7, markers=True)
if gp.Calibration.needed(source):
    gp.calibrate(source, hook.screen)

while playing:
    # Draw the scene, and ask the hook about it
    window.fill((20, 62, 44))
    window.blits((card.image, card.rect) for card in table.cards.values())
    focus = hook.update(pixels(window), sprite_ids(window.size, table.cards.values()))

    # Update
    for event in focus.events:
        if event.kind == "dwell":
            table.turn(event.object)
    for event in pygame.event.get():
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            playing = False
        elif key == pygame.K_TAB:
            overlay = not overlay
        elif key == pygame.K_SPACE:
            table = Table()
            hook.reset()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for id, card in table.cards.items():
                if card.rect.collidepoint(event.pos):
                    table.turn(id)
                    hook.hint(id)

    # Draw the feedback, which the hook must not see
    if (card := table.cards.get(focus.object)) and not card.face_up:
        pygame.draw.rect(window, "gold", card.rect, 3, border_radius=14)
    hook.draw_feedback()
    text = font.render(source.status.message or table.caption(), True, "ivory")
    window.blit(text, text.get_rect(center=(480, 625)))
    if overlay:
        hook.draw_overlay()
    pygame.display.flip()
    clock.tick(60)

# Close
hook.close()
source.close()
pygame.quit()
