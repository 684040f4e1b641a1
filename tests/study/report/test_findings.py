"""What a researcher reads off the page: names, counts that add up, and no finding without evidence."""

import base64
import html
import json
import re

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.core.focus import Focus
from gazeplug.core.samples import Sample
from gazeplug.recording.recorder import Recorder
from tests.recording.synthetic import TRACKER, Playtest, record, view

BOXES = {"#buy": (100, 100, 200, 200), "#help": (500, 100, 600, 200), "#logo": (300, 400, 400, 500)}
NAMES = {"#buy": "Buy now", "#help": "<b>Help</b>"}


def visit(path, order, *, reload_at=None, things=None):
    """Someone looks at #buy for 3 s and at #help for 1 s, on a page whose objects get ids in `order`."""
    objects, things = gp.Objects(), things or {key: key for key in BOXES}
    with Recorder(path, participant=path.stem, tracker=TRACKER) as recorder:
        for frame in range(41):
            time = frame / 10
            for key in order if time in (0, reload_at) else ():
                if time:
                    objects.remove(things[key])
                objects.add(things[key])
                if things[key] in NAMES:
                    recorder.name(objects.id_of(key), NAMES[key])
            shown = view(time, {objects.id_of(things[key]): box for key, box in BOXES.items()}, objects)
            stamps = time - np.arange(5, -1, -1) / 60 if frame else [0]
            samples = [Sample(t, 550 if 2 <= t < 3 else 150, 150) for t in stamps]
            recorder.add(Focus(time), shown.layout, samples, [shown])
    return path


@pytest.fixture
def report(cli, tmp_path):
    """Gives the figures, and the words of the page."""

    def run(*arguments):
        result = cli("report", *arguments, "-o", tmp_path / "r.html", "--json")
        page = (tmp_path / "r.html").read_text("utf-8")
        words = re.sub("<[^>]*>", " ", page.partition("<body>")[2])
        return json.loads(result.out), " ".join(html.unescape(words).split())

    return run


def test_objects_are_added_up_by_key_and_shown_by_name(report, tmp_path):
    paths = visit(tmp_path / "a.gaze", BOXES), visit(tmp_path / "b.gaze", [*BOXES][::-1], reload_at=2.5)
    tables = gp.tables(paths)
    assert tables["objects"].filter(key="#buy")["object"].n_unique() == 3
    assert tables["fixations"]["name"].to_list() == ["Buy now", "<b>Help</b>", "Buy now"] * 2
    assert all({"key", "name"} < set(tables[name].columns) for name in ("shares", "visits", "events"))

    figures, words = report(*paths)
    rows = [(it["name"], it["key"], it["noticed"], it["shown"]) for it in figures["objects"]]
    assert rows == [("Buy now", "#buy", 2, 2), ("<b>Help</b>", "#help", 2, 2), ("#logo", "#logo", 0, 2)]
    assert [it["looked_s"] for it in figures["objects"]] == pytest.approx([6, 2, 0], abs=0.2)
    assert re.search(r"Looked at longest: Buy now \([56]\.\d s\), <b>Help</b>", words)


def test_named_objects_with_no_tags_are_compared_between_conditions(report, tmp_path):
    paths = [visit(tmp_path / f"{name}.gaze", BOXES) for name in "ab"]
    (tmp_path / "people.csv").write_text("participant,group\na,old\nb,new")
    figures, _ = report(*paths, "--participants", tmp_path / "people.csv", "--by", "group")
    shares = {
        it["of"]: it["mean"] for it in figures["conditions"]["means"] if it["measure"] == "looked_share"
    }
    assert (shares["Buy now (#buy)"], shares["#logo"]) == pytest.approx((0.75, 0), abs=0.03)


def test_things_with_no_key_are_not_taken_for_those_of_another_recording(report, tmp_path):
    class Button:
        pass

    orders = {"a": BOXES, "b": [*BOXES][::-1]}
    paths = [
        visit(tmp_path / f"{name}.gaze", order, things={key: Button() for key in BOXES})
        for name, order in orders.items()
    ]
    figures, _ = report(*paths)
    assert sorted((it["file"], it["shown"]) for it in figures["objects"]) == [
        (str(path), 1) for path in paths for _ in BOXES
    ]


