"""`tiles atlas` and `tiles render`."""
import json

import pytest
from PIL import Image

from driver import FIXTURES
from levels import STANDARD, autotiled, blobs, json_level, plain

STRIP = FIXTURES / "levels/five-tiles.png"
SOLID = blobs(12, 12, left=-3)
INK = (200, 40, 40, 255)


def picture(sortie, name):
    return Image.open(sortie.folder / name).convert("RGBA")


def squares(sortie):
    """Five tiles of 4 px whose solid quarters are plain squares."""
    strip = Image.new("RGBA", (20, 4))
    for i, mask in enumerate([8, 6, 3, 11, 15]):
        for bit in range(4):
            x, y = 4 * i + bit // 2 * 2, bit % 2 * 2
            strip.paste(INK if mask >> bit & 1 else (0, 0, 0, 0), (x, y, x + 2, y + 2))
    strip.save(sortie.folder / "strip.png")
    return strip


def drawn(sortie, strip, layout, *flags):
    sortie("tiles", "atlas", strip, "--layout", layout, "-o", "atlas.png", *flags)
    level = sortie.write("l.json", json_level(physical=SOLID))
    sortie("tiles", "build", level, "--layout", layout, "--in-place")
    sortie("tiles", "render", level, "--layout", layout, "--atlas", "atlas.png", "-o", "p.png")
    return picture(sortie, "p.png")


@pytest.mark.parametrize("layout", ["five", "five-alt", "five-flags", "standard", "blob47"])
def test_square_tiles_draw_exactly_the_solid_cells(sortie, layout):
    squares(sortie)
    image = drawn(sortie, "strip.png", layout)
    margin = 0 if layout == "blob47" else 2
    expected = Image.new("RGBA", (48 + 2 * margin,) * 2)
    for x, y in SOLID:
        left, top = 4 * (x + 3) + margin, 4 * y + margin
        expected.paste(INK, (left, top, left + 4, top + 4))
    assert image == expected


def test_every_dual_layout_draws_the_same_picture(sortie):
    first, *rest = [drawn(sortie, STRIP, layout)
                    for layout in ["five", "five-alt", "five-flags", "standard"]]
    assert all(image == first for image in rest) and len(first.getcolors()) > 8


def test_blob47_draws_the_same_inside_each_cell(sortie):
    dual, blob = drawn(sortie, STRIP, "five"), drawn(sortie, STRIP, "blob47")
    alone = [(x, y) for x, y in SOLID if not any(
        (x + dx, y + dy) in SOLID and not {(x + dx, y), (x, y + dy)} <= set(SOLID)
        for dx in (-1, 1) for dy in (-1, 1))]
    assert alone
    for x, y in alone:
        left, top = 24 * (x + 3), 24 * y
        assert blob.crop((left, top, left + 24, top + 24)) == dual.crop(
            (left + 12, top + 12, left + 36, top + 36))


def test_a_column_in_another_order(sortie):
    strip, column = squares(sortie), Image.new("RGBA", (4, 20))
    for place, piece in enumerate([4, 2, 0, 3, 1]):
        column.paste(strip.crop((4 * piece, 0, 4 * piece + 4, 4)), (0, 4 * place))
    column.save(sortie.folder / "column.png")
    assert drawn(sortie, "column.png", "standard", "--order", "full,side,corner,inner,diagonal") \
        == drawn(sortie, "strip.png", "standard")


def test_seams_are_reported_by_edge(sortie):
    strip = squares(sortie)
    for clean in [["strip.png"], [STRIP, "--tolerance", 0], ["--tolerance", 0]]:
        assert sortie("tiles", "atlas", *clean, "-o", "a.png").stderr == ""
    strip.putpixel((10, 0), INK)
    strip.save(sortie.folder / "strip.png")
    seams = [line for line in sortie("tiles", "atlas", "strip.png", "-o", "a.png").stderr
             .splitlines() if "[seam]" in line]
    assert seams and all("the top edge of side" in line for line in seams)


@pytest.mark.parametrize("flags, words", [
    ([FIXTURES / "levels/atlas.png"], "five square tiles"), (["--order", "side,full"], "once each"),
    (["--layout", "five-alt", "--tsx", "a.tsx"], "five-flags")])
