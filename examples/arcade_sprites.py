"""Arcade: ids from sprite lists, by their alpha, and the sprite itself as the answer. Look at a meteor.

python examples/arcade_sprites.py [SOURCE]
"""

import random
import sys
from time import monotonic

import arcade

import gazeplug as gp  # hook
from gazeplug.hosts.arcade import ArcadeScreen, sprite_ids  # hook


class Game(arcade.Window):
    def __init__(self):
        super().__init__(800, 450, "gazeplug: Arcade")
        self.background_color = (14, 18, 36)
        self.meteors, self.looked_at = arcade.SpriteList(), None
        dice = random.Random(1)
        for n in range(8):
            meteor = arcade.Sprite(f":resources:images/space_shooter/meteorGrey_big{n % 4 + 1}.png")
            meteor.position = 110 + n % 4 * 190, 300 - n // 4 * 180 + dice.uniform(0, 60)
            self.meteors.append(meteor)
        self.source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
        self.hook = gp.GazeHook(self.source, screen=ArcadeScreen(self))  # hook

    def on_update(self, _):
        for n, meteor in enumerate(self.meteors):
            meteor.angle = (n - 3.5) * 8 * monotonic()
            meteor.color = arcade.color.ORANGE if meteor is self.looked_at else arcade.color.WHITE

    def on_draw(self):
        self.clear()
        self.meteors.draw()
        self.looked_at = self.hook.update(ids=sprite_ids(self.meteors)).target  # hook
        self.hook.draw_feedback()  # hook

    def on_key_press(self, symbol, _):
        if symbol == arcade.key.ESCAPE:
            arcade.exit()


game = Game()
game.run()
game.hook.close()  # hook
game.source.close()  # hook
