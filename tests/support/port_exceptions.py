"""The tests that cannot apply to a port, by the start of their ids, under the reason."""

EVERY_PORT = {
    "they start Godot, which is not in the empty root and is no Windows program": [
        "cli/test_command_line.py::test_every_help_ends_with_examples_that_run[record]",
        "cli/test_command_line.py::test_every_help_ends_with_examples_that_run[explore]",
        "cli/test_explore.py", "cli/test_record.py", "cli/test_record_",
        "frozen/test_promises.py::test_every_command_flag",
        "cli/test_project.py::test_the_engine_adds", "cli/test_project.py::test_godot_3_is_asked",
        "cli/test_manual.py::test_a_page_runs_as_shown[README.md]",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/projects.md]",
        "cli/test_crowds.py::test_a_body_slides_as_godots_does",
        "cli/test_crowds.py::test_a_pushing_crowd_differs_from_godots",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/explore.md]",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/recording.md]",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/traces.md]",
        "cli/test_manual.py::test_a_page_runs_as_shown[docs/tutorials/godot.md]"],
    "they run other builds of the library": ["cli/test_same_bits.py"],
}
EXCEPTIONS = {
    "linux": EVERY_PORT,
    "arm64": {**EVERY_PORT, "their limits would hold the emulator too": [
        "cli/test_limits.py", "cli/test_bounded_work.py"]},
    "windows": {
        **EVERY_PORT,
        "ports/check_windows.py has Windows' own devices, console and Ctrl-C": [
            "cli/test_command_line.py::test_a_device_is_written_directly",
            "cli/test_command_line.py::test_colour_is_for_a_terminal",
            "cli/test_suite_update.py::test_an_interrupted_update"],
        "they use Linux's mounts, limits and signals": [
            "cli/test_safe_writes.py", "cli/test_limits.py", "cli/test_bounded_work.py"],
        "Wine shows a Linux link as an ordinary folder": [
            "cli/test_suite_update.py::test_links_are_not_followed",
            "cli/test_suite_paths.py::test_pruning_stops_at_a_linked",
            "cli/test_verdicts.py::test_links_in_a_folder_are_followed_once"],
        "they need names that Windows does not allow": [
            "cli/test_suite_paths.py::test_the_accept_command_accepts_one_case",
            "cli/test_suite_reports.py::test_the_accepting_command_survives_a_shell",
            "cli/test_preview.py::test_a_gallery_keeps_names_as_text",
            "cli/test_validate.py::test_text_cannot_drive_a_terminal"],
        "Windows finds a file whatever the case of its name": [
            "cli/test_validate.py::test_a_path_that_only_windows_would_find"],
        "they run Linux's shells": [
            "cli/test_completions.py", "cli/test_diff.py::test_pipes_can_be_compared"],
    },
}


def is_excepted(port, test):
    return any(test.startswith(tuple(starts)) for starts in EXCEPTIONS.get(port, {}).values())
