"""The tests that cannot apply to a port, by the start of their ids, under the reason."""

BOTH = {
    "they start Godot, which is not in the empty root and is no Windows program": [
        "cli/test_record.py", "frozen/test_promises.py::test_every_command_flag",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/recording.md]",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/tutorials/godot.md]"],
    "they run other builds of the library": ["cli/test_same_bits.py"],
}
EXCEPTIONS = {
    "linux": BOTH,
    "windows": {
        **BOTH,
    },
}


def is_excepted(port, test):
    return any(test.startswith(tuple(starts)) for starts in EXCEPTIONS.get(port, {}).values())