def test_a_game_s_own_ids_are_added_up(report, tmp_path):
    paths = [
        visit(tmp_path / f"{name}.gaze", BOXES, things=dict(zip(BOXES, (7, 8, 9), strict=True)))
        for name in "ab"
    ]
    figures, _ = report(*paths)
    assert [(it["object"], it["shown"]) for it in figures["objects"]] == [(7, 2), (8, 2), (9, 2)]


@pytest.fixture
def shooting(tmp_path):
    """Each second the eye goes to an enemy, which then explodes under it. It ends on blank ground."""
    objects = gp.Objects()
    for id in range(1, 40):
        objects.add(id, ["enemy" if id < 10 else "explosion" if id < 20 else "planet"])
    planets = {20 + at: (20 + 70 * at, 500, 60 + 70 * at, 540) for at in range(10)}

    def scene(t):
        nth, exploded = int(t + 1e-6), (t + 1e-6) % 1 > 0.8
        target = {nth + (11 if exploded else 1): (60 + 100 * nth, 100, 100 + 100 * nth, 140)}
        return view(t, planets | (target if nth < 6 else {}), objects)

    def gaze(t):
        nth = int(t - 0.25)
        return (80 + 100 * nth, 120) if nth < 6 and t % 1 >= 0.25 else (400, 330)

    return record(tmp_path / "a.gaze", 7, scene, gaze)


def test_the_counts_of_fixations_are_reconciled(report, shooting):
    figures, words = report(shooting)
    assert figures["fixations"] == {"all": 13, "on_nothing": 7, "shared": 6, "by_object": 12}
    assert sum(it["fixations"] for it in figures["recordings"]) == 13
    assert sum(it["fixations"] for it in figures["tags"]) == 12
    for sentence in (
        "13 fixations, and the counts below add up to 12",
        "eye in 7 fixations",
        "rests on 6 fix",
    ):
        assert sentence in words


@pytest.mark.parametrize("model", ["choice", "table"])
def test_what_drew_no_fixation_has_no_importance(report, cli, shooting, tmp_path, model):
    figures, words = report(shooting, "--model", model)
    found = {it["label"]: it["importance"] for it in figures["importance"]}
    assert found["enemy"] > 0 and found["planet"] is None and found.get("explosion") is None
    assert re.search("never went to these[^.]*planet", words)
    assert re.search(r"planet +- +up to", cli("learn", shooting, "-o", tmp_path / "m.json").out)


def test_one_of_a_thing_is_singular(report, tmp_path):
    objects = gp.Objects()
    objects.add(1, ["door"])
    path = record(
        tmp_path / "a.gaze", 1, lambda t: view(t, {1: BOXES["#buy"]}, objects), lambda t: (150, 150)
    )
    _, words = report(path)
    assert "By tags: 1 row " in words and "1 participant " in words
    assert not re.search(r"\b1 (row|participant|recording|fixation)s", words)


def test_every_chart_has_a_form_whose_text_can_be_read_on_a_phone(report, tmp_path):
    for at in range(2):
        Playtest(at).record(tmp_path / f"{at}.gaze", 4, participant=f"p{at}", phases={0: "one", 2: "two"})
    report(tmp_path, "--by", "phase")
    page = (tmp_path / "r.html").read_text("utf-8")
    on_a_phone = re.sub(r"(<source[^>]*>)<img[^>]*>", r"\1", page)
    charts = [base64.b64decode(it).decode() for it in re.findall(r'svg\+xml;base64,([^"]*)', on_a_phone)]
    assert len(charts) == 3 + 2
    for svg in charts:
        width = float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
        smallest = min(map(float, re.findall(r"font(?:-size)?: ([\d.]+)px", svg)))
        assert smallest * 360 / width >= 11
