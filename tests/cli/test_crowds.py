"""`avoidance`, and bodies that slide, held to Godot 4."""
import csv
import io
import json
import random

import pytest

from driver import DATA
from crowds import CROWDS, RADIUS, SPEED, crowd_scene, point
from godot import engine, run_level_script
from scenes import agent, part, play, scene


def arrival_tick(sortie, trips, walls):
    name = sortie.write("s.json", {**crowd_scene(trips, walls, 2400), "expect": [
        {"agent": "*", "never_overlaps": True}, {"agent": "*", "speed": {"max": 1}, "from": 2390}]})
    arrivals = {}
    for row in sortie.rows(name, "--every", 10, "--columns", "tick,id,x,y"):
        if abs(complex(row["x"], row["y"]) - trips[int(row["id"][1:])][1]) <= RADIUS:
            arrivals.setdefault(row["id"], row["tick"])
    assert len(arrivals) == len(trips)
    return max(arrivals.values())


@pytest.mark.parametrize("name", CROWDS)
def test_a_crowd_arrives_unsquashed_and_about_as_soon_as_godots(sortie, name):
    trips, walls = CROWDS[name]
    sortie.write("project.godot", "[navigation]\n"
                 "avoidance/thread_model/avoidance_use_multiple_threads=false\n")
    theirs = run_level_script(sortie.folder, "crowd", {
        "trips": [list(map(point, trip)) for trip in trips], "walls": walls, "radius": RADIUS,
        "speed": SPEED, "ticks": 4000, "door": 24 if name == "door" else 0})
    assert arrival_tick(sortie, trips, walls) <= 1.2 * theirs


@pytest.mark.parametrize("width", [20, 32, 64])
def test_a_crowd_with_one_goal_goes_through_a_door_and_comes_to_rest(sortie, width):
    crowd = agent("a", part("navigate", target=[400, 0]), count=60, radius=8, avoidance=True,
                  position=[-300, 0], scatter={"size": [300, 400]})
    name = sortie.write("s.json", scene(crowd, ticks=4000, walls=[
        [[0, -900], [0, -width / 2]], [[0, width / 2], [0, 900]]], expect=[
        {"agent": "*", "never_overlaps": True, "from": 30},
        {"agent": "*", "distance_to": {"target": [400, 0], "max": 110}, "from": 3900},
        {"agent": "*", "speed": {"max": 1}, "from": 3900}]))
    sortie("sim", name, "--hash")


def test_neither_order_nor_threads_change_a_bit(sortie):
    crowd = crowd_scene(*CROWDS["door"], 200)
    crowd["agents"] += [agent("b", part("navigate", target="a7"), count=600, radius=5, solid=True,
                              position=[400, 0], scatter={"radius": 350})]
    traces = []
    for threads in (1, 3):
        random.Random(threads).shuffle(crowd["agents"])
        traces.append(sorted(sortie("sim", sortie.write("s.json", crowd), "--every", 200,
                                    "--precision", 9, "--threads", threads).stdout.splitlines()))
    assert traces[0] == traces[1]


def test_it_takes_the_whole_swerve_for_one_that_does_not_avoid(sortie):
    found = play(sortie, agent("cart", position=[300, 0], velocity=[-100, 0], radius=20),
                 agent("a", radius=8, avoidance=True), ticks=300,
                 expect=[{"agent": "*", "min_separation": 27.9}])
    assert found["cart"][300].at == pytest.approx(-200, abs=0.01)


