"""The trace's format and flags, on a scene simple enough to work out by hand."""
import json

import pytest

SCENE = {"kind": "scene", "ticks": 5, "tick_rate": 10, "agents": [
    {"id": "east", "velocity": [30, -0.0001], "rotation": -179.99999},
    {"id": 'the "敵", too', "position": [1, 2], "rotation": 450}]}


@pytest.fixture
def scene(sortie):
    return sortie.write("scene.json", SCENE)


def test_the_trace_is_as_documented(sortie, scene):
    sortie("sim", scene, "--ticks", 1, "-o", "new/folder/t.csv")
    assert sortie.read("new/folder/t.csv").decode() == (
        "tick,id,x,y,vx,vy,rotation\n"
        "0,east,0.0000,0.0000,30.0000,-0.0001,180.0000\n"
        '0,"the ""敵"", too",1.0000,2.0000,0.0000,0.0000,90.0000\n'
        "1,east,3.0000,0.0000,30.0000,-0.0001,180.0000\n"
        '1,"the ""敵"", too",1.0000,2.0000,0.0000,0.0000,90.0000\n')


def test_every_only_columns_and_precision(sortie, scene):
    out = sortie("sim", scene, "--every", 2, "--only", "e*", "--columns", "x,tick,speed,kind",
                 "--precision", 0).stdout
    assert out == "x,tick,speed,kind\n0,0,30,agent\n6,2,30,agent\n12,4,30,agent\n15,5,30,agent\n"


@pytest.mark.parametrize("flags, words", [
    (["--only", "east,eats"], 'did you mean "east"?'),
    (["--columns", "tick,sped"], 'did you mean "speed"?'),
    (["--columns", "x,x"], "twice"),
    (["--set", "agents.east.velocity=fast"], "--set:1:22: error["),
    (["--set", "agents.west.mass=2"], "bad-set"),
    (["--hash", "--summary"], "together"),
    (["--plot", "t.csv"], "PNG"),
])
def test_a_refusal_leaves_the_old_output_whole(sortie, scene, flags, words):
    sortie.write("t.csv", "old")
    assert words in sortie("sim", scene, "-o", "t.csv", *flags, code=2).stderr
    assert sortie.read("t.csv") == b"old"
    assert sorted(path.name for path in sortie.folder.iterdir()) == ["scene.json", "t.csv"]


def test_the_hash_sees_what_four_decimals_do_not(sortie, scene):
    nudge = ["--set", "agents[1].position=[1.000001, 2]"]
    assert sortie("sim", scene).stdout == sortie("sim", scene, *nudge).stdout
    assert sortie("sim", scene, "--hash").stdout != sortie("sim", scene, "--hash", *nudge).stdout


def test_with_an_output_the_summary_does_not_replace_the_trace(sortie, scene):
    summary = json.loads(sortie("sim", scene, "--summary", "-o", "t.csv").stdout)
    assert (summary["ticks"], summary["steps"], summary["peak"]) == (5, 10, 2)
    assert sortie.read("t.csv").decode() == sortie("sim", scene).stdout


def test_standard_input_works(sortie, scene):
    assert sortie("sim", "-", stdin=json.dumps(SCENE)).stdout == sortie("sim", scene).stdout


def test_warnings_go_to_standard_error_unless_quiet(sortie):
    gun = sortie.write("g.json", {"shotWays": 0})
    assert "warning[" in sortie("sim", gun).stderr
    assert sortie("sim", gun, "--quiet").stderr == ""
