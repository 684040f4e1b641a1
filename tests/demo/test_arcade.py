import pytest

import gazeplug as gp
from benchmarks import arcade
from demo_game.engine import Input, Session
from demo_game.options import Options
from demo_game.ships import ARCADE
from demo_game.ships.arcade.battle import SHIELD, Battle

SMALL = (256, 144)


def run(battle, until, shoot=()):
    """Play on, hitting all that has one of the tags in `shoot`. Returns the news."""
    for _ in range(6000):
        if until():
            return battle.news
        battle.step(0.05)
        for craft in [craft for craft in battle.craft if craft.kind.tag in shoot]:
            battle.hit(craft)
    raise AssertionError("it never happened")


def test_shots_that_are_not_stopped_bring_the_shield_down():
    battle = Battle(0)
    news = run(battle, lambda: battle.shield <= 0)
    what = [each.what for each in news]
    assert battle.wave == 1 and what.count("breach") == SHIELD + what.count("repair")
    battle = Battle(0)
    run(battle, lambda: battle.time > 40, shoot=["shot"])
    assert battle.shield == SHIELD and battle.shots > 20


def test_later_waves_have_more_enemies_and_faster_shots():
    battle, enemies, flights = Battle(1), [], []
    for wave in (1, 2, 4, 7):
        run(battle, lambda wave=wave: battle.wave == wave, shoot=["enemy"])
        before = battle.enemies
        run(battle, lambda: battle.tagged("shot"))
        flights.append(battle.tagged("shot")[0].arrives)
        run(battle, lambda wave=wave: battle.wave > wave, shoot=["enemy", "shot"])
        enemies.append(battle.enemies - before)
    assert enemies == [8, 12, 16, 20] and flights == sorted(set(flights), reverse=True)


def test_an_ally_costs_shield_if_shot_and_repairs_it_if_spared():
    battle = Battle(2)
    run(battle, lambda: battle.allies, shoot=["ally", "shot"])
    assert (battle.shield, battle.combo) == (SHIELD - 1, 0)
    run(battle, lambda: battle.shield == SHIELD, shoot=["shot"])
    assert battle.news[-1].what == "repair" or battle.news[-2].what == "repair"


def test_quick_kills_multiply_the_score_and_a_wait_ends_the_combo():
    battle = Battle(3)
    run(battle, lambda: battle.enemies == 4, shoot=["enemy"])
    assert battle.score == 100 + 100 + 100 + 200
    began = battle.time
    run(battle, lambda: battle.multiplier == 1)
    assert battle.time - began == pytest.approx(2.5, abs=0.06)


def test_the_flagship_falls_only_to_its_cores_and_each_dwell_is_a_hit():
    with Session(
        ARCADE, Options(source="push", size=SMALL, intro=False), tracker=gp.PushSource(accuracy=0.3)
    ) as session:
        battle = session.game.battle
        run(battle, lambda: battle.wave == 3, shoot=["enemy"])
        run(battle, lambda: battle.tagged("armour") and battle.tagged("armour")[0].age > 2.5, shoot=["shot"])
        battle.news.clear()
        [hull], cores = battle.tagged("armour"), [craft for craft in battle.craft if craft.name == "core"]
        for craft in battle.craft:
            craft.reload = 99

        def stare(craft, frames):
            for _ in range(frames):
                time, place = session.time + 1 / 30, craft.place
                session.source.push(place.real * SMALL[0], place.imag * SMALL[1], time)
                session.step(time, Input())

        stare(hull, 40)
        assert session.focus.target is hull and [craft.hits for craft in (hull, *cores)] == [0] * 5
        stare(cores[0], 30)
        assert 2 <= cores[0].hits <= 3
        for core in cores:
            assert hull in battle.craft
            while core in battle.craft:
                battle.hit(core)
        stare(hull, 1)
        assert hull not in battle.craft


def test_a_still_gaze_loses_within_two_waves(long_steps):
    assert arcade.play(Options(size=SMALL, intro=False), still=(0.32, 0.42))["waves_cleared"] < 2


def test_through_a_webcam_fused_gets_twice_as_far_as_raw(long_steps):
    raw = arcade.play(Options(size=SMALL, seed=1, method="raw"))
    fused = arcade.play(Options(size=SMALL, seed=1, seconds=raw["seconds_in_training"] + raw["seconds"]))
    assert fused["waves_cleared"] >= max(2 * raw["waves_cleared"], 1)
