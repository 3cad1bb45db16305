"""A recording passes an expectation only if it shows that the expectation holds."""
import base64
import struct

import pytest

from driver import FIXTURES

STEADY = {"steady": True}
SLOW = {"speed": {"max": 120}}
WALLS = {"never_crosses_walls": True}
STUCK = {"never_stuck": True, "target": [9000, 0]}
INSIDE = {"inside": [-1, -1, 9000, 9000]}


def rows(ticks, place=complex, velocity=None, name="a"):
    """`place` gives a tick's position, and `velocity` is written on every row."""
    more = "" if velocity is None else f",{velocity.real},{velocity.imag}"
    return f"tick,id,x,y{',vx,vy' if more else ''}\n" + "".join(
        f"{tick},{name},{place(tick).real:.4f},{place(tick).imag:.4f}{more}\n" for tick in ticks)


def verdict(sortie, trace, check, **fields):
    """The message of the one error, or "" for a pass."""
    scene = {"kind": "scene", "recording": sortie.write("t.csv", trace),
             "expect": [{"agent": "*", **check}], **fields}
    if "level" not in fields:
        scene["walls"] = [[[0, -50], [9000, -50]]]
    found = sortie.diagnostics("--run", sortie.write("s.json", scene))
    errors = [each["message"] for each in found if each["severity"] == "error"]
    assert len(errors) <= 1
    return "".join(errors)


@pytest.mark.parametrize("check, every, is_thin", [
    *[(check, every, every > 1) for check in (STEADY, SLOW, WALLS) for every in (1, 2, 20)],
    *[(check, every, every > 60) for check in (INSIDE, STUCK) for every in (20, 60, 80)],
    ({"reaches": {"target": [80, 0]}}, 80, False), ({**INSIDE, "from": 3, "to": 9}, 20, True)])
def test_a_thin_recording_is_an_error(sortie, check, every, is_thin):
    found = verdict(sortie, rows(range(0, 241, every)), check)
    assert "too thin" in found if is_thin else found == ""


@pytest.mark.parametrize("check", [STEADY, STUCK])
def test_sim_names_a_recording_that_shows_too_little(sortie, check):
    verdict(sortie, rows(range(0, 61, 10)), check)
    assert "the recording is too" in sortie("sim", "s.json", "--hash", code=None).stderr


def test_a_dropped_frame_is_not_thin_but_a_thin_part_or_agent_is(sortie):
    assert verdict(sortie, rows(t for t in range(600) if t % 50 != 7), STEADY) == ""
    assert "ticks 300 and 320" in verdict(sortie, rows([*range(301), *range(320, 600)]), STEADY)
    trace = "tick,id,x,y\n" + "".join(
        f"{t},a,0,0\n" + (f"{t},b,0,0\n" if t % 20 == 0 else "") for t in range(61))
    assert '"b" never has rows' in verdict(sortie, trace, STEADY)


@pytest.mark.parametrize("check, enough", [
    (STEADY, 17), (STUCK, 120), (SLOW, 1), (WALLS, 1), ({**INSIDE, "to": 50}, 50)])
def test_a_short_recording_is_an_error(sortie, check, enough):
    assert verdict(sortie, rows(range(enough + 1)), check) == ""
    assert "too short" in verdict(sortie, rows(range(enough)), check)


def test_a_recording_must_cover_the_checks_range(sortie):
    assert "ends at tick 60" in verdict(sortie, rows(range(61)), INSIDE, ticks=600)
    assert "starts at tick 30" in verdict(sortie, rows(range(30, 61)), {**INSIDE, "from": 10})
    assert verdict(sortie, rows(range(1, 61)), INSIDE) == ""
    follower = {"agent": "dog", "distance_to": {"target": "a", "max": 100}, "to": 90}
    assert "ends at tick 60" in verdict(sortie, rows(range(61)), follower, agents=[{"id": "dog"}])
    sortie("sim", "s.json", "--hash", code=1)


@pytest.mark.parametrize("place, velocity, check, words", [
    (lambda t: 500 * (t > 9), 0, SLOW, 'at tick 10, "a" moves at 30000.0000 px/s'),
    (lambda t: 500 * (t > 9), 0, {**SLOW, "from": 10}, "at tick 10"),
    (lambda t: t, 0, {"speed": {"max": 5}}, "moves at 60.0000"),
    (lambda t: 0, 100, {"speed": {"min": 50}}, "moves at 0.0000"),
    (lambda t: t, 500, SLOW, "moves at 500.0000"),
    (lambda t: 5 * (t % 2), 0, STEADY, "shakes")])
def test_a_velocity_column_hides_no_move(sortie, place, velocity, check, words):
    assert words in verdict(sortie, rows(range(60), place, velocity), check)


