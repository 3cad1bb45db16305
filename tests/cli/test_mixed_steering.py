"""Agents with different components share vector registers, and must not feel one another there."""
import random

import pytest

PLAYER = {"id": "player", "components": [{"type": "cruise", "speed": 50, "turn_rate": 40}]}
BIRDS = {"id": "bird", "count": 20, "groups": ["birds"], "scatter": {"radius": 150, "speed": 20}}


def component(draw):
    target = draw.choice(["player", "player", [draw.randint(-99, 99), 40]])
    chosen = draw.choice([
        {"type": "flank", "target": target, "desired_distance": draw.randint(40, 200),
         "attack_range": draw.choice([0, 60]),
         "flank_side": draw.choice(["auto", "clockwise", "counter_clockwise"])},
        {"type": "chase", "target": target},
        {"type": "chase", "target": target, "stop_distance": draw.randint(1, 90)},
        {"type": "retreat", "target": target}, {"type": "seek", "target": target},
        {"type": "wander"},
        *({"type": name, "group": "birds", "radius": draw.choice([30, 90])}
          for name in ("separation", "alignment", "cohesion"))])
    when = {"when": {"distance_to": "player", "below": draw.randint(50, 250)}}
    return {**chosen, "weight": draw.choice([1, 0.3, 2.5]), **draw.choice([{}, {}, when])}


def agent(draw, number):
    return {"id": f"a{number}_", "count": draw.choice([1, 1, 1, 11]),
            "position": [draw.randint(-200, 200), draw.randint(-200, 200)],
            "scatter": {"radius": 30}, "move_speed": draw.randint(20, 200),
            "max_force": draw.randint(20, 900), "mass": draw.choice([1, 3]),
            **draw.choice([{}, {}, {"acceleration": 300}, {"intent_delay": 1},
                           {"combine": "priority"}, {"friction": 2}]),
            "components": [component(draw) for _ in range(draw.randint(1, 4))]}


def mixed_scene(seed):
    draw = random.Random(seed)
    return {"ticks": 90, "agents": [PLAYER, BIRDS, *(agent(draw, n) for n in range(50))]}


@pytest.mark.parametrize("seed", range(3))
def test_an_agent_goes_the_same_way_alone_as_among_others(sortie, seed):
    scene = mixed_scene(seed)

    def rows(agents):
        name = sortie.write("scene.json", {**scene, "agents": agents})
        return sortie("sim", name, "--every", 45, "--precision", 9).stdout.splitlines()

    together = set(rows(scene["agents"]))
    for one in scene["agents"][2::3]:
        alone = rows([PLAYER, BIRDS, one])
        assert set(alone) <= together and any(one["id"] in row for row in alone)
