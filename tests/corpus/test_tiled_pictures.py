"""`preview` against tmxrasterizer, on all of Tiled's example maps."""
import gzip
import re
import shutil
import subprocess
from pathlib import Path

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
    return [numpy.array(Image.open(sortie.folder / each).convert("RGBA").convert("RGBa"), int)
            for each in ("ours.png", "tiled.png")]


@pytest.mark.parametrize("name", MAPS)
def test_an_example_map(sortie, name):
    shutil.copytree(EXAMPLES, sortie.folder, dirs_exist_ok=True)
    for packed in sortie.folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    sortie.write(name, re.sub(r"<object .*?(/>|</object>)(?=\s*</?object)", "",
                              sortie.read(name).decode(), flags=re.S))
    ours, tiled = pictures(sortie, name)
    assert ours.shape == tiled.shape
    assert (ours != tiled).any(2).sum() == 0, abs(ours - tiled).max()