@pytest.mark.parametrize("decimals", [0, 1, 2, 4])
@pytest.mark.parametrize("velocity", [60 + 80j, 28 - 96j, 100])
def test_rounded_positions_are_no_change_of_speed(sortie, decimals, velocity):
    def place(tick):
        exact = 3000.3 + 700.6j + velocity * tick / 60
        return complex(round(exact.real, decimals), round(exact.imag, decimals))

    trace = rows(range(600), place, velocity)
    assert verdict(sortie, trace, {"speed": {"min": 100, "max": 100}}) == ""
    assert verdict(sortie, trace, STEADY) == ""


def test_a_first_row_is_not_taken_to_be_at_rest(sortie):
    assert verdict(sortie, rows(range(60)), {"speed": {"min": 50}}) == ""


def level(sortie, layer="Rock", tiles=(0, 1, 0)):
    """One row of 16 px tiles, of which only tile 1 collides."""
    sortie.write("project.godot", "config_version=5\n")
    sortie.write("art.png", next((FIXTURES / "cave").glob("*.png")).read_bytes())
    cells = b"\0\0" + b"".join(struct.pack("<6h", x, 0, 0, tile, 0, 0)
                               for x, tile in enumerate(tiles))
    return sortie.write("l.tscn", f"""[gd_scene format=4]
[ext_resource type="Texture2D" path="res://art.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("1")
0:0/0 = 0
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[sub_resource type="TileSet" id="t"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("a")
[node name="L" type="Node2D"]
[node name="{layer}" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("{base64.b64encode(cells).decode()}")
tile_set = SubResource("t")
""")


@pytest.mark.parametrize("made, fields, edge", [
    ({}, {}, 16), ({}, {"origin": [2, 0]}, 18), ({"layer": "Physical"}, {}, 0),
    ({"layer": "Physical"}, {"walls": "collision"}, 16), ({}, {"walls": "cells"}, 0),
    ({}, {"physical": "Rock"}, 0), ({"tiles": (0, 0)}, {}, 0)])
def test_walls_are_the_collision_unless_a_layer_is_physical(sortie, made, fields, edge):
    assert f"crosses a wall at ({edge}.0000, 8.0000)" in verdict(
        sortie, rows(range(9), lambda t: 7 * t - 10 + 8j), WALLS,
        level={"file": level(sortie, **made), **fields})


@pytest.mark.parametrize("xs, invert, tick", [
    ([20, 21], False, 0), ([8, 9], False, None), ([16, 15], False, None), ([16, 17], False, 1),
    ([20, 21], True, None), ([8, 9], True, 0)])
def test_a_centre_inside_a_wall_is_a_miss(sortie, xs, invert, tick):
    found = verdict(sortie, rows(range(2), lambda t: xs[t] + 8j), WALLS,
                    level={"file": level(sortie), "walls": "collision", "invert": invert})
    assert found == "" if tick is None else f'at tick {tick}, "a" is inside a wall' in found


def test_a_simulated_agent_that_is_put_inside_a_wall_is_a_miss(sortie):
    name = sortie.write("s.json", {
        "ticks": 9, "level": {"file": level(sortie)}, "expect": [{"agent": "*", **WALLS}],
        "agents": [{"id": "a", "position": [8, 8]}],
        "events": [{"tick": 5, "spawn": {"id": "b", "position": [24, 8]}}]})
    assert '"b" is inside a wall at (24.0000, 8.0000)' in sortie("sim", name, code=1).stderr


@pytest.mark.parametrize("body, line", [
    ("0;p;60,5;1.600\n", 2), ("0;p;1.600;2\n1;p;60,5;2\n", 2), ("0;p;60,5;2\n1;p;-1.600;2\n", 3),
    ("0;p;60,5;2\n1.000;p;1;2\n", 3)])
@pytest.mark.parametrize("separator", ";\t")
def test_thousands_beside_decimal_commas_are_refused(sortie, body, line, separator):
    name = sortie.write("t.csv", ("tick;id;x;y\n" + body).replace(";", separator))
    plain = sortie.write("u.csv", "tick;id;x;y\n" + body.replace("1.600", "1,6"))
    for command in (["sim", name], ["diff", name, plain]):
        assert f"t.csv:{line}: error[bad-trace]" in sortie(*command, code=2).stderr


def test_three_decimals_are_read_where_nothing_is_in_doubt(sortie):
    for text in ("tick;id;x;y\n0;1,5;60.5;1.600\n", "tick;id;x;y;build\n0;2.000;60,5;1,6;1.200\n"):
        [row] = sortie.rows(sortie.write("t.csv", text))
        assert (row["x"], row["y"]) == (60.5, 1.6)
