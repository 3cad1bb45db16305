"""Each stated limit, at it and just past it, in 1 GB of memory and with a cap on processor time."""
import json

import pytest


def file_size(sortie, size):
    return ["sim", sortie.write("in.json", b'{"shotWays": 1}'.ljust(size)), "--hash"]


def json_nesting(sortie, depth):
    text = '{"kind": "gun", "x-own": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
    return ["sim", sortie.write("in.json", text), "--hash"]


def xml_nesting(sortie, depth):
    inner = depth - 3
    text = ('<bulletml><action label="top">' + "<action>" * inner + "<vanish/>"
            + "</action>" * inner + "</action></bulletml>")
    return ["sim", sortie.write("in.xml", text), "--hash"]


def agents(sortie, count):
    blocks = [{"id": "a", "count": 600_000}, {"id": "b", "count": count - 600_000}]
    return ["sim", sortie.write("in.json", {"agents": blocks, "ticks": 2}), "--hash"]


def bullets(sortie, count):
    gun = {"shotWays": 1000, "shotWaysAngleInterval": 0.1, "bulletSpeedDefault": 0,
           "shotTimeInterval": 1, "ticks": -(-count // 1000)}
    return ["sim", sortie.write("in.json", gun), "--summary"]


def ticks(sortie, count):
    return ["sim", sortie.write("in.json", {"agents": [{"id": "a"}], "ticks": count}), "--summary"]


def image_side(sortie, side):
    return ["preview", sortie.write("in.json", {"shotWays": 1}), "--field", f"{side}x100",
            "--bare", "-o", "out.png"]


def layer_cells(sortie, count):
    full, rest = divmod(count, 4096)
    grid = ("#" * 4096 + "\n") * full + "#" * rest
    return ["tiles", "build", sortie.write("in.txt", grid), "--layout", "edge16", "-o", "out.tmx"]


def pair_tests(sortie, count):
    """Only the limit changes here: 100 agents see each other for 10 ticks."""
    crowd = {"id": "a", "count": 100, "components": [{"type": "separation"}]}
    return ["sim", sortie.write("in.json", {"agents": [crowd], "ticks": 10}), "--summary",
            "--max-work", 100_000 if count == 100_000 else 50_000]


LIMITS = [
    (file_size, 256 << 20, "256 MiB"),
    (json_nesting, 128, "128"),
    (xml_nesting, 128, "128"),
    (agents, 1_000_000, "1,000,000"),
    (bullets, 1_000_000, "1,000,000"),
    (ticks, 10_000_000, "10,000,000"),
    (image_side, 16_384, "16,384"),
    (layer_cells, 16_777_216, "16,777,216"),
    (pair_tests, 100_000, "--max-work"),
]


@pytest.mark.parametrize("make, limit, name", LIMITS)
def test_input_at_the_limit_works(sortie, make, limit, name):
    result = sortie.capped(make(sortie, limit), seconds=60)
    assert result.returncode == 0, result.stderr
    if make is bullets:
        assert json.loads(result.stdout)["peak"] == limit


@pytest.mark.parametrize("make, limit, name", LIMITS)
def test_input_past_the_limit_is_refused_by_name(sortie, make, limit, name):
    result = sortie.capped(make(sortie, limit + 1), seconds=3)
    assert result.returncode == 2 and result.stdout == ""
    assert name in result.stderr and result.stderr.startswith("in."), result.stderr
    assert not list(sortie.folder.glob("out.*"))
