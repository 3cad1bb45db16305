"""`validate` as a command: what it checks, its exit codes and its five formats."""
import json
import re
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

import pytest

from driver import file_name

GOOD = {"kind": "gun", "shotWays": 3, "shotWaysAngleInterval": 10}
SILENT = {"kind": "gun", "shotWays": 0}
BAD = {"kind": "gun", "shotWays": "3"}
HOSTILE = file_name("a <b>&\"'%0A, ::c\n]]>弾.json")


def test_a_diagnostic_reads_like_a_compilers(sortie):
    sortie.write("g.json", '{"kind": "gun",\r\n\t"comment": "弾幕", "shotWay": 3}')
    assert sortie("validate", "g.json", code=1).stdout == (
        'g.json:2:19: error[unknown-key]: unknown key "shotWay"\n'
        '    2 |  "comment": "弾幕", "shotWay": 3}\n'
        '      |                     ^ did you mean "shotWays"?\n'
        "1 file checked: 1 error, 0 warnings\n")


def test_every_problem_is_reported_in_one_run(sortie):
    scene = {"kind": "scene", "tick_rate": "60", "agents": [
        {"id": "a", "colour": 1},
        {"id": "b", "components": [{"type": "formation", "leader": "nobody"}]}]}
    found = sortie.diagnostics(sortie.write("s.json", scene))
    assert [each["pointer"] for each in found] == [
        "/tick_rate", "/agents/0/colour", "/agents/1/components/0/leader"]


def test_a_warning_can_be_allowed_or_denied(sortie):
    path = sortie.write("g.json", SILENT)
    [code] = sortie.codes(path)
    sortie("validate", path)
    sortie("validate", path, "--strict", code=1)
    sortie("validate", path, "--strict", "--allow", code)
    assert f"error[{code}]" in sortie("validate", path, "--deny", code, code=1).stdout
    allowed = sortie.write("allowed.json", {**SILENT, "allow": [code]})
    sortie("validate", allowed, "--strict")
    sortie("validate", allowed, "--deny", code, code=1)


def test_an_error_or_an_unknown_code_cannot_be_allowed(sortie):
    path = sortie.write("g.json", BAD)
    assert "only a warning" in sortie("validate", path, "--allow", "wrong-type", code=2).stderr
    assert '"wrong-type"' in sortie("validate", path, "--deny", "wrong-typo", code=2).stderr
    assert sortie.codes(sortie.write("h.json", {**GOOD, "allow": ["nope"]})) == ["invalid-value"]


def test_a_folder_passes_over_other_files_and_names_them(sortie):
    sortie.write("data/package.json", {"name": "game"})
    sortie.write("data/song.ogg", b"\xff\x00")
    assert "nothing to check" in sortie("validate", "data", code=2).stderr
    sortie.write("data/deep/gun.json", GOOD)
    sortie.write("data/deep/gun.json.meta", "fileFormatVersion: 2")
    out = sortie("validate", "data").stdout
    assert ": data/package.json and data/song.ogg" in out and "1 file checked" in out
    assert sortie.codes("data/package.json") == ["unknown-kind"]


def test_a_broken_or_mislabelled_file_in_a_folder_is_not_passed_over(sortie):
    sortie.write("data/a.json", '{"kind": "gun",}')
    sortie.write("data/b.json", {"kind": "sceen"})
    assert {each["file"] for each in sortie.diagnostics("data")} == {"data/a.json", "data/b.json"}


def test_a_file_that_cannot_be_read_is_exit_2_and_the_rest_are_checked(sortie):
    result = sortie("validate", "none.json", sortie.write("g.json", BAD), code=2)
    assert "none.json: error[io]" in result.stderr and "wrong-type" in result.stdout


def test_a_path_that_only_windows_would_find_says_so(sortie):
    sortie.write("Tables/Guns.json", {"kind": "table"})
    sortie.write("stage.json", {"include": ["tables/guns.json"], "queue": []})
    assert 'there is "Tables/Guns.json"' in sortie("validate", "stage.json", code=1).stdout
    assert 'there is "stage.json"' in sortie("sim", "Stage.json", code=2).stderr
    assert "there is" not in sortie("sim", "Tables/none.json", code=2).stderr


def test_the_order_does_not_depend_on_the_threads(sortie):
    names = [sortie.write(f"data/{n:03}.json", BAD) for n in range(80)]
    for threads in (1, 7):
        assert [each["file"] for each in sortie.diagnostics("data", "--threads", threads)] == names


