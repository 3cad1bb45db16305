"""Tiled's maps, with Tiled itself as the judge."""
import base64
import gzip
import json
import re
import struct
import zlib

import pytest
from PIL import Image

from driver import FIXTURES
from levels import STANDARD, autotiled, blobs, json_layers, json_level, plain, run_tiled

SOLID = blobs(19, 18)
SIZE = 20
STRIP = FIXTURES / "levels/five-tiles.png"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}


def data(cells, width=SIZE, height=SIZE, first=1):
    ids = (first + cells[x, y][1] + 4 * cells[x, y][2] if (x, y) in cells else 0
           for y in range(height) for x in range(width))
    return '<data encoding="csv">\n' + ",".join(map(str, ids)) + "\n</data>"


def layer(name, content, more=""):
    return f' <layer name="{name}" width="{SIZE}" height="{SIZE}"{more}>\n  {content}\n </layer>\n'


def tmx(*layers, infinite=0, orientation="orthogonal"):
    sheet = ('tilewidth="24" tileheight="24" tilecount="16" columns="4">'
             '<image source="atlas.png" width="96" height="96"/></tileset>\n')
    return (f"<?xml version='1.0' encoding='UTF-8'?>\n<!-- R&D -->\n<map orientation="
            f'"{orientation}" width="{SIZE}" height="{SIZE}" tilewidth="24" tileheight="24" '
            f'infinite="{infinite}">\n <tileset firstgid="1" name="a&#98;" {sheet}'
            f' <tileset firstgid="17" name="b" {sheet}{"".join(layers)}</map>\n')


def build(sortie, name, *flags, code=0):
    before = sortie.read(name)
    result = sortie("tiles", "build", name, "--in-place", "--layout", "standard", *flags, code=code)
    assert code == 0 or sortie.read(name) == before
    return result.stderr


@pytest.fixture
def atlas(sortie):
    sortie("tiles", "atlas", STRIP, "-o", "atlas.png", "--layout", "standard", "--tsx", "atlas.tsx")


