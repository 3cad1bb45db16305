"""`navigate` on random levels, held to a brute-force visibility graph and to Godot's paths."""
import random

import numpy as np
import pytest

from godot import run_level_script
from scenes import agent, part, play

CELL = 32
SIDES = 32  # Of the polygon round each corner, whose rim is 0.3% longer than the circle's.


def distance(points, starts, ends):
    along = ends - starts
    share = ((points - starts) * np.conj(along)).real / np.maximum(abs(along)**2, 1e-18)
    return abs(points - starts - along * np.clip(share, 0, 1))


def are_clear(start, ends, walls, radius):
    """For each of `ends`, whether a circle can go straight there."""
    a, b, ends = walls[None, :, 0], walls[None, :, 1], ends[:, None]

    def side(p, q, point):
        return (np.conj(q - p) * (point - p)).imag

    crosses = (side(a, b, start) * side(a, b, ends) < 0) & (
        side(start, ends, a) * side(start, ends, b) < 0)
    gap = np.minimum(np.minimum(distance(a, start, ends), distance(b, start, ends)),
                     np.minimum(distance(start, a, b), distance(ends, a, b)))
    return ~(crosses | (gap < radius - 1e-6)).any(axis=1)


def is_free(point, walls, radius):
    return distance(point, walls[:, 0], walls[:, 1]).min() >= radius


def shortest(start, goal, walls, radius):
    """Dijkstra's search over every pair of points. Infinite if there is no way."""
    ring = radius / np.cos(np.pi / SIDES) * np.exp(2j * np.pi * (np.arange(SIDES) + 0.5) / SIDES)
    points = np.array([start, goal, *(point for corner in set(walls.flat) for point in corner + ring
                                      if is_free(point, walls, radius))])
    best = np.where(np.arange(len(points)) == 0, 0, np.inf)
    is_open = np.ones(len(points), bool)
    while True:
        hopes = np.where(is_open, best + abs(points - goal), np.inf)
        at = hopes.argmin()
        if at == 1 or hopes[at] == np.inf:
            return best[1]
        is_open[at] = False
        via = best[at] + abs(points - points[at])
        better = np.flatnonzero(is_open & (via < best))
        better = better[are_clear(points[at], points[better], walls, radius)]
        best[better] = via[better]


def walk(sortie, trips, walls, radius, scenery):
    """How far each goes to its goal. Infinite if it does not get there."""
    paths = play(sortie, *(
        agent(f"a{i}", part("navigate", target=[goal.real, goal.imag]), radius=radius,
              position=[start.real, start.imag]) for i, (start, goal) in enumerate(trips)),
        ticks=700, **scenery)
    lengths = []
    for i, (_, goal) in enumerate(trips):
        points = np.array([sample.at for sample in paths[f"a{i}"].values()])
        assert distance(points[:, None], walls[:, 0], walls[:, 1]).min() > radius - 0.01
        lengths.append(abs(np.diff(points)).sum() if abs(points[-1] - goal) < 0.01 else np.inf)
    return lengths


def assert_shortest(lengths, trips, walls, radius):
    # The graph's ways are at most 0.4% too long, so these are within 2% of the exact ones.
    assert lengths == pytest.approx([shortest(*trip, walls, radius) for trip in trips], rel=0.015)


@pytest.mark.parametrize("radius", [1, 6, 17])
@pytest.mark.parametrize("seed", range(4))
def test_among_random_walls(sortie, seed, radius):
    draw = random.Random(seed * 100 + radius)

    def anywhere():
        return complex(draw.randrange(400), draw.randrange(400))

    starts = [anywhere() for _ in range(14)]
    walls = np.array([[start, start + (anywhere() - 200 - 200j) * 0.75] for start in starts])
    places = [point for point in (anywhere() for _ in range(99)) if is_free(point, walls, radius)]
    trips = list(zip(places[:5], places[5:]))
    scenery = {"walls": [[[end.real, end.imag] for end in wall] for wall in walls]}
    assert_shortest(walk(sortie, trips, walls, radius, scenery), trips, walls, radius)


@pytest.mark.parametrize("seed, radius", enumerate([2, 5, 8, 12, 15, 20]))
def test_in_a_random_tile_level(sortie, seed, radius):
    draw = random.Random(seed)
    cells = [complex(x, y) for y in range(10) for x in range(12)]
    solid = [cell for cell in cells if draw.random() < (0.3 if radius < 16 else 0.12)]
    sortie.write("level.txt", "".join("#."[cell not in solid] + "\n" * (cell.real == 11)
                                      for cell in cells))
    squares = CELL * (np.array(solid)[:, None] + np.array([0, 1, 1 + 1j, 1j]))
    walls = np.stack([squares.ravel(), np.roll(squares, 1, axis=1).ravel()], axis=1)
    places = draw.sample([point for point in (CELL * (cell + 0.5 + 0.5j) for cell in cells
                                              if cell not in solid)
                          if is_free(point, walls, radius)], 8)
    trips = list(zip(places[:4], places[4:]))
    lengths = walk(sortie, trips, walls, radius,
                   {"level": {"file": "level.txt", "tile_size": CELL}})
    assert_shortest(lengths, trips, walls, radius)

    sortie.write("project.godot", "config_version=5\n")
    theirs = run_level_script(sortie.folder, "paths", {
        "radius": radius, "outlines": [[[at.real, at.imag] for at in square] for square in squares],
        "trips": [[[at.real, at.imag] for at in trip] for trip in trips]})
    compared = [ours <= 1.02 * length for ours, length in zip(lengths, theirs) if length >= 0]
    assert compared and all(compared)
