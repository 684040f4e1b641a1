import numpy as np
import pytest
from scipy import optimize, sparse, special

import gazeplug as gp
from benchmarks import importance as real
from gazeplug.study.evaluation.metrics import score
from gazeplug.study.learning.logit import Block, Logit
from gazeplug.study.learning.tally import Recipe, tally
from tests.importance.made import choices, entries, frame, learner, script

WALL = {"tags": "wall", "background": True}
FRAMES = [
    frame("enemy", "box", "box", WALL, pixelCoverage=[0.1, 0.02, 0.03, 0.8]),
    frame("enemy", "sky", pixelCoverage=[0.2, 0.5]),
]
# Two seconds on the enemy over both frames, one on a box, and one each on the wall and the sky.
PLAYED = choices(FRAMES, [[(0, 0, 1.5), (1, 0, 0.5)], [(0, 1, 1.0)], [(0, 3, 1.0)], [(1, 1, 1.0)]])
NO_SKY = script("if sky then Exclude", "enemy box wall")


def simulated(seed, appeal, fixations=600, among=4, participant="p"):
    """Frames of random tags, each with one fixation that picks by `appeal`."""
    chance, tags = np.random.default_rng(seed), list(appeal)
    drawn = [chance.choice(tags, among).tolist() for _ in range(40)]
    odds = np.array([[appeal[tag] for tag in each] for each in drawn], float)
    at = chance.integers(len(drawn), size=fixations)
    picks = (np.log(odds[at]) + chance.gumbel(size=(fixations, among))).argmax(1)
    moments = zip(at, picks, chance.uniform(0.1, 0.6, fixations), strict=True)
    return choices([frame(*each) for each in drawn], [[moment] for moment in moments], participant)


@pytest.mark.parametrize(
    ("visibility", "enemy", "box"),
    [("count", 3, 5), ("frames", 3, 2.5), ("area", 0.35, 0.125), ("share", 2.5 / 3 + 0.5, 5 / 3)],
)
def test_eq_4_to_7_with_each_count_of_visibility(visibility, enemy, box):
    table = entries(learner(PLAYED, rules=NO_SKY, model="table", visibility=visibility).map())
    found = {name: (it.fixations, it.fixated_s, it.visible_s, it.ratio) for name, it in table.items()}
    assert found == {
        "enemy": pytest.approx((1, 2, enemy, 2 / enemy)),
        "box": pytest.approx((1, 1, box, 1 / box)),
    }


def test_background_can_be_learned_by_area_as_in_fig_7():
    table = entries(learner(PLAYED, rules=NO_SKY, model="table", visibility="area", background=True).map())
    assert table["wall"].ratio == pytest.approx(1 / (3.5 * 0.8))


@pytest.mark.parametrize("model", ["table", "choice"])
def test_rare_and_unseen_combinations_borrow_from_their_parts(model):
    common = simulated(0, {"enemy": 6, "box": 1, "red box": 3, "": 1}, 3000)
    fluke = choices([frame("box tiny", "enemy")], [[(0, 0, 0.3)]])
    importance = learner(common, fluke, model=model).map()
    table = entries(importance)
    assert table["box & tiny"].importance < table["enemy"].importance  # though it won its only contest
    assert table["box & tiny"].high / table["box & tiny"].low > 3 * table["box"].high / table["box"].low
    red_enemy, enemy, stranger, box = importance.rate(frame("red enemy", "enemy", "unheard", "box"))
    assert red_enemy > 1.5 * enemy > 3 * stranger
    assert stranger == pytest.approx(box, rel=0.3)


def test_a_well_sampled_table_entry_is_eq_4():
    for entry in learner(simulated(0, {"enemy": 6, "box": 1}, 3000), model="table").map().entries:
        assert entry.low < entry.ratio == pytest.approx(entry.importance, rel=0.01)
        assert entry.participants == {"p": pytest.approx(entry.ratio)}


