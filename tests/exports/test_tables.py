import gzip
import re

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.exports.table import rows as table
from gazeplug.exports.table import text
from tests.exports.samples import ALL, PLAIN, assert_is_the_sample

SEMICOLONS = PLAIN.replace(",", ";")
SAVED_OTHERWISE = {
    "tabs": PLAIN.replace(",", "\t"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "byte-order mark": "\ufeff" + PLAIN,
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "quotes and CRLF": re.sub(r"[^,\n]+", r'"\g<0>"', PLAIN).replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "titles": "sep=;\nGaze, by time; x\n\n# lab 2\n" + SEMICOLONS,
    "capitals and units": PLAIN.replace("time,x,y", " Time (s) ,Gaze_X,GAZE Y"),
    "a row of units": PLAIN.replace("y\n", "y\ns,,\n"),
    "empty rows": PLAIN.replace("\n5", "\n\n  \n,,\n5") + ",,\n\n",
    "quotes and spaces": re.sub(r"[^,\n]+", r' "\g<0>" ', PLAIN),
    "a totals row": "n," + PLAIN.replace("\n5", "\n1,5") + "Total,20.06,1.5,1.75",
    "a row of means": "n," + PLAIN.replace("\n5", "\nMean streets,5") + '"Mean:",5.015,0.5,0.6\n',
    "a code fence": f"```csv\n{PLAIN}```\n",
    "a line break in a cell": "note," + PLAIN.replace("\n5", '\n"a,\n""b""",5'),
    "words for nothing": PLAIN.replace("5.02,,", "5.02,N/A,#DIV/0!"),
    "one axis lost": PLAIN.replace("5.02,,", "5.02,0.3,inf"),
    "exponents and typography": PLAIN.replace("0.75", "7.5E-1").replace("0.25,", "０.２５,"),
    "a little out of order": "time,x,y\n5.01,0.5,0.25\n5.00,0.25,0.5\n5.02,,\n5.03,0.75,1.0",
    "the player's position too": re.sub(r"(?m)^5.0\d", r"\g<0>,9,9", PLAIN).replace("y\n", "y,gazeX,gazeY\n"),
    "one name typed in three ways": "subject,"
    + PLAIN.replace("\n5", "\nZoë,5", 1).replace("\n5", "\nZOE\u0308 ,5", 1).replace("\n5", "\n,5"),
    "a flag": "t,x,y,valid\n0,.25,.5,1\n10,.5,.25,TRUE\n20,.1,.1,False\n30,.75,1,1",
    "two eyes": "t_us,left_x,left_y,right_x,right_y\n0,.2,.4,.3,.6\n1e4,.9,,.5,.25\n2e4,,,,\n3e4,.75,1,,",
}


def rows(header, step, position="0.5,0.5", count=200, start=0):
    return header + "".join(f"\n{start + row * step},{position}" for row in range(count))


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_table_as_people_save_it(read, how):
    assert_is_the_sample(read(SAVED_OTHERWISE[how]))


def test_a_quoted_empty_cell_is_empty(read):
    assert_is_the_sample(read(re.sub(r"(?m)(^|(?<=\t))[^\t\n]*(?=[\t\n])", r'"\g<0>"', ALL["Tobii Studio"])))


@pytest.mark.parametrize(
    "content", [*ALL.values(), *map(SAVED_OTHERWISE.get, ("a line break in a cell", "CR", "CRLF"))]
)
@pytest.mark.parametrize("size", [7, 40])
def test_where_blocks_end_makes_no_difference(read, monkeypatch, content, size):
    monkeypatch.setattr(text, "BLOCK", size)
    assert_is_the_sample(read(content))


@pytest.mark.parametrize(
    ("header", "step", "period"),
    [
        ("time", 0.001, 0.001),
        ("time", 16, 0.016),
        ("timestamp", 0.5, 0.0005),
        ("timestamp", 8333, 0.008333),
        ("timestamp", 5_000_000, 0.005),
        ("timeMs", 1, 0.001),
        ("Time [s]", 2, 2),
    ],
)
def test_the_unit_of_time_comes_from_its_name_or_the_only_believable_rate(read, header, step, period):
    assert read(rows(f"{header},x,y", step, count=300)).time[1] == pytest.approx(period)


def test_steps_of_one_may_be_frames_so_the_unit_is_asked_for(read):
    with pytest.raises(gp.FileError, match="--time-unit"):
        read(rows("time,x,y", 1))
    assert read(rows("time,x,y", 1), time_unit="ms").time[1] == 0.001


def test_unix_time_gives_a_start(read):
    assert read(rows("time,x,y", 10, start=1_700_000_000_000)).starts[0].timestamp() == 1.7e9
    assert read(PLAIN).starts == ()


def test_pixels_need_the_screen(read, cli, tmp_path):
    with pytest.raises(gp.FileError, match="--screen"):
        read(rows("time,x,y", 0.01, "480,270"))
    result = cli("convert", tmp_path / "gaze.csv", "--screen", "1920x1080", "--origin", "bottom-left")
    assert result.out.splitlines()[1] == "0.000000,0.250000,0.750000"
    assert "1920x1080" in cli("convert", tmp_path / "gaze.csv", "--screen", "big").err
    assert_is_the_sample(read(PLAIN, screen=(1920, 1080)))
    assert read(PLAIN, screen=(10, 10), units="pixels").x[0] == 0.025


def test_gaze_parked_in_the_corner_is_lost(read):
    gaze = read("time,x,y\n0,0,0\n.01,.5,.5\n.02,0,0\n.03,0,0\n.04,-1,-1\n.05,0,.5")
    assert np.isnan(gaze.x).tolist() == [False, False, True, True, True, False]


def test_columns_are_picked_by_name_or_number(read):
    odd = PLAIN.replace("time,x,y", "Zeit,Blick 1,Blick 2")
    with pytest.raises(gp.FileError, match=r"Zeit, Blick 1, Blick 2.*--columns"):
        read(odd)
    assert_is_the_sample(read(odd, columns=("zeit", "blick 1", "Blick 2")))
    assert_is_the_sample(read(odd, columns="1,2,3"))
    assert_is_the_sample(read(PLAIN.split("\n", 1)[1], columns=(1, 2, 3)))


def test_thousands_marks_are_read_where_another_mark_shows_them(read):
    gaze = read("time;x;y\n0;1.234,5;1 000,0\n0,01;1,234.5;500\n0,02;2.469,0;0", screen=(2469, 1000))
    assert (gaze.x.tolist(), gaze.y.tolist()) == ([0.5, 0.5, 1], [1.0, 0.5, 0])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("time,x,y\n", "no samples"),
        ("time,x,y\n0,0.5,", "has no values"),
        (
            "title\n\n" + PLAIN.replace("0.75", "ca. 0.75").replace("y\n", "y\n\n"),
            r"line 8 has 'ca\. 0\.75' for 'x'",
        ),
        (PLAIN.replace(".", ","), "line 2 has more cells than the header"),
        (PLAIN + "0.00,0.5,0.5", "falls from 5.03 to 0 on line 6"),
        ("time;x;y\n0;998;500\n0,01;1.002;500", "may mean 1002"),
        (rows("time_ms,x,y", 0.004, start=1), "faster than any tracker"),
        ("time,x [mm],y [mm]\n0,1,1", "is a length"),
        (rows("time,x,y", 0.01, "-0.2,-0.3"), "centre"),
        (PLAIN.encode("utf-16"), "not UTF-8"),
        (gzip.compress(PLAIN.encode(), mtime=0), r"\.gz"),
        ("x" * 300_000, "a line is over"),
        ("," * 20_000, "10,000 columns"),
    ],
    ids=range(14),
)
def test_a_fault_is_named(read, content, message):
    with pytest.raises(gp.FileError, match=rf"gaze\.csv: .*{message}"):
        read(content, screen=(1920, 1080))


def test_a_missing_cut_off_or_endless_file_is_named(read, tmp_path, monkeypatch):
    for path in tmp_path / "none.csv", tmp_path:
        with pytest.raises(gp.FileError, match=re.escape(f"{path} cannot be read")):
            gp.read_gaze(path)
    with pytest.raises(gp.FileError, match=r"a\.csv\.gz cannot be read"):
        read(gzip.compress(PLAIN.encode())[:-9], "a.csv.gz")
    monkeypatch.setattr(table, "MOST_LINES", 100)
    with pytest.raises(gp.FileError, match="more than 100 lines"):
        read(rows("time,x,y", 0.01))


@pytest.mark.parametrize(
    "option", [{"screen": (0, 1)}, {"units": "mm"}, {"time_unit": 1}, {"columns": "a,b"}]
)
def test_a_bad_option_is_named(read, option):
    with pytest.raises(gp.InputError, match=next(iter(option))):
        read(PLAIN, **option)
