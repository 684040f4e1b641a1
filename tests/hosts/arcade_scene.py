"""Sprites whose red is their id, drawn by Arcade. Prints how far the ids are from the picture, as JSON."""

import json

import arcade
import numpy as np
from PIL import Image

import gazeplug as gp
from gazeplug.hosts.arcade import sprite_ids

window, random = arcade.Window(300, 200, antialiasing=False), np.random.default_rng(0)
pixels = np.full((24, 40, 4), 255, np.uint8)
pixels[:14, 16:, 3] = 0  # an L, which no turn or flip leaves as it is
texture = arcade.Texture(Image.fromarray(pixels))
textures = [
    texture,
    texture.flip_left_right(),
    texture.rotate_90(),
    texture.rotate_270(),
    texture.transpose(),
]
scene, hud, hidden = arcade.Scene(), arcade.SpriteList(), arcade.SpriteList(visible=False)
for id in range(1, 41):
    sprite = arcade.Sprite(textures[id % 5], random.uniform(0.6, 2, 2).tolist(), angle=random.uniform(0, 360))
    sprite.position, sprite.color, sprite.gaze_id = random.uniform(-20, 300, 2).tolist(), (id, 0, 0), id
    sprite.visible, sprite.alpha = id % 9 > 0, 255 * (id % 11 > 0)
    sprite.scale_x *= -1 if id % 7 == 0 else 1
    if id > 32:
        (hud if id > 35 else hidden).append(sprite)
    else:
        scene.add_sprite(f"layer {id % 2}", sprite)
camera = arcade.Camera2D(arcade.LBWH(40, 10, 250, 150), position=(120, 140), zoom=0.8)
camera.angle = 20
window.clear()
with camera.activate():
    scene.draw(pixelated=True)
hud.draw(pixelated=True)
hidden.draw()
picture, objects = np.asarray(arcade.get_image())[..., 0], gp.Objects()
ids = sprite_ids(camera, scene, window.default_camera, hud, hidden).grid((300, 200), objects.id_of).cells
with camera.activate():  # the frame is then the camera's viewport
    part = sprite_ids(scene).grid((250, 150), objects.id_of).cells
assert (part == ids[40:190, 40:290])[ids[40:190, 40:290] < 36].mean() > 0.999

walls, coins = arcade.SpriteList(), arcade.SpriteList()
coins.append(coin := arcade.BasicSprite(texture, center_x=20, center_y=188))
walls.append(arcade.SpriteSolidColor(10, 50, 5, 190))
walls.gaze_id = 0
corner = sprite_ids(coins, walls).grid((300, 200), objects.id_of).cells[20, [5, 15]].tolist()
window.viewport = (50, 30, 200, 150)  # letterboxed
window.default_camera.use()
window.clear()
hud.draw(pixelated=True)
boxed = np.asarray(arcade.get_image(0, 0, 300, 200))[20:170, 50:250, 0]
assert boxed.any() and (sprite_ids(hud).grid((200, 150), objects.id_of).cells == boxed).mean() > 0.998
report = {"seen": len(np.unique(ids)), "wrong": (ids != picture).sum() / (picture > 0).sum()}
print(json.dumps(report | {"keys": corner == [0, objects.id_of(coin)]}))
