"""The tiles that LDtk saved come back from the rules alone."""
import re

SAVED_TILES = re.compile(rb'("autoLayerTiles": \[)(?:\s*\{[^}]*\},?)+\s*')


def test_every_project_is_rebuilt_byte_for_byte(sortie, shared):
    projects = sorted((shared / "corpus/ldtk-rules").glob("*.ldtk"))
    assert len(projects) == 7
    for path in projects:
        emptied, layers = SAVED_TILES.subn(rb"\1", path.read_bytes())
        (sortie.folder / path.name).write_bytes(emptied)
        assert layers > 0
        sortie("tiles", "build", path.name, "--layout", "rules", "--check", code=1)
        sortie("tiles", "build", path.name, "--layout", "rules", "--in-place")
        assert (sortie.folder / path.name).read_bytes() == path.read_bytes(), path.name
