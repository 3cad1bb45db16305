"""Bullets placed by hand, and what `dodge` and `playtest` make of them."""
import json
import math

CODES = {"dodgeable": 0, "impossible": 1, "unknown": 3}


def placed(bullets):
    """A stage that fires each (x, y, angle, speed) once, at tick 1."""
    speeds = sorted({speed for *_, speed in bullets})
    queue = []
    for n, (x, y, angle, speed) in enumerate(bullets):
        queue += [{"tick": 0, "type": "spawn", "entryId": f"e{n}", "enemyId": 1, "x": x, "y": y,
                   "angle": angle},
                  {"tick": 0, "type": "arm", "entryId": f"e{n}", "gunId": speeds.index(speed) + 1}]
    return {"kind": "stage", "ticks": 200, "enemies": [{"enemyId": 1, "componentIds": [1]}],
            "guns": [{"gunId": n + 1, "bulletSpeedDefault": speed, "shotTimeInterval": 9999}
                     for n, speed in enumerate(speeds)], "queue": queue}


def wall(gap=6, at=100.3, y=200, speed=3):
    """Falling bullets 6 apart, but for two that are `gap` apart round x = `at`."""
    xs = [at + side * (gap / 2 + 6 * n) for side in (-1, 1) for n in range(70)]
    return placed([(x, y, 90, speed) for x in xs if -10 < x < 394])


def ask(sortie, content, *flags, speeds=(), effort=200):
    """The JSON answer. A witness must be made of legal moves, and replay with no hit."""
    name = sortie.write("case.xml" if isinstance(content, str) else "case.json", content)
    moves = ["--speed", speeds[0], "--focus-speed", speeds[1]] if speeds else []
    result = sortie("dodge", name, "--json", "--witness", "w.csv", "--effort", effort, *flags,
                    *moves, code=None)
    answer = json.loads(result.stdout)
    assert result.returncode == CODES[answer["answer"]]
    if answer["answer"] == "dodgeable":
        replay = json.loads(sortie("sim", name, "--player-track", "w.csv", "--summary").stdout)
        assert replay["hits"] == 0
        path = [tuple(map(float, row.split(b",")[1:])) for row in sortie.read("w.csv").split()[1:]]
        assert len(path) == answer["ticks"] + 1
        size = content.get("field") if isinstance(content, dict) else None
        size = (size["width"], size["height"]) if size else (384, 448)
        for here, there in zip(path, path[1:]):
            assert any(math.dist(there, end) < 1e-9 for end in steps(here, speeds or (4, 2), size))
    return answer


def steps(at, speeds, size):
    """Where the player can be a tick later."""
    ways = [(0, 0)] + [(speed * math.cos(n * math.pi / 4), speed * math.sin(n * math.pi / 4))
                       for speed in speeds for n in range(8)]
    return [(min(max(at[0] + x, 0), size[0]), min(max(at[1] + y, 0), size[1])) for x, y in ways]


def touches(start, end):
    """Whether a bullet comes within 5 of the player, from whom its two ends are measured."""
    way = end - start
    share = -(start * way.conjugate()).real / abs(way) ** 2 if abs(way) > 1e-12 else 0
    return abs(start + way * min(max(share, 0), 1)) <= 5


def score(sortie, content, *flags, runs=4):
    """The figures of `playtest`."""
    name = sortie.write("case.json", content)
    return json.loads(sortie("playtest", name, "--json", "--runs", runs, *flags).stdout)