def test_the_choice_model_sees_through_context_and_the_table_does_not():
    """Coins beat rocks, but only ever appear beside the enemy, while rocks mostly have the screen alone."""
    frames = [frame("enemy", "coin"), frame("enemy", "rock"), frame("rock", "rock")]
    counts = {(0, 0): 160, (0, 1): 40, (1, 0): 190, (1, 1): 10, (2, 0): 400}
    played = choices(frames, [[(*pick, 0.3)] for pick, count in counts.items() for _ in range(count)])
    table, choice = (
        learner(played, model=model).map().rate(frame("coin", "rock")) for model in ("table", "choice")
    )
    assert table[0] < table[1]
    assert choice[0] / choice[1] == pytest.approx((40 / 160) / (10 / 190), rel=0.15)


def test_size_saliency_and_place_count_but_stay_out_of_the_tags_weights():
    chance, frames, fixations = np.random.default_rng(0), [], []
    for number in range(150):
        half, centre = chance.uniform(5, 25, 6) * [2, 2, 2, 1, 1, 1], chance.uniform(60, 540, (6, 2))
        boxes, saliency = np.hstack([centre - half[:, None], centre + half[:, None]]), chance.random(6)
        things = [
            {"tags": tag, "box": box} for tag, box in zip(["big"] * 3 + ["small"] * 3, boxes, strict=True)
        ]
        frames.append(frame(*things, saliency=saliency))
        utility = np.log(half**2) + 2 * saliency - 1.5 * frames[-1].columns["eccentricity"]
        fixations += [[(number, pick, 0.3)] for pick in (utility + chance.gumbel(size=(30, 6))).argmax(1)]
    importance = learner(choices(frames, fixations)).map()
    terms = importance.terms
    found = terms["size"] + terms["box"], terms["saliency"] + terms["saliency_squared"], terms["eccentricity"]
    assert found == pytest.approx((1, 2, -1.5), rel=0.15)
    assert [entry.importance for entry in importance.entries] == pytest.approx([1, 1], abs=0.1)


def test_the_intervals_hold_the_truth_about_as_often_as_they_claim():
    held = []
    for seed in range(40):
        table = entries(learner(simulated(seed, {"enemy": 4, "box": 1}, 300)).map())
        share = table["box"].visible_s / (table["box"].visible_s + table["enemy"].visible_s)
        held.append(table["enemy"].low < 4**share < table["enemy"].high < 1.6 * table["enemy"].low)
    assert np.mean(held) >= 0.85


def test_thinning_the_rivals_bounds_the_sample_and_keeps_the_estimate():
    played = simulated(0, {"enemy": 5, "box": 1}, 4000, among=40)
    assert len(tally(played, Recipe(rows=8000)).sample.won) < 13_000
    enemy, box = learner(played, rows=8000).map().rate(frame("enemy", "box"))
    assert enemy / box == pytest.approx(5, rel=0.15)


@pytest.mark.parametrize("model", ["table", "choice"])
def test_a_held_out_participant_leaves_no_trace(model):
    others = [simulated(seed, {"enemy": 4, "box": 1}, participant=f"p{seed}") for seed in range(2)]
    odd = simulated(9, {"enemy": 1, "box": 9, "gem": 30}, 2000, participant="odd")
    shown = frame("enemy", "box", "gem")
    alone = learner(*others, model=model).map().rate(shown)
    assert learner(*others, odd, model=model).without("odd").rate(shown) == pytest.approx(alone, rel=2e-3)


def test_without_rules_the_players_flags_count_and_its_numbers_do_not():
    frames = [frame("gun", "box", player={"armed": armed, "health": 1 + armed}) for armed in (0, 1)]
    calm = choices(frames[:1], [[(0, 0, 0.3)]] * 60 + [[(0, 1, 0.3)]] * 10)
    importance = learner(calm, choices(frames, [[(1, 1, 0.3)]] * 60 + [[(1, 0, 0.3)]] * 10)).map()
    assert set(entries(importance)) == {"gun", "box", "Player.armed & gun", "Player.armed & box"}
    assert [importance.rate(each).argmax() for each in frames] == [0, 1]