def test_a_refused_atlas_writes_nothing(sortie, flags, words):
    assert words in sortie("tiles", "atlas", "-o", "a.png", *flags, code=2).stderr
    assert not list(sortie.folder.iterdir())


def test_the_godot_tile_set(sortie):
    sortie.write("project.godot", "")
    sortie("tiles", "atlas", STRIP, "-o", "art/a.png", "--layout", "five-alt", "--tres", "a.tres")
    text = sortie.read("a.tres").decode()
    assert 'path="res://art/a.png"' in text and "tile_size = Vector2i(24, 24)" in text
    assert "0:2/4 = 0\n0:2/4/flip_v = true\n0:2/4/transpose = true\n" in text


def test_the_fixture_atlas_is_baked_from_the_strip(sortie):
    sortie("tiles", "atlas", STRIP, "-o", "a.png", "--layout", "standard")
    assert picture(sortie, "a.png") == picture(sortie, FIXTURES / "levels/atlas.png")


def test_built_in_tiles_and_the_grid(sortie):
    level = sortie.write("l.json", json_level(physical=plain([(5, -5)])))
    sortie("tiles", "render", level, "--tile-size", 10, "--scale", 2, "-o", "p.png")
    sortie("tiles", "render", level, "--tile-size", 20, "--grid", "-o", "g.png")
    bare, grid = picture(sortie, "p.png"), picture(sortie, "g.png")
    assert bare.size == (40, 40) and bare.getbbox() == grid.getbbox() == (10, 10, 30, 30)
    assert bare.getpixel((10, 10))[3] == 0 < grid.getpixel((10, 10))[3]


def test_an_atlas_shows_the_layer_as_saved(sortie):
    level = sortie.write("l.json", json_level(physical=SOLID, visual=autotiled([(0, 0)], STANDARD)))
    sortie("tiles", "render", level, "--atlas", FIXTURES / "levels/atlas.png", "--tile-size", 24,
           "-o", "p.png")
    assert picture(sortie, "p.png").size == (48, 48)


@pytest.mark.parametrize("cells, flags, words", [
    ([(0, 0), (30000, -30000)], [], "16,384"), ([], [], "nothing to draw"),
    (SOLID, ["--atlas", STRIP], "--tile-size"),
    (SOLID, ["--atlas", STRIP, "--tile-size", 24], "atlas is 5 by 1")])
def test_render_refusals(sortie, cells, flags, words):
    level = sortie.write("l.json", json_level(physical=plain(cells)))
    assert words in sortie("tiles", "render", level, "-o", "p.png", *flags, code=2).stderr


def test_a_fractional_scale_keeps_tiles_whole(sortie):
    level = sortie.write("l.json", json_level(physical=plain([(0, 0)])))
    flags = ["--atlas", FIXTURES / "levels/atlas.png", "--layout", "standard"]
    sortie("tiles", "render", level, *flags, "--scale", 0.5, "-o", "half.png")
    sortie("tiles", "render", level, *flags, "-o", "whole.png")
    half, whole = picture(sortie, "half.png"), picture(sortie, "whole.png")
    assert half.size == (24, 24) and whole.size == (48, 48)
    assert all(half.getpixel((x, y))[3] == whole.getpixel((2 * x, 2 * y))[3]
               for x in range(12, 24) for y in range(12))


def test_json_reports(sortie):
    level = sortie.write("l.json", json_level(physical=plain([(0, 0)]), visual={}))
    checked = sortie("tiles", "build", level, "--check", "--json", code=1)
    [stale] = json.loads(checked.stdout)["levels"]
    assert not stale["up_to_date"] and stale["layers"][0]["missing_cells"] == 4
    assert "standard output" in sortie("tiles", "build", level, "--json", code=2).stderr
    [made] = json.loads(sortie("tiles", "edit", level, "--place", "1,0", "--in-place",
                               "--json").stdout)["levels"]
    assert [layer["missing_cells"] for layer in made["layers"]] == [1, 6]
    walls = json.loads(sortie("tiles", "walls", level, "-o", "w.png", "--json").stdout)
    assert walls == {"polygons": [[[0, 0], [32, 0], [32, 16], [0, 16]]]}
    atlas = json.loads(sortie("tiles", "atlas", "-o", "a.png", "--json").stdout)
    assert atlas == {"tile_size": 16, "seams": []}
