"""The state of each fixture at every tick, pinned so that every compiler and CPU must agree.

Other tests hold the arithmetic to hand values. A change here changes users' goldens.
"""
import pytest

from driver import FIXTURES

PINNED = {
    "guns/aimed-burst.json": "8f86068a27bf2f4d",
    "guns/blades.json": "ee82587f6c281bb0",
    "guns/boomerang.json": "ac4906eeb6cd5f70",
    "guns/eased-sweep.json": "18a72f95f8657743",
    "guns/fan.json": "3584b38b098eefc9",
    "guns/hexagon.json": "fc4d0cc00441b8da",
    "guns/lattice.json": "35a4a5b9863c4bd7",
    "guns/ring.json": "36470349ea91e595",
    "guns/spiral.json": "550633053ab29fd8",
    "guns/spray.json": "28d8ee246adf9291",
    "guns/sunflower.json": "145278b20fe7058b",
    "guns/whip.json": "d4d988fb0dbba2c6",
    "stages/citadel.json": "226d6f21b80670df",
    "stages/unity/stage.json": "7da3e04445d94919",
}


@pytest.mark.parametrize("name", PINNED)
def test_pinned_hash(sortie, name):
    assert sortie("sim", FIXTURES / name, "--hash").stdout.strip() == PINNED[name]


def test_the_c_librarys_choice_of_cpu_features_changes_nothing(sortie):
    name = "stages/citadel.json"
    plain = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}
    assert sortie("sim", FIXTURES / name, "--hash", env=plain).stdout.strip() == PINNED[name]
