"""Ordinary Godot levels, made from the fixture's tile set. Only the call of Godot's brush is timed,
while sortie also starts, reads and writes, and the bench checks that both give the same tiles."""
import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, SORTIE, Headline, Result, gdscript, godot4, measure


def cavern(scratch: Path, side: int, name: str) -> Path:
    """A scene in which four cells in five are rock, at random. Its tiles are right."""
    draw = random.Random(side)
    grid = scratch / "grid.txt"
    grid.write_text("".join("".join(".#"[draw.random() < 0.8] for _ in range(side)) + "\n"
                            for _ in range(side)))
    measure([SORTIE, "tiles", "build", grid, "--layout", "terrain", "--into", scratch / "cave.tscn",
             "-o", scratch / name], repeat=1)
    return scratch / name


def ldtk_rules(scratch: Path) -> Result:
    """The peer is an edit of one cell in the same file with the rules turned off, which reads and
    writes as much and runs no rule."""
    draw = random.Random(1)
    world = json.loads((ROOT / "fixtures/ldtk/world.ldtk").read_text())
    definition, layer = world["defs"]["layers"][0], world["levels"][0]["layerInstances"][0]
    groups = definition["autoRuleGroups"]
    groups.insert(0, {"uid": 7, "name": "More", "rules": [
        {"uid": 100 + number, "size": 5, "tileRectsIds": [[4], [7], [10]], "flipX": True,
         "flipY": number % 2 == 0, "chance": 0.5, "breakOnMatch": number % 3 == 0,
         "perlinActive": number % 10 == 0, "perlinSeed": number,
         "pattern": [draw.choice([0, 0, 0, 1, -1]) for _ in range(25)]}
        for number in range(100 - sum(len(group["rules"]) for group in groups))]})
    layer.update(__cWid=256, __cHei=256, intGridCsv=draw.choices([0, 1, 2], [4, 5, 1], k=65536))
    (scratch / "world.ldtk").write_text(json.dumps(world))
    measure([SORTIE, "tiles", "build", "world.ldtk", "--layout", "rules", "--in-place"],
            cwd=scratch, repeat=1)
    text = (scratch / "world.ldtk").read_text()
    (scratch / "plain.ldtk").write_text(text.replace('"tilesetDefUid": 2', '"tilesetDefUid": null'))
    ours, plain = (measure([SORTIE, "tiles", "edit", name, "--layout", "rules", "--erase",
                            "9,9:12,12", "-o", "out.ldtk"], cwd=scratch)
                   for name in ("world.ldtk", "plain.ldtk"))
    return Result("256×256 LDtk grid under 100 rules, against reading and writing its file",
                  ours.seconds / plain.seconds, at_most=2,
                  detail=f"{len(text) / 1e6:.1f} MB: {ours.seconds * 1000:.0f} ms against "
                         f"{plain.seconds * 1000:.0f} ms")


def crowded(scratch: Path, count: int) -> Path:
    """A scene of rocks, each a static body with a sprite, on one floor as long as the level."""
    draw = random.Random(count)
    side = 40 * count ** 0.5
    rocks = "".join(
        f'[node name="R{number}" type="StaticBody2D" parent="."]\n'
        f"position = Vector2({draw.uniform(0, side)}, {draw.uniform(0, side)})\n"
        f"rotation = {draw.uniform(0, 6)}\n"
        f'[node name="C" type="CollisionShape2D" parent="R{number}"]\nshape = SubResource("box")\n'
        f'[node name="S" type="Sprite2D" parent="R{number}"]\ntexture = ExtResource("art")\n'
        "region_enabled = true\nregion_rect = Rect2(0, 0, 16, 16)\n" for number in range(count))
    path = scratch / f"rocks{count}.tscn"
    path.write_text(
        '[gd_scene format=3]\n[ext_resource type="Texture2D" path="rock.png" id="art"]\n'
        '[sub_resource type="RectangleShape2D" id="box"]\n'
        f'[node name="Level" type="StaticBody2D"]\ny_sort_enabled = true\n{rocks}'
        '[node name="Floor" type="CollisionPolygon2D" parent="."]\n'
        f"polygon = PackedVector2Array(0, 0, {side}, 0, {side}, 9, 0, 9)\n")
    return path