def test_a_long_report_is_cut_with_a_count_and_errors_come_first(sortie):
    sortie.write("a.json", SILENT)
    sortie.write("b.json", json.dumps({**GOOD, **{f"key{n}": 0 for n in range(12_000)}}))
    out = sortie("validate", ".", code=1).stdout
    assert out.count("error[") == 100 and "warning[" not in out
    assert "and 11,901 more" in out and "12,000 errors, 1 warning" in out
    assert max(map(len, out.splitlines())) < 600


def test_json_has_the_promised_fields(sortie):
    [found] = sortie.diagnostics(sortie.write(HOSTILE, BAD))
    assert found.items() >= {"file": HOSTILE, "line": 3, "column": 14, "pointer": "/shotWays",
                             "severity": "error", "code": "wrong-type"}.items()
    assert "must be a whole number" in found["message"]


def test_sarif_keeps_names_as_text(sortie):
    sortie.write(HOSTILE, {**GOOD, "[a](b)": 1})
    log = json.loads(sortie("validate", ".", "--format", "sarif", code=1).stdout)
    [result] = log["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert log["version"] == "2.1.0" and r"\[a\](b)" in result["message"]["text"]
    assert re.fullmatch(r"[\w%.]+", place["artifactLocation"]["uri"], re.ASCII)
    assert unquote(place["artifactLocation"]["uri"]) == HOSTILE
    assert place["region"] == {"startLine": 5, "startColumn": 2}
    assert [rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"]] == [result["ruleId"]]


def test_sarif_doubles_braces(sortie):
    report = sortie("validate", sortie.write("g.json", "{"), "--format", "sarif", code=1).stdout
    assert "this {{ is never" in json.loads(report)["runs"][0]["results"][0]["message"]["text"]


def test_junit_keeps_names_as_text(sortie):
    sortie.write(HOSTILE, {**GOOD, "</failure>\x01\uffff": 1})
    sortie.write("good.json", GOOD)
    sortie.write("silent.json", SILENT)
    sortie("validate", ".", "--format", "junit", "--strict", "-o", "out/report.xml", code=1)
    cases = ElementTree.fromstring(sortie.read("out/report.xml")).findall(".//testcase")
    assert [(case.get("name"), case.find("failure") is not None) for case in cases] == [
        (HOSTILE.replace("\n", " "), True), ("good.json", False), ("silent.json", True)]
    assert "</failure>" in cases[0].find("failure").text


def test_an_annotation_is_one_line_whatever_the_names(sortie):
    sortie.write(HOSTILE, {**GOOD, "\n::error::x": 1})
    annotation, summary = sortie("validate", ".", "--format", "github", code=1).stdout.splitlines()
    file = re.fullmatch(r"::error file=([^:,]*),line=5,col=2,title=unknown-key::.*", annotation)[1]
    assert unquote(file) == HOSTILE and not summary.startswith("::")


def test_annotations_past_the_tenth_hold_their_place(sortie):
    for number in range(12):
        sortie.write(f"d/{number:02}.json", BAD)
    lines = sortie("validate", "d", "--format", "github", code=1).stdout.splitlines()[:12]
    messages = [line.split("::")[2] for line in lines]
    assert all(message.startswith('"shotWays"') for message in messages[:10])
    assert [message.split(" ")[0] for message in messages[10:]] == [
        "d/10.json:3:14:", "d/11.json:3:14:"]


def test_text_cannot_drive_a_terminal_or_a_runner(sortie):
    sortie.write("::error::\x1b[2J.json", BAD)
    out = sortie("validate", ".", code=1).stdout
    assert "\x1b" not in out and not out.startswith("::")


def test_run_reports_a_missed_expectation_at_its_line(sortie):
    path = sortie.write("s.json", {"agents": [{"id": "a", "velocity": [5, 0]}],
                                   "expect": [{"agent": "a", "speed": {"max": 1}}]})
    sortie("validate", path)
    [found] = sortie.diagnostics(path, "--run")
    assert found["pointer"].startswith("/expect/0") and found["severity"] == "error"


@pytest.mark.parametrize("text", ["\ufeff{\r\n\"shotWays\": 1.0\r\n}\r\n", '{"shotWays":1}'])
def test_standard_input_is_recognised_by_its_fields(sortie, text):
    assert "1 file checked: 0 errors" in sortie("validate", "-", stdin=text).stdout
