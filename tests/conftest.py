import os

import pytest

import fingerprints
from driver import PORT, ROOT, Sortie
from port_exceptions import is_excepted

# So that a failed `assert` in these shows its values, as one in a test does.
pytest.register_assert_rewrite("dodging", "guns")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps the copies that `record` makes out of the user's own cache."""
    os.environ["SORTIE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def sortie(tmp_path):
    """The built program, run in the test's own empty folder."""
    return Sortie(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """The folder of outside corpora and oracles, which lies beside the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("the corpus is not at ../shared")
    return folder


@pytest.fixture(scope="session")
def hashes():
    """What `sim --hash` prints for every fixture that can be played, by its path in `fixtures`."""
    pinned = fingerprints.pinned()
    paths = fingerprints.playable()
    assert len(paths) > 40
    return {path: pinned[f"sim {path} --hash"] for path in paths}


def pytest_collection_modifyitems(config, items):
    left_out = {item for item in items if is_excepted(PORT, item.nodeid)}
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    if report.skipped and os.environ.get("SORTIE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped, and SORTIE_NO_SKIPS is set: {report.longrepr}"