def piled(scratch: Path, count: int) -> Path:
    """A map of 10 by 10 cells, whose one tile has this many triangles that overlap."""
    draw = random.Random(count)
    objects = "".join('<object><polygon points="{}"/></object>'.format(" ".join(
        f"{draw.uniform(0, 16):.2f},{draw.uniform(0, 16):.2f}" for _ in range(3)))
        for _ in range(count))
    path = scratch / f"piled{count}.tmx"
    path.write_text(
        '<map width="10" height="10" tilewidth="16" tileheight="16"><tileset firstgid="1" '
        f'tilewidth="16" tileheight="16"><tile id="0"><objectgroup>{objects}</objectgroup></tile>'
        '</tileset><layer name="L" width="10" height="10"><data encoding="csv">'
        f'{",".join("1" * 100)}</data></layer></map>')
    return path


def run(scratch: Path) -> Iterator[Result]:
    shutil.copytree(ROOT / "fixtures/cave", scratch, dirs_exist_ok=True)
    home = {"HOME": str(scratch)}
    measure([godot4(), "--headless", "--import"], cwd=scratch, env=home, repeat=1)
    cavern(scratch, 256, "large.tscn")
    cells, engine = gdscript("terrain_brush", scratch, {})
    ours = measure([SORTIE, "tiles", "build", "stale.tscn", "--layout", "terrain", "-o",
                    "out.tscn"],
                   cwd=scratch)
    measure([SORTIE, "diff", "brushed.tscn", "out.tscn"], cwd=scratch, repeat=1)
    yield Headline("A terrain of 256×256, against Godot's brush",
                   engine / ours.seconds, at_least=50,
                   detail=f"{cells:,.0f} cells: {ours.seconds * 1000:.0f} ms; Godot {engine:.1f} s")

    room = cavern(scratch, 40, "room.tscn")
    (scratch / "rooms").mkdir()
    for number in range(500):
        shutil.copy(room, scratch / f"rooms/{number}.tscn")
    ours = measure([SORTIE, "validate", "--strict", "rooms"], cwd=scratch)
    start = measure([godot4(), "--headless", "--quit-after",
                    1, "rooms/0.tscn"], cwd=scratch, env=home)
    yield Result("Validating 500 scenes of 40×40, against Godot starting with one",
                 start.seconds / ours.seconds, at_least=1,
                 detail=f"{ours.seconds:.2f} s; Godot {start.seconds:.2f} s")

    caverns = [cavern(scratch, side, f"{side}.tscn") for side in (100, 316)]
    rocks = [crowded(scratch, count) for count in (1000, 10000)]
    piles = [piled(scratch, count) for count in (20, 200)]
    walls, picture = ["tiles", "walls", "-o", "walls.json"], ["preview", "-o", "level.png"]
    for name, args, levels in (("walls of ten times the cells", walls, caverns),
                               ("a picture of ten times the cells", picture, caverns),
                               ("walls of ten times the nodes", walls, rocks),
                               ("a picture of ten times the nodes", picture, rocks),
                               ("walls of ten times the polygons in a tile", walls, piles)):
        small, large = (measure([SORTIE, *args, level], cwd=scratch) for level in levels)
        yield Result(f"Time for {name}", large.seconds / small.seconds,
                     at_most=12, detail=f"{small.seconds * 1000:.0f} ms, {small.megabytes:.0f} MB; "
                                        f"{large.seconds * 1000:.0f} ms, {large.megabytes:.0f} MB")
    yield ldtk_rules(scratch)