def exported(sortie, name):
    """{layer: {(x, y): id}} as Tiled reads a map."""
    run_tiled(sortie.folder, "tiled", "--export-map", "json", name, "seen.json")
    layers = {}
    for found in json.loads(sortie.read("seen.json"))["layers"]:
        cells = layers[found["name"]] = {}
        for block in found.get("chunks", [found]):
            ids = block["data"]
            if isinstance(ids, str):
                raw = base64.b64decode(ids)
                raw = zlib.decompress(raw, 47) if found.get("compression") else raw
                ids = [word for word, in struct.iter_unpack("<I", raw)]
            cells.update({(block["x"] + i % block["width"], block["y"] + i // block["width"]): word
                          for i, word in enumerate(ids) if word})
    return layers


def ids(cells, first=1):
    return {at: first + u + 4 * v for at, (_, u, v, _) in cells.items()}


ENCODINGS = {"xml": "", "csv": 'encoding="csv"', "base64": 'encoding="base64"',
             **{name: f'encoding="base64" compression="{name}"'
                for name in ["zlib", "gzip", "zstd"]}}


@pytest.mark.parametrize("infinite", [0, 1], ids=["fixed", "infinite"])
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("extension", ["tmx", "tmj"])
def test_we_read_what_tiled_writes_and_it_reads_what_we_write(sortie, atlas, extension, encoding,
                                                              infinite):
    # Tiled saves every layer in the encoding of the last one that it read.
    sortie.write("in.tmx", tmx(layer("physical", data(SOLID)),
                               layer("visual", f"<data {ENCODINGS[encoding]}/>"),
                               infinite=infinite))
    name = f"map.{extension}"
    run_tiled(sortie.folder, "tiled", "--export-map", {"tmx": "tmx", "tmj": "json"}[extension],
              "in.tmx", name)
    before = sortie.read(name).decode()
    assert encoding in before or encoding in ("xml", "csv")
    more = {(-20, -3): (0, 0, 0, 0)} if infinite else {(18, 18): (0, 0, 0, 0)}
    sortie("tiles", "edit", name, "--in-place", "--layout", "standard", "--source-id", 1,
           "--place", "{},{}".format(*list(more)[0]))
    after = sortie.read(name).decode()
    spelling = r'encoding.{2,3}\w+|compression\b.{2,3}\w+'
    assert re.findall(spelling, after) == re.findall(spelling, before)
    if encoding == "zstd":  # Python has no zstd, so Tiled is made to save in another encoding.
        blank = ('<layer name="z" width="1" height="1"><data encoding="csv"/></layer></map>',
                 '{"type":"tilelayer","name":"z","width":1,"height":1,"data":[0]}')
        if extension == "tmx":
            sortie.write(name, after.replace("</map>", blank[0]))
        else:
            whole = json.loads(after)
            sortie.write(name, {**whole, "layers": whole["layers"] + [json.loads(blank[1])]})
    seen = exported(sortie, name)
    assert seen["physical"] == ids({**SOLID, **more})
    assert seen["visual"] == ids(autotiled({**SOLID, **more}, STANDARD), first=17)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("old", [data(autotiled([(3, 3)], STANDARD)), '<data encoding="csv"/>'])
def test_only_the_visual_data_changes(sortie, line_end, old):
    def text(visual):
        return tmx(layer("Physical", data(SOLID)), " <group name='g'>\n",
                   layer("Visual", visual, " offsetx='-12'"), " </group>\n").replace("\n", line_end)
    build(sortie, sortie.write("m.tmx", text(old)))
    rows = re.sub(r"((\d+,){%d})" % SIZE, "\\1\n", data(autotiled(SOLID, STANDARD)))
    assert sortie.read("m.tmx") == text(rows).encode()


def test_a_layer_with_no_data_gets_some(sortie, atlas):
    build(sortie, sortie.write("m.tmx", tmx(
        layer("physical", data(SOLID)), f'<layer name="visual" width="{SIZE}" height="{SIZE}"/>')))
    assert exported(sortie, "m.tmx")["visual"] == ids(autotiled(SOLID, STANDARD))


@pytest.mark.parametrize("extension", ["tmx", "tmj"])
@pytest.mark.parametrize("solid", [SOLID, plain([(0, 0), (300, -300)])], ids=["dense", "sparse"])
def test_new_maps_open_in_tiled_and_round_trip(sortie, atlas, extension, solid):
    name = f"maps/new.{extension}"
    sortie("tiles", "build", sortie.write("l.json", json_level(physical=solid)), "-o", name,
           "--layout", "standard", "--atlas", "atlas.png")
    assert b'"../atlas.png"' in sortie.read(name)
    assert exported(sortie, name) == {"physical": ids(solid),
                                      "visual": ids(autotiled(solid, STANDARD))}
    sortie("tiles", "build", name, "--layout", "standard", "-o", "back.json")
    assert json_layers(sortie.read("back.json")) == {"physical": solid,
                                                     "visual": autotiled(solid, STANDARD)}


def test_a_value_that_is_not_on_the_sheet_gets_a_tile_set_of_its_own(sortie):
    sortie("tiles", "build", sortie.write("l.csv", "9\n"), "--layout", "standard", "-o", "m.tmx")
    assert exported(sortie, "m.tmx") == {"physical": {(0, 0): 17 + 9},
                                         "visual": ids(autotiled([(0, 0)], STANDARD))}


def test_external_tile_sets_and_solid_ids(sortie, atlas):
    text = tmx(layer("physical", data({(1, 1): (0, 2, 1, 0), (5, 5): (0, 0, 0, 0)})),
               layer("visual", data({})))
    text = re.sub(r'<tileset firstgid="1".*', '<tileset firstgid="1" source="../atlas.tsx"/>', text)
    name = sortie.write("maps/m.tmx", text)
    build(sortie, name, "--solid", 7)
    assert exported(sortie, name)["visual"] == ids(autotiled([(1, 1)], STANDARD))
    sortie("tiles", "build", name, "--check", "--layout", "standard", "--solid", "2,1")
    (sortie.folder / "atlas.tsx").unlink()
    assert "missing-file" in build(sortie, name, code=2)


def packed_data(raw, compression, cut=0):
    stored = PACKERS[compression](raw)
    return (f'<data encoding="base64" compression="{compression}">'
            f"{base64.b64encode(stored[:len(stored) - cut]).decode()}</data>")


@pytest.mark.parametrize("content, words", [
    (data(SOLID, height=SIZE - 1), "380 cells"), (data(SOLID, height=SIZE + 1), "420 cells"),
    ('<data encoding="csv">1,x</data>', '"x"'), ('<data encoding="csv">4294967296</data>', "id"),
    ('<data encoding="base64">AAA</data>', "base64"), (packed_data(bytes(1596), ""), "fewer"),
    (packed_data(bytes(1600), "zlib", cut=2), "cut short"),
    (packed_data(bytes(1600), "gzip", cut=5), "cut short"),
    (packed_data(bytes(20_000_000), "zlib"), "more than the 1,600 bytes"),
    ('<data encoding="base64" compression="zstd">AAAA</data>', "corrupt"),
    ('<data encoding="base64" compression="lz4">AAAA</data>', "lz4"),
    ('<data encoding="hex">00</data>', "hex"), ("<data>1,2</data>", "encoding"),
    ('<data encoding="csv"><chunk x="0" y="0" width="5000" height="5000">0</chunk></data>',
     "16,777,216")], ids=range(14))
def test_damaged_data_is_named(sortie, content, words):
    name = sortie.write("m.tmx", tmx(layer("physical", data(SOLID)), layer("visual", content)))
    stderr = build(sortie, name, code=2)
    assert words in stderr and 'layer "visual"' in stderr
    sortie("validate", name, code=1)


@pytest.mark.parametrize("flags, words", [
    (["--source-id", "2"], "2 tile sets"), (["--layout", "five"], "4 columns"),
    (["--layout", "five-alt"], "no alternative tiles")])
def test_what_the_map_cannot_hold_is_an_error(sortie, flags, words):
    name = sortie.write("m.tmx", tmx(layer("physical", data(SOLID)), layer("visual", data({}))))
    assert words in sortie("tiles", "build", name, *flags, code=2).stderr


def test_tiles_off_the_edge_need_clip(sortie):
    name = sortie.write("m.tmx", tmx(layer("physical", data(plain([(19, 19)]))),
                                     layer("visual", data({}))))
    assert "--clip" in build(sortie, name, code=2)
    build(sortie, name, "--clip")
    sortie("tiles", "build", name, "--layout", "standard", "--clip", "-o", "l.json")
    assert json_layers(sortie.read("l.json"))["visual"] == {(19, 19): (0, *STANDARD[8], 0)}
    sortie("validate", "--strict", "--allow", "missing-resource", name)


@pytest.mark.parametrize("layout", ["edge16", "blob47", "standard"])
def test_a_map_that_is_painted_to_its_edges_is_learnt_and_is_not_stale(sortie, layout):
    sortie("tiles", "build", sortie.write("l.txt", "#####\n" * 5), "--layout", layout,
           "-o", "m.tmx")
    assert sortie.codes("--allow", "missing-resource", "m.tmx") == []
    assert f"the layout {layout}" in sortie("tiles", "learn", "m.tmx").stderr


@pytest.mark.parametrize("orientation", ["oblique", "hexagonal"])
def test_other_grids_are_refused(sortie, orientation):
    name = sortie.write("m.tmx", tmx(layer("physical", data(SOLID)), layer("visual", data({})),
                                     orientation=orientation))
    stderr = build(sortie, name, code=2)
    assert "[unsupported-map]" in stderr and orientation in stderr


def same_pixels(folder, first, second):
    def pixels(name):
        image = Image.open(folder / name).convert("RGBA")
        return image.size, [pixel if pixel[3] else 0 for pixel in image.getdata()]
    return pixels(first) == pixels(second)


def test_render_matches_tmxrasterizer_on_every_flip(sortie):
    Image.frombytes("RGB", (96, 96), bytes(i * i // 7 % 251 for i in range(96 * 96 * 3))).save(
        sortie.folder / "atlas.png")
    words = [(i % 16 + 1) | (i // 16 % 8) << 29 if i % 7 else 0 for i in range(SIZE * SIZE)]
    visual = layer("visual", packed_data(struct.pack("<400I", *words), ""))
    name = sortie.write("m.tmx", tmx(visual))
    sortie("tiles", "render", name, "--atlas", "atlas.png", "-o", "ours.png")
    run_tiled(sortie.folder, "tmxrasterizer", "--no-smoothing", name, "theirs.png")
    assert same_pixels(sortie.folder, "ours.png", "theirs.png")


def test_render_matches_tmxrasterizer_on_a_map_that_we_built(sortie):
    flags = ["--layout", "five-flags", "--atlas", "five.png"]
    sortie("tiles", "atlas", STRIP, "--layout", "five-flags", "-o", "five.png")
    sortie("tiles", "build", sortie.write("l.json", json_level(physical=SOLID)), *flags,
           "-o", "m.tmx")
    sortie("tiles", "render", "m.tmx", *flags, "-o", "ours.png")
    run_tiled(sortie.folder, "tmxrasterizer", "--no-smoothing", "m.tmx", "theirs.png")
    assert same_pixels(sortie.folder, "ours.png", "theirs.png")
