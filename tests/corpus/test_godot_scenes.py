"""Whole scenes are drawn, and collide, as in Godot 4."""
import csv
import json
import math
import random

import numpy
from PIL import Image

from godot import run_level_script
from godot_scenes import cells, ext, external, node, resource, scene, sub
from walls import wrong_probes

ART = [external(name) for name in ("art.png", "art.jpg", "art.webp", "lossy.webp", "prop.tscn")]
TILES = [
    resource("atlas", "TileSetAtlasSource", texture=ext("art.png"), **{
        "0:0/0": 0, "1:0/0": 0, "1:0/0/y_sort_origin": 6, "0:1/0": 0, "0:1/0/z_index": 1,
        "0:0/0/physics_layer_0/polygon_0/points": [-8, -8, 8, -8, 8, 8, -8, 8],
        "1:0/0/physics_layer_1/polygon_0/points": [-8, -8, 8, 8, -8, 8],
        "0:1/0/physics_layer_0/polygon_0/points": [-8, -8, 8, -8, 8, -2, -8, -2],
        "0:1/0/physics_layer_0/polygon_0/one_way": True}),
    resource("props", "TileSetScenesCollectionSource", **{"scenes/1/scene": ext("prop.tscn")}),
    resource("tiles", "TileSet", **{
        "physics_layer_0/collision_layer": 1, "physics_layer_1/collision_layer": 4,
        "sources/0": sub("atlas"), "sources/1": sub("props")})]


def sprite(path, x, y, **more):
    return node(path, "Sprite2D", **{"position": (x, y), "texture": ext("art.png"), **more})


def rect(path, kind, x, y, width, height, **more):
    return node(path, kind, offset_left=x, offset_top=y, offset_right=x + width,
                offset_bottom=y + height, **more)


def layer(path, *each, **more):
    return node(path, "TileMapLayer", tile_set=sub("tiles"), tile_map_data=cells(*each), **more)


