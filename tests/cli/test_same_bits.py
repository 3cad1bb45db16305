"""The part of scripts/same-bits that needs no second build."""
import subprocess

import fingerprints
from driver import BUILD, PROGRAM

HINT = "if the change was meant, run scripts/same-bits --update"


def test_every_fixture_is_pinned_and_nothing_else():
    assert set(fingerprints.pinned()) == {*fingerprints.runs(), *fingerprints.PICTURES}, HINT


def test_threads_order_and_libm_change_no_hash():
    for condition, found in fingerprints.conditions([PROGRAM]):
        assert found and not fingerprints.differences(found), f"{condition}: {HINT}"


def test_no_instruction_set_changes_a_hash():
    subprocess.run(["cmake", "--build", BUILD, "--target", "on_target"], check=True)
    results = list(fingerprints.targets([BUILD / "peers/on_target"]))
    assert len(results) > 1
    for target, found in results:
        assert not fingerprints.differences(found), target
