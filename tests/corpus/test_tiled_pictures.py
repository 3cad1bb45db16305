"""`preview` against tmxrasterizer, on all of Tiled's example maps."""
import gzip
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
from PIL import Image

from driver import need
from levels import run_tiled

EXAMPLES = Path("/usr/share/doc/tiled/examples")
MAPS = sorted(str(path.relative_to(EXAMPLES)).removesuffix(".gz")
              for path in EXAMPLES.rglob("*.tmx*"))


def test_the_examples_are_there():
    need("tmxrasterizer")
    assert len(MAPS) > 20


def pictures(sortie, name):
    run_tiled(sortie.folder, "tmxrasterizer", "--no-smoothing", name, "tiled.png")
    sortie("preview", name, "-o", "ours.png")
    return [numpy.array(Image.open(sortie.folder / each).convert("RGBA"), int)
            for each in ("ours.png", "tiled.png")]


@pytest.mark.parametrize("name", MAPS)
def test_an_example_map(sortie, name):
    shutil.copytree(EXAMPLES, sortie.folder, dirs_exist_ok=True)
    for packed in sortie.folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    tree = ElementTree.parse(sortie.folder / name)
    for objects in tree.iter("objectgroup"):
        objects[:] = [each for each in objects if "gid" in each.attrib]
    tree.write(sortie.folder / name)
    ours, tiled = pictures(sortie, name)
    assert ours.shape == tiled.shape
    difference = abs(ours - tiled).max(2)
    if "60x60x30" in name:  # Qt has its own rule for the outline of a tile that is turned.
        assert (difference > 1).sum() <= 4
    elif "sticker-knight" in name:  # Qt places a scaled or turned object in fixed-point numbers.
        assert (difference > 1).mean() < 0.0001
    elif "grass_and_water" in name:  # On translucent art it rounds a half either way, by processor.
        assert difference.max() <= 1 and (difference > 0).mean() < 0.001
    else:
        assert difference.max() == 0


def objects_map(orientation, alignment):
    objects = "".join(
        f'<object id="{i + 1}" gid="{1 + i % 4 | (i % 4) << 30}" x="{20 + i * 29 % 90}" '
        f'y="{30 + i * 37 % 70}" rotation="{90 * (i // 4)}" width="{16 << i % 2}" height="16" '
        f'visible="{int(i != 5)}"/>' for i in range(12))
    return f"""<map orientation="{orientation}" width="8" height="8" tilewidth="32" tileheight="16">
      <tileset firstgid="1" name="a" tilewidth="16" tileheight="16" objectalignment="{alignment}">
        <tileoffset x="2" y="-4"/><image source="a.png"/>
        <tile id="2"><animation><frame tileid="1" duration="9"/></animation></tile></tileset>
      <imagelayer name="Back" offsetx="5" offsety="9" repeatx="1">
        <image source="a.png"/></imagelayer>
      <layer name="L" width="8" height="8">
        <data encoding="csv">{",".join("1030" * 16)}</data></layer>
      <group name="G" offsetx="3"><objectgroup name="Sorted">{objects}</objectgroup></group>
      <objectgroup name="Listed" draworder="index" offsety="-6">
        <object id="20" gid="4" width="32" height="48" x="70" y="48"/>
        <object id="21" gid="2" x="64" y="40"/>
      </objectgroup>
      <imagelayer name="Front" offsetx="40">
        <image source="a.png" trans="ff0000"/></imagelayer></map>"""


@pytest.mark.parametrize("orientation, alignment", [
    ("orthogonal", "unspecified"), ("isometric", "unspecified"), ("orthogonal", "topright"),
    ("isometric", "center")])
def test_image_layers_and_tile_objects(sortie, orientation, alignment):
    art = Image.new("RGBA", (32, 32))
    art.putdata([(255, 0, 0, 255) if i % 7 == 0
                 else (i % 251, i // 4, i * 5 % 256, 255 * (i % 5 > 0)) for i in range(1024)])
    art.save(sortie.folder / "a.png")
    text = objects_map(orientation, alignment)
    ours, tiled = pictures(sortie, sortie.write("m.tmx", text))
    assert ours.shape == tiled.shape and (ours == tiled).all()

    # tmxrasterizer reads no template, so its judge is the same object written out.
    tile_set = text[text.index("<tileset"):text.index("<imagelayer")]
    sortie.write("t.tx", "<template>" + tile_set.replace('firstgid="1"', 'firstgid="5"')
                 + '<object gid="8" width="32" height="48"/></template>')
    sortie.write("m.tmx", text.replace('gid="4" width="32" height="48"', 'template="t.tx"'))
    sortie("preview", "m.tmx", "-o", "template.png")
    assert sortie.read("template.png") == sortie.read("ours.png")