BLOCK = [(x, y, 0, (x + y) % 2, int(x == y == 2), 0) for x in range(5) for y in range(5)]
CORNERS = [sprite("First", -60, -20), sprite("Last", 110, 50)]  # A backdrop sets no size.
PICTURES = {
    "sprites": [
        sprite("A", 0, 0), sprite("B", 60, 0, centered=False, offset=(3, -9), flip_h=True),
        sprite("C", 0, 50, hframes=3, vframes=2, frame=4, flip_v=True),
        sprite("D", 60, 60, region_enabled=True, region_rect="Rect2(5, 3, 20, 10)"),
        sprite("E", 0, 130, region_enabled=True, region_rect="Rect2(-9, 0, 110, 70)",
               texture_repeat=2),
        sprite("F", 120, 130, region_enabled=True, region_rect="Rect2(0, 0, 110, 70)",
               texture_repeat=3),
        sprite("G", 150, 20, region_enabled=True, region_rect="Rect2(0, 0, 60, 40)")],
    "transforms": [
        node("P", "Node2D", position=(40, 40), rotation=0.4, scale=(3, 2), texture_filter=1),
        sprite("P/A", 3, 5, skew=0.2), sprite("P/B", 130, 0, top_level=True, texture_filter=1)],
    "smoothing": [sprite("A", 0.25, 0, scale=(3.5, 2.5), rotation=0.3, texture=ext("art.webp"))],
    "formats": [
        resource("part", "AtlasTexture", atlas=ext("art.png"), region="Rect2(8, 4, 20, 12)",
                 margin="Rect2(2, 6, 10, 8)"),
        resource("inner", "AtlasTexture", atlas=sub("part"), region="Rect2(4, 8, 10, 6)"),
        resource("lit", "CanvasTexture", diffuse_texture=ext("art.png")),
        *(sprite(f"S{i}", 50 * i, 0, texture=texture) for i, texture in enumerate(
            [ext("art.jpg"), ext("art.webp"), ext("lossy.webp"), sub("part"), sub("inner"),
             sub("lit")])),
        sprite("Flipped", 0, 50, texture=sub("part"), flip_h=True)],
    "animated": [
        resource("part", "AtlasTexture", atlas=ext("art.png"), region="Rect2(8, 4, 20, 12)"),
        resource("frames", "SpriteFrames", animations="[" + ", ".join(
            f'{{"name": &"{name}", "loop": true, "speed": 5.0, "frames": [{{"duration": 1.0, '
            f'"texture": {first}}}, {{"duration": 1.0, "texture": {ext("art.webp")}}}]}}'
            for name, first in (("default", ext("art.png")), ("run", sub("part")))) + "]"),
        node("A", "AnimatedSprite2D", sprite_frames=sub("frames")),
        node("B", "AnimatedSprite2D", sprite_frames=sub("frames"), animation='&"run"',
             position=(60, 0), flip_h=True),
        node("C", "AnimatedSprite2D", sprite_frames=sub("frames"), frame=1, position=(0, 50))],
    "polygons": [
        node("A", "Polygon2D", polygon=[0, 0, 90, 7, 41, 33, 70, 81, -5, 60], offset=(3, 4),
             color="Color(0.2, 0.6, 0.9, 0.7)"),
        node("B", "Polygon2D", polygon=[100, 0, 190, 10, 170, 80, 95, 60], texture=ext("art.png"),
             texture_offset=(5, 2), texture_scale=(0.5, 0.25), texture_repeat=2, texture_filter=1),
        node("C", "Polygon2D", polygon=[0, 100, 96, 100, 96, 164, 0, 164], texture=ext("art.png"),
             uv=[0, 0, 48, 0, 48, 32, 0, 32], texture_filter=1)],
    "controls": [
        rect("A", "ColorRect", 0, 0, 120, 60, color="Color(0.9, 0.3, 0.1, 1)"),
        node("A/B", "ColorRect", layout_mode=1, anchor_left=0.5, anchor_right=1.0,
             anchor_bottom=0.5, offset_top=4, color="Color(0, 0, 1, 0.5)"),
        rect("C", "ColorRect", 150, 10, 40, 20, rotation=0.5, pivot_offset=(20, 10)),
        rect("D", "TextureRect", 250, 40, 10, 10, texture=ext("art.png"), grow_horizontal=2),
        *(rect(f"T{mode}", "TextureRect", 100 * mode, 80, 96, 96 if mode != 6 else 32,
               texture=ext("art.png"), expand_mode=1, stretch_mode=mode, texture_filter=1,
               flip_h=mode == 0) for mode in range(7))],
    "tints": [
        node("Dusk", "CanvasModulate", color="Color(0.9, 0.8, 1, 1)"),
        sprite("A", 0, 0, modulate="Color(1, 0.5, 0.5, 0.8)", self_modulate="Color(0.5, 1, 1, 1)"),
        sprite("A/B", 20, 10), sprite("Hidden", 9, 9, visible=False), sprite("Hidden/C", 0, 0)],
    "depth": [
        sprite("A", 0, 0, z_index=2), sprite("A/B", 8, 6, z_index=-1), sprite("C", 16, 12),
        sprite("A/D", 4, 18, z_as_relative=False), sprite("C/E", -9, 9, show_behind_parent=True),
        sprite("C/F", 22, 0, top_level=True), sprite("G", 30, 8), node("N", "Node"),
        sprite("N/H", 30, 22), sprite("I", 36, 28), layer("Tiles", *BLOCK, position=(-30, 10))],
    "sorting": [
        node("Y", "Node2D", y_sort_enabled=True), sprite("Y/A", 30, 41), sprite("Y/B", 20, 30),
        sprite("Y/B/Held", 9, 40), node("Y/Inner", "Node2D", y_sort_enabled=True, position=(0, 9)),
        sprite("Y/Inner/C", 50, 26), layer("Y/Tiles", *BLOCK, y_sort_enabled=True, y_sort_origin=3),
        layer("Y/Whole", *BLOCK, position=(60, 33)), sprite("Y/D", 80, 34), sprite("Y/E", 70, 60)],
    "canvases": [
        node("Over", "CanvasLayer", offset=(10, 5), transform="Transform2D(1, 0, 0, 1, 10, 5)"),
        sprite("Over/A", 0, 0, z_index=-5), sprite("B", 20, 10, z_index=9),
        node("Under", "CanvasLayer", layer=-1), sprite("Under/C", 30, 20, z_index=99),
        node("Far", "ParallaxBackground"), node("Far/Hills", "ParallaxLayer"),
        sprite("Far/Hills/D", 40, 30), *CORNERS],
    "repeats": [
        node("Sky", "Parallax2D", repeat_size=(50, 0), repeat_times=3), sprite("Sky/A", 0, 0),
        node("Moon", "Parallax2D", scroll_offset=(7, 20)), sprite("Moon/B", 0, 0), *CORNERS],
    "scene_tiles": [
        node("Y", "Node2D", y_sort_enabled=True), sprite("Y/A", 30, 30),
        layer("Y/Props", (0, 0, 1, 0, 0, 1), (1, 3, 1, 0, 0, 1), (2, 1, 0, 0, 0, 0),
              (5, 1, 1, 0, 0, 4097), (5, 5, 1, 0, 0, 16385), y_sort_enabled=True)]}