@pytest.mark.parametrize("model", ["table", "choice"])
def test_studies_with_next_to_nothing_in_them(model):
    for things in ([""], ["", ""], ["lone"]):
        importance = learner(choices([frame(*things)], [[(0, 0, 0.3)]]), model=model).map()
        assert importance.rate(frame("", "")).tolist() == [1, 1]
    with pytest.raises(gp.InputError, match="nothing to learn"):
        learner(choices([frame(WALL, "enemy")], [[(0, 0, 0.3)]]), model=model)


def test_a_tag_for_each_object_is_cut_to_the_commonest():
    frames = [frame(*(f"enemy number{n}" for n in range(at, at + 20)), "box") for at in range(0, 600, 20)]
    importance = learner(choices(frames, [[(at, 0, 0.3)] for at in range(30)])).map()
    assert importance.notes == ("A map holds 500 properties, so the 102 rarest were ignored.",)
    assert importance.rate(frame("box", "enemy number9999")).argmax() == 1


def test_the_fit_is_what_a_general_optimiser_finds():
    chance = np.random.default_rng(0)
    design, which, terms = (
        chance.integers(2, size=(6, 4)),
        chance.integers(6, size=150),
        chance.normal(size=(2, 150)),
    )
    won, precision = chance.random(150) * (chance.random(150) < 0.3), chance.uniform(0.1, 1, 6)

    def loss(parameters):
        utility = (design[which] @ parameters[:4] + parameters[4:] @ terms).reshape(30, 5)
        return -won @ special.log_softmax(utility, 1).ravel() + precision @ parameters**2 / 2

    logit, blocks = Logit(sparse.csr_array(design * 1.0)), [Block(np.arange(0, 151, 5), which, terms, won)]
    fitted = logit.fit(blocks, precision)
    assert fitted == pytest.approx(optimize.minimize(loss, np.zeros(6)).x, abs=1e-3)
    bend = optimize.approx_fprime(fitted, lambda at: optimize.approx_fprime(at, loss, 1e-4), 1e-4)
    assert logit.information(blocks, fitted) + np.diag(precision) == pytest.approx(bend, abs=0.01)


def test_on_real_scenes_the_default_reaches_its_nif(shared, ctx):
    test = real.scene_choices(shared("data"), "test")
    assert score(test, real.scenes_map(shared("data")).rate(test.features))[""].nif >= 0.72


def test_on_real_tasks_targets_matter_under_search_and_people_under_description(shared, ctx):
    importance = learner(*real.task_choices(shared("data"))).map()
    for task, first in (("search", "target"), ("describe", "person")):
        best, second, *_ = (entry for entry in importance.entries if f"Player.{task}" in entry.properties)
        assert best.properties == (f"Player.{task}", first)
        assert best.low > second.high


@pytest.mark.parametrize("model", ["choice", "table"])
def test_a_kind_that_drew_no_fixation_is_not_above_average(model):
    """Rocks are many and seldom chosen, so the average kind lies far above the average object."""
    usual, brief = frame("enemy", "ally", *["rock"] * 20), frame("enemy", "spark", *["rock"] * 20)
    looks = [[(0, place, 0.3)] for place in (0, 1) * 20 + (2,)] + [[(1, 0, 0.3)]]
    learned = learner(choices([usual, brief], looks), model=model).map()
    found = entries(learned)
    average = 1 if model == "choice" else 1 / 22
    assert found["spark"].never_fixated and found["spark"].importance <= average * 1.0001
    assert found["ally"].importance > 3 * average and not found["rock"].never_fixated


@pytest.mark.parametrize("model", ["choice", "table"])
def test_intervals_allow_for_participants_who_differ(model):
    """On average over people, a and b are alike. Each person prefers one of them."""
    covered = []
    for study in range(30):
        tastes = np.exp(np.random.default_rng(study).normal(0, 0.5, 6))
        people = [
            simulated(10 * study + at, {"a": taste, "b": 1 / taste}, 300, participant=f"p{at}")
            for at, taste in enumerate(tastes)
        ]
        entry = entries(learner(*people, model=model).map())["a"]
        covered.append(entry.low < (1 if model == "choice" else 1 / 4) < entry.high)
    assert np.mean(covered) >= 0.85
