"""The bot walks round a slow row of bullets. The player's and a bullet's radii add up to 5."""
import pytest

from dodging import placed, score, wall

# 203 of the field's 384 pixels wide, and five seconds on its way.
ROW = {"kind": "gun", "ticks": 1800, "shotSimultaneousCount": 30, "shotBulletPlaceInterval": 7,
       "bulletSpeedDefault": 1, "shotTimeInterval": 300}


def row(start, end, angle, speed=1):
    """A stage with one row of bullets, at most 7 apart, and the player in the middle."""
    start, end = complex(*start), complex(*end)
    count = int(abs(end - start) / 7) + 1
    places = [start + (end - start) * n / count for n in range(count + 1)]
    return {**placed([(at.real, at.imag, angle, speed) for at in places]), "ticks": 600,
            "player": {"x": 192, "y": 260}}


WALLS = {
    "from above": ROW,
    "aimed": {**ROW, "aim": "shot"},
    "three deep": {**ROW, "shotBlazeCount": 3, "shotBlazeInterval": 8},
    "an arc": {"kind": "gun", "ticks": 900, "shotWays": 40, "shotWaysAngleInterval": 1,
               "bulletSpeedDefault": 1, "shotTimeInterval": 300},
    "from the left": row((0, 150), (0, 370), 0),
    "from the right": row((384, 150), (384, 370), 180),
    "from below": row((90, 448), (300, 448), 270),
    "from a corner": row((-20, 150), (130, 0), 45),
    "slanted": row((90, 0), (300, 150), 90),
    "steeply slanted": row((130, 220), (260, -20), 90),
    "the near end is off the field": row((-10, 0), (330, 0), 90) | {"player": {"x": 40, "y": 260}},
    "a gap": wall(50, at=70, y=0, speed=1) | {"ticks": 600},
    "a gap by the edge": wall(60, at=350, y=0, speed=1) | {"ticks": 600},
}


@pytest.mark.parametrize("skill, max_hits", [("expert", 0), ("average", 1)])
@pytest.mark.parametrize("name", WALLS)
def test_a_slow_wall_is_walked_round(sortie, name, skill, max_hits):
    assert score(sortie, WALLS[name], "--speed", 0, runs=1)["hits"] > 0
    assert score(sortie, WALLS[name], "--skill", skill, runs=8)["hits"] <= max_hits


def test_a_longer_look_ahead_does_no_harm(sortie):
    assert score(sortie, ROW, "--skill", "expert", "--look-ahead", 240)["hits"] == 0


def test_a_narrow_gap_takes_skill(sortie):
    gap = wall(24, at=100, y=0, speed=1) | {"ticks": 600}
    novice, expert = (score(sortie, gap, "--skill", skill, runs=16)["hits"]
                      for skill in ("novice", "expert"))
    assert expert <= 1 and expert < novice


@pytest.mark.parametrize("content", [wall(y=0, speed=1) | {"ticks": 600},
                                     row((40, 0), (344, 0), 90, speed=12)], ids=["shut", "fast"])
def test_a_wall_with_no_way_round_in_time_still_hits(sortie, content):
    assert score(sortie, content, "--skill", "expert")["clearRate"] == 0