def project(sortie):
    draw = random.Random(1)
    art = Image.new("RGBA", (12, 8))
    art.putdata([(*draw.randbytes(3), draw.choice([0, 128] + [255] * 6)) for _ in range(96)])
    art = art.resize((48, 32), Image.NEAREST)
    art.save(sortie.folder / "art.png")
    for name, options in (("art.jpg", {}), ("art.webp", {"lossless": True}), ("lossy.webp", {})):
        art.convert("RGB").save(sortie.folder / name, **options)
    sortie.write("project.godot", "config_version=5\n")
    sortie.write("prop.tscn", scene(
        external("art.png"), resource("box", "RectangleShape2D", size=(10, 22)), sprite("S", 4, 0),
        node("C", "CollisionShape2D", shape=sub("box"), position=(5, 1)), root="StaticBody2D",
        position=(2, 3)))


def test_each_node_and_rule_of_order_is_drawn_as_the_engine_draws_it(sortie):
    project(sortie)
    jobs = []
    for name, parts in PICTURES.items():
        sortie.write(f"{name}.tscn", scene(*ART, *TILES, *parts))
        assert not sortie("preview", f"{name}.tscn", "--bare", "-o", f"{name}.png").stderr
        frame = json.loads(sortie("tiles", "info", f"{name}.tscn", "--json").stdout)["picture"]
        jobs.append({"name": name, "corner": [side - 8 for side in frame["min"]],
                     "size": [high - low + 16 for low, high in zip(frame["min"], frame["max"])]})
    run_level_script(sortie.folder, "whole", {"scenes": jobs}, draws=True)
    unlike = {}
    for name in PICTURES:
        # The engine's colours are multiplied by their alpha already.
        engine = numpy.array(Image.open(sortie.folder / f"{name}.engine.png").convert("RGBA"), int)
        ours = Image.open(sortie.folder / f"{name}.png").convert("RGBA").convert("RGBa")
        ours = numpy.pad(numpy.array(ours, int), ((8, 8), (8, 8), (0, 0)))
        unlike[name] = (abs(ours - engine).max(2) > 2).sum() / (engine[..., 3] > 0).sum()
    assert not {name: share for name, share in unlike.items() if not share < 0.01}


