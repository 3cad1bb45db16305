"""Every kind of work counts against a limit before it is done."""
import pytest

SPIN = """<bulletml><action label="top"><repeat><times>2000</times><action><fire><speed>0</speed>
<bullet><action><repeat><times>600</times><action><repeat><times>400000</times><action>
<wait>0</wait></action></repeat><wait>1</wait></action></repeat></action></bullet></fire></action>
</repeat></action></bulletml>"""
WALL = {"kind": "gun", "shotWays": 2000, "shotWaysAngleInterval": 0.02, "shotAngle": 180,
        "shotTimeInterval": 1, "bulletSpeedDefault": 0.5}


def test_agents_that_meet_nobody_count(sortie):
    name = sortie.write("s.json", {"ticks": 10, "agents": [{"id": "a", "count": 100}]})
    sortie("sim", name, "--hash", "--max-work", 1000)
    assert "--max-work" in sortie("sim", name, "--hash", "--max-work", 999, code=2).stderr


@pytest.mark.parametrize("name, content, args, code, words", [
    ("b.xml", SPIN, ["sim", "--hash"], 2, "commands in one frame"),
    ("g.json", WALL, ["dodge", "--effort", 1], 3, "the effort ran out"),
    ("g.json", {"kind": "gun"},
     ["sweep", "--seeds", "0..255", "--sheet", "o.png", "--scale", 10], 2, "past the limit")],
    ids=["scripts", "dodge", "sheet"])
def test_a_runaway_job_ends_early(sortie, name, content, args, code, words):
    done = sortie.capped([args[0], sortie.write(name, content), *args[1:]], 20)
    assert done.returncode == code and words in done.stdout + done.stderr


def test_events_do_not_copy_their_agents_track(sortie):
    sortie.write("t.csv", "tick,x,y\n" + "".join(f"{tick},{tick % 9},0\n" for tick in range(40000)))
    scene = {"ticks": 40000,
             "agents": [{"id": "a", "components": [{"type": "track", "file": "t.csv"}]}],
             "events": [{"tick": 10 * number, "agent": "a", "set": {"move_speed": number}}
                        for number in range(4000)]}
    assert sortie.capped(["validate", sortie.write("s.json", scene)], 20).returncode == 0


def test_an_expectation_takes_no_room_for_agents_that_it_leaves_out(sortie):
    scene = {"ticks": 1, "agents": [{"id": "crowd", "count": 100000}, {"id": "hero"}],
             "expect": [{"agent": "hero", "reaches": {"target": [0, 0], "within": 5}}] * 2000}
    assert sortie.capped(["sim", sortie.write("s.json", scene), "--hash"], 20).returncode == 0
