"""An agent with no radius never crosses a wall that it finds its way round."""
import random

import numpy as np
import pytest

from scenes import agent, part, play

TICKS = 240
WAYS_TO_MOVE = [{}, {"move_speed": 3000}, {"acceleration": 300}, {"smoothing": 3},
                {"intent_delay": 1}, {"move_speed": 2000, "smoothing": 8}, {"radius": 1e-9},
                {"acceleration": 900, "slide": "floating", "move_speed": 400}]


def pair(point):
    return [point.real, point.imag]


def crossings(path, walls):
    """The ticks whose move meets a wall, by the sides on which each has the other's ends."""
    points = np.array([sample.at for sample in path.values()])[:, None]
    a, b, p, q = walls[:, 0], walls[:, 1], points[:-1], points[1:]

    def side(start, end, point):
        return np.sign((np.conj(end - start) * (point - start)).imag)

    meets = (side(a, b, p) != side(a, b, q)) & (side(p, q, a) != side(p, q, b))
    return list(np.flatnonzero(meets.any(axis=1)) + 1)


@pytest.mark.parametrize("seed", range(24))
def test_among_random_walls(sortie, seed):
    draw = random.Random(seed)
    origin = draw.choice([0, -200 - 200j, 30_000 + 9_000j])

    def anywhere(grid=1):
        return origin + complex(draw.randrange(0, 400, grid), draw.randrange(0, 400, grid))

    # On the coarse grid, walls share their ends and targets lie on walls.
    grid = draw.choice([1, 40])
    ends = [(anywhere(grid), anywhere(grid)) for _ in range(14)]
    walls = np.array([[a, (a + b) / 2] for a, b in ends if a != b])

    def walker(name, *parts, **fields):
        return agent(name, *parts, position=pair(anywhere() + 0.37 + 0.113j), **fields)

    def navigate():
        return part("navigate", target=draw.choice(["prey", pair(anywhere(grid))]))

    walkers = [walker(f"a{i}", navigate(), **fields) for i, fields in enumerate(WAYS_TO_MOVE)]
    walkers.append(walker("a-drunk", navigate(), part("wander")))
    walkers.append(walker("a-follower", part("formation", leader="a0", avoid_walls=True,
                                             max_distance_before_snap=1e6)))
    prey = walker("prey", part("path", points=[pair(anywhere()), pair(anywhere())], speed=150))
    paths = play(sortie, prey, *walkers, ticks=TICKS, walls=[list(map(pair, w)) for w in walls],
                 expect=[{"agent": "a*", "never_crosses_walls": True}])
    assert {name: ticks for name, path in paths.items()
            if name != "prey" and (ticks := crossings(path, walls))} == {}


@pytest.mark.parametrize("fields", [{"smoothing": 2}, {"acceleration": 200}])
def test_one_that_overshoots_a_bend_slides_and_still_arrives(sortie, fields):
    walls = [[[0, 10], [100, 10]], [[110, -50], [110, 50]], [[0, 10], [-300, 10]]]
    path = play(sortie, agent("a", part("navigate", target=[0, 20]), **fields), walls=walls)["a"]
    assert 109.99 < max(sample.at.real for sample in path.values()) < 110
    assert path[600].at == pytest.approx(20j, abs=0.01)


@pytest.mark.parametrize("parts, fields", [
    ([part("navigate", target=[0, 0], enabled=False), part("chase", target=[200, 0])], {}),
    ([part("navigate", target=[0, 0], weight=0.1), part("chase", target=[200, 0])],
     {"collide": False})])
def test_it_passes_through_while_it_does_not_navigate_or_collide(sortie, parts, fields):
    path = play(sortie, agent("a", *parts, **fields), walls=[[[100, -50], [100, 50]]])["a"]
    assert path[600].at.real > 150
