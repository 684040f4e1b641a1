"""pygame with plain surfaces: ids from sprites, true to their shapes. Look at a fish to light it.

python examples/pygame_sprites.py [SOURCE]
"""

import random
import sys
from time import monotonic

import pygame

import gazeplug as gp  # hook
from gazeplug.hosts.pygame import PygameScreen, pixels, sprite_ids  # hook


def fish_image(colour):
    image = pygame.Surface((72, 36), pygame.SRCALPHA)
    pygame.draw.polygon(image, colour, [(0, 2), (26, 18), (0, 34)])
    pygame.draw.ellipse(image, colour, (16, 2, 56, 32))
    pygame.draw.circle(image, "black", (60, 14), 3)
    return image


class Fish(pygame.sprite.Sprite):
    def __init__(self, number):
        super().__init__()
        dice = random.Random(number)
        self.number, self.start, self.speed = number, dice.uniform(0, 900), dice.uniform(15, 50)
        self.plain = fish_image(pygame.Color.from_hsva(dice.uniform(0, 360), 60, 85, 100))
        self.rect = self.plain.get_rect(y=13 * number)
        self.gaze_id = number  # ids

    def update(self, looked_at):
        self.rect.right = (self.start + self.speed * monotonic()) % 872
        self.image = LIT if self.number == looked_at else self.plain


# Init
pygame.display.init()
pygame.display.set_caption("gazeplug: pygame")
window = pygame.display.set_mode((800, 450))
clock = pygame.time.Clock()
LIT = fish_image("white")
shoal = pygame.sprite.Group(Fish(number) for number in range(1, 31))
looked_at = None

source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
hook = gp.GazeHook(source, screen=PygameScreen())  # hook

while not any(e.type == pygame.QUIT or getattr(e, "key", 0) == pygame.K_ESCAPE for e in pygame.event.get()):
    # Update
    shoal.update(looked_at)

    # Draw
    window.fill((14, 34, 56))
    shoal.draw(window)
    looked_at = hook.update(pixels(window), sprite_ids(window.size, shoal)).object  # hook
    hook.draw_feedback()  # hook
    pygame.display.flip()
    clock.tick(60)

# Close
hook.close()  # hook
source.close()  # hook
pygame.quit()
