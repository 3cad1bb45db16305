"""`record` beside the engine alone, and a scene over a large recording."""
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path

from harness import SORTIE, Headline, Result, godot4, measure

NODES = 200
TICKS = 3600
WALKER = """extends CharacterBody2D
func _physics_process(delta: float) -> void:
\trotation += delta
\tvelocity = transform.x * 100.0
\tmove_and_slide()
"""
DRIFTER = """extends Node2D
func _physics_process(delta: float) -> void:
\trotation += delta
\tposition += transform.x * 100.0 * delta
"""
# Three of its ten variables change on every tick, and two more now and then.
FIGHTER = """extends CharacterBody2D
var health := 100
var speed = 100.0
var title := "grunt"
var is_angry := false
var aim := Vector2.ZERO
var cooldown := 0.0
var age = 0
var shots := 0
var loot := [1, 2]
var target: Node
func _physics_process(delta: float) -> void:
\trotation += delta
\taim = transform.x
\tage += 1
\tcooldown -= delta
\tif cooldown < 0:
\t\tcooldown = 0.5
\t\tshots += 1
\t\tis_angry = not is_angry
\tvelocity = aim * speed
\tmove_and_slide()
"""
BRANCHER = """extends Node2D
func _physics_process(_delta: float) -> void:
\tvar sum := 0
\tfor i in 100:
\t\tif i % 3 == 0:
\t\t\tsum += i
\t\telif i % 3 == 1:
\t\t\tsum -= 1
\t\telse:
\t\t\tsum += 2
\tposition.x = sum
"""


def write_game(folder: Path, node: str, script: str) -> list[object]:
    """Returns the command that records the game, which has been imported."""
    folder.mkdir()
    (folder / "project.godot").write_text('[application]\nrun/main_scene="res://main.tscn"\n')
    (folder / "node.gd").write_text("class_name Mover\n" + script)
    shape = ('[node name="S" type="CollisionShape2D" parent="n{}"]\nshape = SubResource("1")\n'
             if "Body" in node else "")
    (folder / "main.tscn").write_text(
        '[gd_scene format=3]\n[ext_resource type="Script" path="res://node.gd" id="1"]\n'
        '[sub_resource type="CircleShape2D" id="1"]\n[node name="Main" type="Node2D"]\n' + "".join(
            f'[node name="n{i}" type="{node}" parent="."]\nscript = ExtResource("1")\n'
            f"position = Vector2({i % 20 * 50}, {i // 20 * 50})\n{shape.format(i)}"
            for i in range(NODES)))
    command = [SORTIE, "record", folder, "--engine", godot4(), "-o", folder.with_suffix(".csv")]
    measure([*command, "--ticks", 1], repeat=1)
    return [*command]


def overhead(folder: Path, title: str, command: list[object], *flags: object,
             at_most: float = 1.5) -> Iterator[Result]:
    command = [*command, *flags]
    ours = measure([*command, "--ticks", TICKS])
    alone = measure([godot4(), "--headless", "--fixed-fps", 60, "--quit-after", TICKS, "--path",
                     folder], env={"HOME": str(folder.parent)})
    yield Headline(f"Time to record {NODES} {title}, over the engine alone",
                   ours.seconds / alone.seconds,
                   at_most=at_most, detail=f"{ours.seconds:.2f} s against {alone.seconds:.2f} s")
    if flags:
        short = measure([*command, "--ticks", TICKS // 10], repeat=1)
        yield Result("its memory, over that of a tenth of it", ours.megabytes / short.megabytes,
                     at_most=1.1, detail=f"{ours.megabytes:.0f} and {short.megabytes:.0f} MB")


def after_edits(folder: Path, command: list[object]) -> Iterator[Result]:
    short = [*command, "--ticks", 60]
    warm = measure(short, repeat=5).seconds
    edited = []
    for speed in range(101, 106):
        (folder / "node.gd").write_text("class_name Mover\n" + DRIFTER.replace("100", str(speed)))
        edited.append(measure(short, repeat=1).seconds)
    yield Result("a second's recording after an edit to a function, over a warm one",
                 min(edited) / warm, at_most=1.5,
                 detail=f"{min(edited):.2f} s against {warm:.2f} s")

    for number in range(5000):
        suffix, text = [(".gd", DRIFTER * 10), (".tscn", '[gd_scene format=3]\n[node name="A"]\n'),
                        (".tres", '[gd_resource type="Resource" format=3]\n[resource]\n'),
                        (".png", "never loaded"), (".json", "{}")][number % 5]
        (folder / f"part{number // 50}").mkdir(exist_ok=True)
        (folder / f"part{number // 50}/file{number}{suffix}").write_text(text)
    time.sleep(2)  # A file younger than this is compared by its bytes.
    large = measure(short, repeat=6).seconds
    yield Result("what 5,000 more files add to that warm run", large - warm, "s", at_most=0.2,
                 detail=f"{large:.2f} s against {warm:.2f} s")


def coverage(folder: Path, title: str, command: list[object], ticks: int) -> Result:
    plain = measure([*command, "--ticks", ticks]).seconds
    lcov = folder.with_suffix(".info")
    probed = measure([*command, "--ticks", ticks, "--coverage", lcov]).seconds
    return Result(f"coverage of {title}, over a plain recording", probed / plain, at_most=2,
                  detail=f"{probed:.2f} s against {plain:.2f} s")


def large_recordings(scratch: Path) -> Iterator[Result]:
    (scratch / "crowd.json").write_text(json.dumps({"agents": [{
        "id": "a", "count": 1000, "scatter": {"radius": 3000},
        "components": [{"type": "cruise", "speed": 90, "turn_rate": 10}]}]}))
    (scratch / "check.json").write_text(json.dumps({"recording": "crowd.csv", "expect": [
        {"agent": "*", "steady": True}, {"agent": "*", "speed": {"max": 91}}]}))
    runs = []
    for ticks in (940, 9400):
        measure([SORTIE, "sim", "crowd.json", "--ticks", ticks, "-o", "crowd.csv"], cwd=scratch,
                repeat=1)
        runs.append(measure([SORTIE, "sim", "check.json", "--hash", "--threads", 1], cwd=scratch))
    size = (scratch / "crowd.csv").stat().st_size / 1e6
    (scratch / "crowd.csv").unlink()
    yield Result(f"memory to check a recording of {size:.0f} MB", runs[1].megabytes, "MB",
                 at_most=100)
    yield Result("its time, over that of a tenth of it", runs[1].seconds / runs[0].seconds,
                 at_most=12, detail=f"{runs[1].seconds:.2f} s against {runs[0].seconds:.2f} s")


def run(scratch: Path) -> Iterator[Result]:
    os.environ["SORTIE_CACHE"] = str(scratch / "cache")
    bodies, plain, branches = scratch / "bodies", scratch / "plain", scratch / "branches"
    yield from overhead(bodies, "sliding bodies", write_game(bodies, "CharacterBody2D", WALKER))
    command = write_game(plain, "Node2D", DRIFTER)
    yield from overhead(plain, "two-line scripts", command)
    events = scratch / "events"
    yield from overhead(events, "bodies of ten variables, with events",
                        write_game(events, "CharacterBody2D", FIGHTER), "--events",
                        scratch / "events.out", at_most=2)
    yield coverage(plain, "those scripts", command, TICKS)
    yield coverage(branches, "a tight loop of branches", write_game(branches, "Node2D", BRANCHER),
                   600)
    yield from after_edits(plain, command)
    yield from large_recordings(scratch)
