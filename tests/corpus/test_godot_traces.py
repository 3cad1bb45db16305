"""Scenes against the real engine, and steering against Yuka."""
import json
import os
import random
import subprocess

import pytest

from driver import ROOT, node_environment
from godot import run_godot
from scenes import agent, part, play, scene


@pytest.mark.parametrize(
    "name", ["column-snap", "flank-auto", "flank-sides", "line-squad", "triangle-allies"])
def test_a_recorded_trace(sortie, shared, name):
    sortie("sim", shared / f"corpus/godot-traces/{name}.json", "-o", "ours.csv")
    sortie("diff", shared / f"corpus/godot-traces/{name}.csv", "ours.csv", "--abs", 0.01)


def point(draw, size):
    return [round(draw.uniform(-size, size), 2) for _ in range(2)]


def random_scene(draw):
    def number(low, high):
        return round(draw.uniform(low, high), 2)

    def some(**fields):
        return {key: value for key, value in fields.items() if draw.random() < 0.7}

    def pose():
        return {"position": point(draw, 700), "rotation": number(-400, 400)}

    agents = [agent("coaster", velocity=point(draw, 90), **pose()),
              agent("cruiser", part("cruise", speed=number(0, 200), turn_rate=number(-90, 90)),
                    **pose())]
    for i in range(6):
        side = "auto" if i == 0 else draw.choice(["clockwise", "counter_clockwise"])
        agents.append(agent(f"flanker{i}", part(
            "flank", target=draw.choice(["coaster", "cruiser"]), flank_side=side, **some(
                desired_distance=number(60, 300), flank_intensity=number(0, 1),
                close_range_flank_damp=number(0, 1), min_engage_distance=number(0, 90),
                max_engage_distance=number(300, 700), target_lock_smoothness=number(0, 1),
                auto_side_bias=number(0, 1))), move_speed=number(40, 260), **pose()))
    agents[2]["seed"] = draw.randrange(10**6)
    for i in range(10):
        agents.append(agent(f"follower{i}", part(
            "formation", leader=draw.choice(agents)["id"], **some(
                formation_type=draw.choice(["horizontal_line", "triangle", "column"]),
                formation_index=draw.randrange(24), spacing=number(8, 70),
                follow_distance=number(0, 90), move_speed=number(0.5, 70),
                use_leader_rotation=draw.random() < 0.5,
                max_distance_before_snap=number(200, 900))), **pose()))
    return scene(*agents, ticks=400)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SORTIE_GODOT_SCENES", 10))))
@pytest.mark.parametrize("version, oracle", [(3, "godot_trace.gd"), (4, "godot4_trace.gd")])
def test_a_random_scene(sortie, shared, seed, version, oracle):
    name = sortie.write("scene.json", random_scene(random.Random(seed)))
    run_godot(sortie.folder, "--fixed-fps", 60, "-s", shared / "oracles" / oracle, version=version,
              env={"SCENE": name, "TRACE": "godot.csv"})
    sortie("sim", name, "-o", "ours.csv")
    sortie("diff", "godot.csv", "ours.csv", "--abs", 0.01)


def test_seek_and_arrive_move_as_in_yuka(sortie):
    draw = random.Random(1)
    agents = []
    for i in range(40):
        # A seeker is given a target that it does not reach, where it would flutter.
        goal = (part("seek", target=[draw.choice([-900, 900]), draw.uniform(-900, 900)]) if i % 2
                else part("arrive", target=point(draw, 60), deceleration=draw.uniform(1, 5)))
        agents.append(agent(f"a{i}", {**goal, "weight": draw.uniform(0.5, 6)},
                            position=point(draw, 50), velocity=point(draw, 10),
                            mass=draw.uniform(0.5, 3), max_speed=draw.uniform(5, 90),
                            max_force=draw.uniform(10, 200)))
    theirs = json.loads(subprocess.run(
        ["node", ROOT / "scripts/peers/yuka_steer.js", "300"], input=json.dumps(agents), text=True,
        env=node_environment(), check=True, capture_output=True).stdout)
    ours = play(sortie, *agents, ticks=300)
    for each, path in zip(agents, theirs, strict=True):
        assert max(abs(ours[each["id"]][tick].at - complex(*at))
                   for tick, at in enumerate(path, 1)) < 0.01, each
