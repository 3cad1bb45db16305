"""`preview` against tmxrasterizer, on all of Tiled's example maps."""
import gzip
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
from PIL import Image

from driver import need

EXAMPLES = Path("/usr/share/doc/tiled/examples")
MAPS = sorted(str(path.relative_to(EXAMPLES)).removesuffix(".gz")
              for path in EXAMPLES.rglob("*.tmx*"))


def test_the_examples_are_there():
    need("tmxrasterizer")
    assert len(MAPS) > 20


def pictures(sortie, name):
    subprocess.run([need("tmxrasterizer"), "--no-smoothing", name, "tiled.png"], cwd=sortie.folder,
                   env={"QT_QPA_PLATFORM": "offscreen"}, check=True, capture_output=True)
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
        del objects[:]
    tree.write(sortie.folder / name)
    ours, tiled = pictures(sortie, name)
    assert ours.shape == tiled.shape
    difference = abs(ours - tiled).max(2)
    if "60x60x30" in name:  # Qt has its own rule for the outline of a tile that is turned.
        assert (difference > 1).sum() <= 4
    elif "grass_and_water" in name:  # On translucent art it rounds a half either way, by processor.
        assert difference.max() <= 1 and (difference > 0).mean() < 0.001
    else:
        assert difference.max() == 0
