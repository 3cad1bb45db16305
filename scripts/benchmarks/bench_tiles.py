"""Rebuilds against GDScript and Tiled, and how their cost grows with the cells."""
import base64
import json
import random
import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import SORTIE, Headline, Result, Run, gdscript, measure

Places = Sequence[tuple[int, int]]
SCENE = ('[gd_scene format=4]\n\n[node name="Level" type="Node2D"]\n\n'
         '[node name="Physical" type="TileMapLayer" parent="."]\n'
         'tile_map_data = PackedByteArray("{}")\n\n'
         '[node name="Visual" type="TileMapLayer" parent="."]\n')


def noise(side: int) -> Places:
    """Three cells in five are solid, at random: every mask is common, and none is predictable."""
    draw = random.Random(side)
    return [(x, y) for y in range(side) for x in range(side) if draw.random() < 0.6]


def write_text(path: Path, places: Places, side: int) -> Path:
    rows = [bytearray(b"." * side) for _ in range(side)]
    for x, y in places:
        rows[y][x] = ord("#")
    path.write_bytes(b"\n".join(rows))
    return path


def write_scene(path: Path, places: Places) -> Path:
    """Godot saves cells in the order in which they were painted, so these are shuffled."""
    cells = [struct.pack("<hh8x", x, y) for x, y in places]
    random.Random(1).shuffle(cells)
    path.write_text(SCENE.format(base64.b64encode(b"\0\0" + b"".join(cells)).decode()))
    return path


def write_json(path: Path, places: Places) -> Path:
    path.write_text(json.dumps({"physical": {"cells": [{"pos": at} for at in places]}}))
    return path


def make_stale(level: Path) -> Path:
    """Gives the level a full visual layer with every tile wrong, so that all must be redone."""
    measure([SORTIE, "tiles", "build", level, "--in-place", "--layout", "standard"], repeat=1)
    return level


def rebuild(level: Path, repeat: int = 5) -> Run:
    return measure([SORTIE, "tiles", "build", level, "-o", level.with_stem("out")], repeat=repeat)


def against_gdscript(scratch: Path) -> Iterator[Result]:
    places = noise(512)
    ours = rebuild(make_stale(write_scene(scratch / "level.tscn", places)))
    text = write_text(scratch / "level.txt", places, 512)
    seconds, count, total = gdscript("update_all", scratch, {"LEVEL": str(text)})

    data = re.findall(r'PackedByteArray\("(.*)"', (scratch / "out.tscn").read_text())[1]
    tiles = [u + 5 * v for u, v in struct.iter_unpack("<6xHH2x", base64.b64decode(data)[2:])]
    if (len(tiles), sum(tiles)) != (count, total):
        raise RuntimeError("sortie and update_all.gd made different tiles")
    yield Headline("A dual grid of 512×512, against GDScript",
                   seconds / ours.seconds, at_least=25,
                   detail=f"{ours.seconds:.2f} s against {seconds:.2f} s")


def tiled_seconds(level: Path) -> float:
    return measure(["tiled", "--export-map", "tmx", level, level.with_stem("theirs")],
                   env={"QT_QPA_PLATFORM": "offscreen", "HOME": str(level.parent),
                        "XDG_RUNTIME_DIR": str(level.parent)}).seconds


def against_tiled(scratch: Path) -> Iterator[Result]:
    text = write_text(scratch / "map.txt", [at for at in noise(1024) if max(at) < 1023], 1024)
    measure([SORTIE, "tiles", "atlas", "-o", scratch / "atlas.png"], repeat=1)
    measure([SORTIE, "tiles", "build", write_text(scratch / "dot.txt", [(0, 0)], 1),
             "-o", scratch / "dot.tmx"], repeat=1)
    start_up = tiled_seconds(scratch / "dot.tmx")
    for name, encoding in (("CSV", '"csv"'), ("zlib", '"base64" compression="zlib"')):
        level = scratch / "map.tmx"
        measure([SORTIE, "tiles", "build", text, "-o", level], repeat=1)
        level.write_text(re.sub(r'"csv">[^<]*', encoding + ">", level.read_text()))
        measure([SORTIE, "tiles", "build", text, "--into", level, "--layout", "standard"], repeat=1)
        ours = rebuild(level)
        theirs = tiled_seconds(level) - start_up
        yield Result(f"1024×1024 TMX in {name}, rebuilt, over Tiled converting it",
                     theirs / ours.seconds, at_least=1,
                     detail=f"{ours.seconds * 1e3:.0f} ms; Tiled {theirs:.2f} s, "
                            f"after {start_up:.2f} s to start")


def scattered(count: int, reach: int) -> Places:
    draw = random.Random(count)
    places: set[tuple[int, int]] = set()
    while len(places) < count:
        places.add((draw.randint(-reach, reach), draw.randint(-reach, reach)))
    return sorted(places)


def scaling(scratch: Path) -> Iterator[Result]:
    for name, write, file, few, many in (
            ("close together", write_scene, "near.tscn", noise(500), noise(1581)),
            ("over all that Godot can hold", write_scene, "far.tscn",
             scattered(50_000, 32_000), scattered(500_000, 32_000)),
            ("up to two billion apart", write_json, "far.json",
             scattered(10_000, 999_999_999), scattered(100_000, 999_999_999))):
        small, large = (rebuild(make_stale(write(scratch / file, places)), repeat=3)
                        for places in (few, many))
        yield Result(f"Time for ten times the cells, {name}", large.seconds / small.seconds,
                     at_most=12, detail=f"{small.seconds * 1e3:.0f} ms for {len(few):,}, "
                                        f"{large.seconds * 1e3:.0f} ms for {len(many):,}")
        yield Result(f"Memory for ten times the cells, {name}", large.megabytes / small.megabytes,
                     at_most=12, detail=f"{small.megabytes:.0f} MB, {large.megabytes:.0f} MB")


def run(scratch: Path) -> Iterator[Result]:
    yield from against_gdscript(scratch)
    yield from against_tiled(scratch)
    yield from scaling(scratch)
