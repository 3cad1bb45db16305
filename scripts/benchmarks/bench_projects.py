"""A made-up Godot project, in which each scene has 24 nodes, two scripts of 72 lines and two
instances. Godot has imported it already, loads each file once, and is timed by the processor,
less its time to start. sortie is timed whole, by the processor, on one thread."""
from collections.abc import Iterator
from pathlib import Path

from harness import PEERS, SORTIE, Headline, Result, Run, godot4, measure

PARTS = 10
METHOD = """

func _on_part_{n}_changed() -> void:
\tfor step: int in range({n} + 3):
\t\thealth = clampf(health - step * speed, 0.0, 100.0)
\t$Body/Part{n}.position += Vector2(health, speed).normalized()
"""


def uid(kind: str, number: int) -> str:
    return f"uid://b{kind}" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def script_text(number: int) -> str:
    head = (f'extends Node2D\n\nconst SHARED := preload("res://f0/{number % 10}.tres")\n\n'
            "@export var speed := 2.0\nvar health := 100.0\n"
            "@onready var body: Node2D = $Body\n\n\n"
            "func _process(delta: float) -> void:\n"
            '\tif Input.is_action_pressed("ui_right"):\n\t\tbody.position.x += speed * delta\n')
    return head + "".join(METHOD.format(n=n) for n in range(PARTS))


def scene_text(number: int, instanced: list[int]) -> str:
    folder = f"res://f{number // 50}"
    text = f'[gd_scene format=3 uid="{uid("s", number)}"]\n\n'
    for half in "ab":
        text += (f'[ext_resource type="Script" uid="{uid(half, number)}" '
                 f'path="{folder}/{number}{half}.gd" id="{half}"]\n')
    for other in sorted(set(instanced)):
        text += (f'[ext_resource type="PackedScene" uid="{uid("s", other)}" '
                 f'path="res://f{other // 50}/{other}.tscn" id="{other}"]\n')
    text += '\n[node name="Root" type="Node2D"]\nscript = ExtResource("a")\n'
    text += '\n[node name="Arm" type="Node2D" parent="."]\nscript = ExtResource("b")\n'
    for owner, above in ((".", ""), ("Arm", "Arm/")):
        text += f'\n[node name="Body" type="Node2D" parent="{owner}"]\n'
        for n in range(PARTS):
            text += (f'\n[node name="Part{n}" type="Sprite2D" parent="{above}Body"]\n'
                     f"position = Vector2({n}, {number})\nmodulate = Color(1, 0.5, 0.5, 1)\n")
    for n, other in enumerate(instanced):
        text += f'\n[node name="Use{n}" parent="." instance=ExtResource("{other}")]\n'
    return text + "".join(f'\n[connection signal="draw" from="Body/Part{n}" to="." '
                          f'method="_on_part_{n}_changed"]' for n in range(3))


def write_project(folder: Path, scenes: int) -> Path:
    for number in range(scenes):
        own = folder / f"f{number // 50}"
        own.mkdir(parents=True, exist_ok=True)
        instanced = [number // 10, number // 20] if number > 0 else []
        (own / f"{number}.tscn").write_text(scene_text(number, instanced))
        for half in "ab":
            (own / f"{number}{half}.gd").write_text(script_text(number))
            (own / f"{number}{half}.gd.uid").write_text(uid(half, number) + "\n")
    for number in range(10):
        (folder / f"f0/{number}.tres").write_text('[gd_resource type="Gradient"]\n[resource]\n')
    (folder / "project.godot").write_text("config_version=5\n")
    return folder


def check(project: Path) -> Run:
    return measure([SORTIE, "validate", project, "--strict", "--threads", 1])


def godot_seconds(project: Path, files: int) -> float:
    engine, env = [godot4(), "--headless", "--path"], {"HOME": str(project.parent)}
    measure([*engine, project, "--import"], repeat=1, env=env)
    script = ["-s", PEERS / "load_project.gd"]
    loading = measure([*engine, project, *script], repeat=2, env=env)
    if f"load_project {files}\n" not in loading.stdout:
        raise RuntimeError("Godot did not load every file")
    empty = write_project(project.parent / "empty", 1)
    return loading.cpu_seconds - measure([*engine, empty, *script], env=env).cpu_seconds


def run(scratch: Path) -> Iterator[Result]:
    project = write_project(scratch / "small", 1000)
    ours, godot = check(project), godot_seconds(project, 3000)
    yield Headline("1,000 scenes and 2,000 scripts, against Godot loading them",
                   godot / ours.cpu_seconds, at_least=20,
                   detail=f"{ours.cpu_seconds:.3f} s, {ours.megabytes:.0f} MB; Godot {godot:.2f} s")
    large = check(write_project(scratch / "large", 10_000))
    yield Result("Time for ten times as many", large.cpu_seconds / ours.cpu_seconds, at_most=12,
                 detail=f"{large.cpu_seconds:.2f} s")
    yield Result("Memory for ten times as many", large.megabytes / ours.megabytes, at_most=12,
                 detail=f"{large.megabytes:.0f} MB")

    crowd = write_project(scratch / "crowd", 2)
    (crowd / "f0/1.tscn").write_text(scene_text(1, [0] * 10_000))
    light = check(crowd)
    with open(crowd / "f0/0.tscn", "a") as scene:
        scene.writelines(f'\n[node name="N{n}" type="Node" parent="."]' for n in range(1000))
    heavy = check(crowd)
    yield Result("10,000 instances of a scene of 1,024 nodes, over those of one of 24",
                 heavy.cpu_seconds / light.cpu_seconds, at_most=1.5,
                 detail=f"{heavy.cpu_seconds:.3f} s, {heavy.megabytes:.0f} MB; "
                        f"{light.cpu_seconds:.3f} s, {light.megabytes:.0f} MB")
