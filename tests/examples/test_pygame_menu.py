"""pygame-menu's own example, unchanged, played by a simulated player with a simulated webcam."""

import pygame
import pygame_menu
import pytest
from pygame_menu.examples import game_selector

import gazeplug as gp
from demo_game.players import Eye, Person, Sight, SimulatedTracker

DEGREE = 24  # the example's buttons are then 2° high
WANTED = ["Play", "Return to main menu", "About", "Return to menu"]


@pytest.mark.parametrize(("errors", "seed"), [("perfect", 0), *(("webcam", seed) for seed in range(4))])
def test_each_look_presses_the_button_that_was_meant_and_no_other(monkeypatch, errors, seed):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    game_selector.main(test=True)
    menu, shapes = game_selector.main_menu, gp.Shapes(game_selector.WINDOW_SIZE)
    tracker, eye = SimulatedTracker(errors, seed), Eye(Person.draw(seed), shapes.size, DEGREE, seed)
    pressed, since, place, focus = [], 0.0, (320, 140), gp.Focus(0)
    with gp.GazeHook(tracker.source, screen=gp.Screen(DEGREE), markers=True, dwell=0.8) as hook:
        for time in (frame / 30 for frame in range(1, 1200)):
            menu.draw(game_selector.surface)
            shapes.clear()
            for widget in menu.get_current().get_widgets():
                box = widget.get_rect(to_real_position=True)
                shapes.rect(widget if isinstance(widget, pygame_menu.widgets.Button) else None, *box)
                # After a press the eye stays for two seconds, on whatever has appeared there.
                if time > since + 2 and [widget.get_title()] == WANTED[len(pressed) :][:1]:
                    place = next((each.point for each in focus.markers if each.target is widget), box.center)
            tracker.watch(eye.look(time, [Sight(1, *place)], 1))
            focus = hook.update(ids=shapes, time=time)
            for event in focus.events:
                if event.kind == "dwell":
                    pressed, since = [*pressed, event.target.get_title()], time
                    assert pressed == WANTED[: len(pressed)]
                    event.target.apply()
            if time > since + 6:
                break
    pygame.display.quit()
    assert pressed == WANTED