def test_bodies_are_walls_where_the_engine_has_them(sortie):
    project(sortie)
    shapes = [resource("box", "RectangleShape2D", size=(40, 14)),
              resource("usual", "RectangleShape2D"),
              resource("ball", "CircleShape2D", radius=21),
              resource("floor", "WorldBoundaryShape2D"),
              resource("pill", "CapsuleShape2D", radius=7, height=50),
              resource("wedge", "ConvexPolygonShape2D", points=[0, 0, 30, 5, 10, 25])]
    draw = random.Random(3)
    parts = []
    for i in range(40):
        kind = ["StaticBody2D", "AnimatableBody2D", "StaticBody2D", "Area2D", "CharacterBody2D"]
        parts += [
            node(f"B{i}", kind[i % 5], position=(draw.uniform(0, 500), draw.uniform(-400, -40)),
                 rotation=draw.uniform(0, 6), scale=(draw.choice([1, 2]), draw.choice([1, -1.5])),
                 collision_layer=draw.choice([1, 1, 2, 6, 0]), visible=i % 3 == 0,
                 process_mode=4 * (i == 10)),
            node(f"B{i}/S", "CollisionShape2D", position=(5, -3), disabled=i % 11 == 0,
                 shape=sub(draw.choice(["box", "usual", "ball", "pill", "wedge"])),
                 one_way_collision=i % 7 == 0),
            node(f"B{i}/P", "CollisionPolygon2D", polygon=[20, 0, 50, 0, 50, 30, 35, 8, 20, 30])]
    sortie.write("l.tscn", scene(
        *ART, *TILES, *shapes, *parts, node("Prop", ext("prop.tscn"), position=(-50, 0)),
        layer("Tiles", *BLOCK, (7, 1, 1, 0, 0, 1), (9, 1, 1, 0, 0, 4097), rotation=0.1),
        node("Floor", "StaticBody2D", position=(0, 90), rotation=0.05),
        node("Floor/S", "CollisionShape2D", shape=sub("floor"))))
    probes = run_level_script(sortie.folder, "physics", {"scene": "res://l.tscn"})["probes"]
    for mask in (None, 1, 2, 4):
        assert sum(layers & (mask or -1) != 0 for _, _, layers in probes) > 20
        assert not wrong_probes(sortie, "l.tscn", probes, mask), mask


def test_an_agent_passes_a_one_way_platform_as_a_character_body_does(sortie):
    project(sortie)
    sortie.write("l.tscn", scene(
        *ART, *TILES, resource("edge", "SegmentShape2D", a=(40, 0), b=(-40, 0)),
        resource("box", "RectangleShape2D", size=(80, 10)),
        layer("Tiles", *((x, 0, 0, 0, 1, 0) for x in range(-3, 3))),
        node("Edge", "StaticBody2D", position=(300, 0)),
        node("Edge/S", "CollisionShape2D", shape=sub("edge"), one_way_collision=True),
        node("Gate", "StaticBody2D", position=(600, 0), rotation=math.pi / 2),
        node("Gate/S", "CollisionShape2D", shape=sub("box"), one_way_collision=True)))
    moves = [(x + dx, dy, vx, vy) for x in (0, 300, 600) for dx, dy, vx, vy in [
        (3, -30, 0, 90), (3, 30, 0, -90), (-70, 3, 120, 0), (70, 3, -120, 0), (-20, -30, 50, 90),
        (-20, 30, 50, -90), (3, -2, 0, 90), (-30, 3, 90, 0), (30, 3, -90, 0)]]
    engine = run_level_script(sortie.folder, "physics", {
        "scene": "res://l.tscn", "moves": moves, "radius": 6, "ticks": 40})["moves"]
    sortie.write("s.json", json.dumps({
        "kind": "scene", "ticks": 40, "level": {"file": "l.tscn"},
        "agents": [{"id": f"a{i}", "position": [x, y], "radius": 6, "slide": "floating",
                    "move_speed": math.hypot(vx, vy),
                    "components": [{"type": "chase", "target": [x + 1e3 * vx, y + 1e3 * vy]}]}
                   for i, (x, y, vx, vy) in enumerate(moves)]}))
    rows = list(csv.DictReader(sortie("sim", "s.json").stdout.splitlines()))[-len(moves):]
    ours = [(float(row["x"]), float(row["y"])) for row in rows]
    assert not [(move, a, b) for move, a, b in zip(moves, ours, engine) if math.dist(a, b) > 1]
    assert sum(math.dist(move[:2], end) < 30 for move, end in zip(moves, engine)) >= 3