BODY = """extends CharacterBody2D
@export var job := {}
func _physics_process(delta: float) -> void:
\tvar wish: Vector2 = position.direction_to(Vector2(job.target[0], job.target[1])) * 120
\tif "acceleration" in job: velocity = velocity.move_toward(wish, job.acceleration * delta)
\telif "smoothing" in job: velocity = velocity.lerp(wish, job.smoothing * delta)
\telse: velocity = wish
\tmove_and_slide()
"""
SLANT = [[[100, -200], [260, 200]]]
UPRIGHT = [[[100, -200], [100, 900]]]
FLOATING = {"slide": "floating"}
SLIDES = {
    "grounded": (UPRIGHT, [{"target": [900, 700]}]),
    "grounded, on a slant": (SLANT, [{"target": [900, 0]}]),
    "floating": (SLANT, [{"target": [900, 0], **FLOATING}]),
    "head-on": ([[[100, -200], [110, 200]]], [{"target": [900, 0], **FLOATING}]),
    "acceleration": (UPRIGHT, [{"target": [900, 700], "acceleration": 200}]),
    "smoothing": (SLANT, [{"target": [900, 0], "smoothing": 3, **FLOATING}]),
    "round a body at rest": ([], [{"target": [900, 0], **FLOATING},
                                  {"position": [100, 8], "move_speed": 0, "target": [0, 0]}]),
    "two that brush past": ([], [{"target": [900, 0], **FLOATING},
                                 {"position": [201, 11], "target": [-900, 11], **FLOATING}]),
    "two that cross": ([], [{"target": [900, 0], **FLOATING},
                            {"position": [100, -109], "target": [100, 900], **FLOATING}])}


def godot_bodies(sortie, walls, bodies):
    nodes = "".join(
        f'[node name="b{i}" type="CharacterBody2D" parent="."]\n'
        f"position = Vector2{tuple(body.get('position', (0, 0)))}\n"
        f"motion_mode = {int('slide' in body)}\nfloor_block_on_wall = {int(walls != SLANT)}\n" +
        ("" if body.get("move_speed") == 0 else
         f'script = ExtResource("1")\njob = {json.dumps(body)}\n') +
        f'[node name="S" type="CollisionShape2D" parent="b{i}"]\nshape = SubResource("1")\n'
        for i, body in enumerate(bodies)) + "".join(
        '[node name="W" type="StaticBody2D" parent="."]\n'
        '[node name="S" type="CollisionPolygon2D" parent="W"]\n'
        f"polygon = PackedVector2Array{(*a, *b, b[0] + 50, b[1], a[0] + 50, a[1])}\n"
        for a, b in walls)
    sortie.write("body.gd", BODY)
    sortie.write("project.godot", "config_version=5\n")
    sortie.write(".godot/global_script_class_cache.cfg", "list=[]\n")
    sortie.write("main.tscn", '[gd_scene format=3]\n[ext_resource type="Script" '
                 'path="res://body.gd" id="1"]\n[sub_resource type="CircleShape2D" id="1"]\n'
                 f'radius = 8.0\n[node name="Main" type="Node2D"]\n{nodes}')
    return sortie("record", "main.tscn", "--ticks", 300, "--engine", engine(4)[0]).stdout


def greatest_difference(sortie, walls, bodies):
    ours = play(sortie, *(
        agent(f"b{i}", part("chase", target=body["target"]), radius=8, solid=True,
              **{key: value for key, value in body.items() if key != "target"})
        for i, body in enumerate(bodies)), walls=walls, ticks=300)
    return max(abs(complex(float(row["x"]), float(row["y"])) - ours[row["id"]][int(row["tick"])].at)
               for row in csv.DictReader(io.StringIO(godot_bodies(sortie, walls, bodies))))


@pytest.mark.parametrize("name", SLIDES)
def test_a_body_slides_as_godots_does(sortie, name):
    assert greatest_difference(sortie, *SLIDES[name]) < 1


def test_a_pushing_crowd_differs_from_godots_as_the_manual_says(sortie):
    bodies = [{"position": [37 * (i % 4), 29 * (i // 4)], "target": [300, 20], **FLOATING}
              for i in range(12)]
    assert greatest_difference(sortie, [], bodies) < 20


@pytest.mark.parametrize("mode", ["grounded", "floating"])
def test_the_recorded_slides(sortie, mode):
    folder = DATA / "slides"
    ours = sortie("sim", folder / "slide.json", "--set", f"agents.a.slide={mode}").stdout
    sortie("diff", folder / f"slide_{mode}.csv", "-", "--abs", 1, stdin=ours)
