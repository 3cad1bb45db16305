"""A port gives the hashes and pictures that are pinned for every build."""
import fingerprints
from driver import FIXTURES, PROGRAM


def test_every_pinned_hash_and_picture():
    _, found = next(fingerprints.conditions([PROGRAM]))
    assert set(found) == set(fingerprints.pinned())
    assert not fingerprints.differences(found)


def test_the_fixtures_goldens(sortie):
    sortie("test", FIXTURES / "sortie.suite.json")
