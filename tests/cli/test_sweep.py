import csv
import io
import json

import pytest
from PIL import Image

from small_inputs import coaster, gun

PATTERN = """<bulletml><action label="top"><repeat><times>1 + 10 * $rank</times>
<action><fire><bullet/></fire></action></repeat></action></bulletml>"""


def sweep(sortie, content, *flags, code=0, name="in.json"):
    result = sortie("sweep", sortie.write(name, content), *flags, code=code)
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_every_combination_has_a_row_in_the_order_of_nested_loops(sortie):
    rows = sweep(sortie, gun(), "--vary", "shotWays=1,2,5", "--vary", "shotSimultaneousCount=1..2",
                 "--seeds", "7..8")
    assert [[int(row[key]) for key in ("shotWays", "shotSimultaneousCount", "seed", "fired")]
            for row in rows] == [[ways, count, seed, ways * count]
                                 for ways in (1, 2, 5) for count in (1, 2) for seed in (7, 8)]
    assert [row["variant"] for row in rows] == [str(n) for n in range(1, 13)]


def test_a_row_is_the_summary_of_the_same_sim(sortie):
    rows = sweep(sortie, gun(ticks=300, shotAngularRandomize=30, shotTimeInterval=2),
                 "--vary", "bulletSpeedDefault=3,4", "--seeds", "1,2")
    for row in rows:
        summary = json.loads(sortie(
            "sim", "in.json", "--summary", "--seed", row["seed"],
            "--set", f"bulletSpeedDefault={row['bulletSpeedDefault']}").stdout)
        assert {key: row[key] for key in summary} == {
            key: "" if value is None else str(value) for key, value in summary.items()}
    assert len({row["steps"] for row in rows}) > 2


def test_a_scenes_agents_get_columns_and_points_keep_their_commas(sortie):
    rows = sweep(sortie, coaster(ticks=60), "--vary", "agents.a.velocity=[30,40],[0,-7]")
    assert [row["agents.a.velocity"] for row in rows] == ["[30,40]", "[0,-7]"]
    assert [float(row["agents.a.top_speed"]) for row in rows] == pytest.approx([50, 7], abs=0.01)


@pytest.mark.parametrize("values, expected", [
    ("0..1:0.1", "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
    ("-0.5..0.6:0.25", "-0.5 -0.25 0 0.25 0.5"),
    ("30..10:-10", "30 20 10"),
    ("1..3, 100", "1 2 3 100"),
    ("010..011", "10 11"),
])
def test_ranges_are_exact_in_decimal(sortie, values, expected):
    rows = sweep(sortie, gun(), "--vary", f"shotAngle={values}")
    assert [row["shotAngle"] for row in rows] == expected.split()


def test_standard_input_is_swept_as_a_file_is(sortie):
    text = sortie("init", "gun").stdout
    flags = ["--vary", "shotWays=1..4", "--jobs", "2"]
    from_file = sortie("sweep", sortie.write("g.json", text), *flags).stdout
    assert sortie("sweep", "-", *flags, stdin=text).stdout == from_file


def test_bulletml_is_swept_by_rank(sortie):
    rows = sweep(sortie, PATTERN, "--vary", "rank=0..1:0.5", "--ticks", 5, name="in.xml")
    assert [row["fired"] for row in rows] == ["1", "6", "11"]


def test_the_csv_is_the_same_for_any_jobs_and_the_shards_add_up_to_it(sortie):
    command = ["sweep", sortie.write("in.json", gun(ticks=200, shotAngularRandomize=40)),
               "--vary", "shotWays=1..6", "--seeds", "0..99"]
    (whole,) = {sortie(*command, "--jobs", jobs).stdout for jobs in (1, 2, 7)}
    header, *rows = whole.splitlines()
    shards = [sortie(*command, "--shard", f"{n}/3").stdout.splitlines() for n in (1, 2, 3)]
    assert all(shard[0] == header and len(shard) > 150 for shard in shards)
    assert sorted((row for shard in shards for row in shard[1:]),
                  key=lambda row: int(row.split(",")[0])) == rows
    assert sortie(*command, "--shard", "1/1000000").stdout == header + "\n"


def test_a_missed_expectation_is_a_row_and_exit_1(sortie):
    scene = coaster(expect=[{"agent": "a", "speed": {"max": 100}}])
    rows = sweep(sortie, scene, "--vary", "agents.a.velocity=[50,0],[150,0],[60,0]", code=1)
    assert [row["outcome"] == "ok" for row in rows] == [True, False, True]


def test_text_stays_text_in_a_spreadsheet(sortie):
    rows = sweep(sortie, gun(), "--vary", "comment==1+1,@x,-y")
    assert [row["comment"] for row in rows] == ["'=1+1", "'@x", "'-y"]


@pytest.mark.parametrize("flags, cause", [
    ([], "nothing to sweep"),
    (["--vary", "shotWays"], "PATH=VALUES"),
    (["--vary", "shotWays=1,,2"], "empty value"),
    (["--vary", "shotWays=1..x"], "not a range"),
    (["--vary", "shotWays=1...3"], "not a range"),
    (["--vary", "shotWays=3..1"], "never reaches"),
    (["--vary", "shotWays=1..3:0"], "never reaches"),
    (["--vary", "shotWay=1,2"], "shotWays"),
    (["--vary", "shotWays=1,many"], "stopped at shotWays=many"),
    (["--vary", "shotWays=1", "--vary", "shotWays=2"], "two flags"),
    (["--seeds", "0..3", "--seed", "1"], "two flags"),
    (["--seeds", "0.5"], "whole number"),
    (["--seeds", "0..999999999999"], "1,000,000 combinations"),
    (["--seeds", "0..9999", "--vary", "shotAngle=0..9999"], "1,000,000 combinations"),
    (["--seeds", "0..99", "--max-work", "1999"], "--max-work"),
    (["--seeds", "0..999", "--sheet", "s.png"], "256 variants"),
])
def test_a_bad_sweep_is_refused_and_writes_nothing(sortie, flags, cause):
    result = sortie("sweep", sortie.write("in.json", gun()), "-o", "out.csv", *flags, code=2)
    assert cause in result.stderr
    assert [path.name for path in sortie.folder.iterdir()] == ["in.json"]


@pytest.mark.parametrize("content, vary", [
    (gun(), "shotWays=1,2,3,4"), (coaster(), "agents.a.velocity=[9,0],[0,9],[9,9],[1,9]")])
def test_the_sheet_shows_each_variant(sortie, content, vary):
    for jobs in (1, 3):
        sweep(sortie, content, "--vary", vary, "--sheet", f"{jobs}.png", "--jobs", jobs)
    assert sortie.read("1.png") == sortie.read("3.png")
    sweep(sortie, content, "--seeds", "0", "--sheet", "one.png")
    four, one = (Image.open(sortie.folder / name) for name in ("1.png", "one.png"))
    assert four.width * four.height > 3 * one.width * one.height
