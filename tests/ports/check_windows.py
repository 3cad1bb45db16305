"""sortie.exe behaves as a Windows program. scripts/check-ports runs these under Wine."""
import re
import shlex
import shutil
import subprocess
import tempfile
import time

import pytest

from driver import FIXTURES, PROGRAM, ROOT

EXE = PROGRAM.parents[1] / "sortie.exe"
HELPER = PROGRAM.parents[1] / "windows_helper.exe"
GUN = {"kind": "gun", "ticks": 3}


def drive_path(path):
    return "Z:" + str(path).replace("/", "\\")


def through_helper(sortie, mode, command):
    # A new console starts Wine's desktop, which lives on and would hold a pipe open.
    with tempfile.TemporaryFile("w+") as errors:
        done = subprocess.run(
            ["env", f'HELPER_COMMAND="{drive_path(EXE)}" {command}', "wine", HELPER, *mode],
            cwd=sortie.folder, stdout=subprocess.DEVNULL, stderr=errors, timeout=100)
        errors.seek(0)
        done.stderr = errors.read()
    return done


def test_it_needs_only_the_systems_own_libraries():
    table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", EXE], text=True)
    assert set(re.findall(r"DLL Name: (\S+)", table.replace("KERNEL", "kernel").replace(
        "ADVAPI", "advapi"))) <= {"kernel32.dll", "msvcrt.dll", "advapi32.dll"}


def test_the_c_library_plays_every_fixture_to_its_pinned_hash(tmp_path, hashes):
    sample = ROOT / "tests/frozen/v2/c"
    library = shutil.copy(EXE.with_name("libsortie.dll"), tmp_path)
    subprocess.run(["x86_64-w64-mingw32-gcc-posix", f"-I{sample}", sample / "play.c", library,
                    "-o", tmp_path / "play.exe"], check=True)

    def play(*paths):
        return subprocess.run(["wine", tmp_path / "play.exe", *paths], cwd=FIXTURES, check=True,
                              capture_output=True, text=True, timeout=100).stdout.split()

    assert play(*hashes) == list(hashes.values())
    assert play() == []


def test_japanese_paths_and_arguments(sortie):
    sortie.write("弾幕/銃.csv", "gunId,name\n1,渦\n")
    sortie.write("弾幕/面.json", {
        "kind": "stage", "ticks": 2, "guns": "銃.csv", "enemies": [{"enemyId": 1}],
        "queue": [{"tick": 0, "type": "spawn", "entryId": "霊夢", "enemyId": 1}]})
    sortie("sim", "弾幕\\面.json", "--only", "霊夢", "-o", "結果\\跡.csv")
    assert "1,霊夢," in sortie.read("結果/跡.csv").decode()
    assert "弾幕/無.json" in sortie("sim", "弾幕\\無.json", code=2).stderr


def test_drive_letters_and_globs(sortie):
    for name in ("data/a.json", "data/deep/b.json"):
        sortie.write(name, {"kind": "gun", "shotWays": -1})
    found = sortie.diagnostics("data\\**\\*.json")
    assert [each["file"] for each in found] == ["data/a.json", "data/deep/b.json"]
    found = sortie.diagnostics(drive_path(sortie.folder / "data/?.json"))
    assert [each["file"] for each in found] == [f"Z:{sortie.folder}/data/a.json"]
    assert "cannot read" in sortie("sim", "none*.json", code=2).stderr


def test_a_glob_for_ids_is_not_expanded(sortie):
    sortie.write("1st.json", GUN)
    assert len(sortie.rows("1st.json", "--only", "1*")) == 3


def test_streams_carry_bytes(sortie):
    sortie.write("g.json", GUN)

    def piped(*args):
        return subprocess.run([PROGRAM, *args], cwd=sortie.folder, capture_output=True, check=True,
                              input=sortie.read("g.json")).stdout
    assert piped("sim", "-").count(b"\n") == 4 and b"\r" not in piped("sim", "-")
    sortie("preview", "g.json", "-o", "g.png")
    assert piped("preview", "g.json", "-o", "-") == sortie.read("g.png")
    sortie("sim", "g.json", "-o", "NUL")


def test_an_input_is_spared_however_it_is_spelled(sortie):
    sortie.write("gun.json", GUN)
    for spelling in ("GUN.JSON", drive_path(sortie.folder / "gun.json")):
        assert "overwrite an input" in sortie("sim", "gun.json", "-o", spelling, code=2).stderr


def test_a_file_that_excel_holds_is_read_and_not_replaced(sortie):
    sortie.write("guns.csv", "gunId\n1\n")
    sortie.write("g.json", GUN)
    assert through_helper(sortie, ["hold", "guns.csv"], "validate guns.csv").returncode == 0
    refused = through_helper(sortie, ["hold", "guns.csv"], "sim g.json -o guns.csv")
    assert refused.returncode == 2 and "another program has it open" in refused.stderr
    assert sortie.read("guns.csv") == b"gunId\n1\n"
    assert {path.name for path in sortie.folder.iterdir()} == {"guns.csv", "g.json"}


def test_ctrl_c_leaves_the_old_file_and_no_draft(sortie):
    sortie.write("g.json", {"kind": "gun", "shotWays": 500, "shotTimeInterval": 1})
    sortie.write("out.csv", "old")
    through_helper(sortie, ["interrupt"], "sim g.json --ticks 9999999 --every 99999 -o out.csv")
    assert int(sortie.read("code.txt")) == 0xC000013A and sortie.read("out.csv") == b"old"
    assert {path.name for path in sortie.folder.iterdir()} == {"g.json", "out.csv", "code.txt"}


def test_a_console_gets_colour_and_accents(sortie):
    sortie.write("é.json", {"kind": "gun", "shotWays": -1})
    # Wine makes a console of the terminal that `script` gives it.
    command = f"stty cols 300 rows 40; {shlex.quote(str(PROGRAM))} validate é.json"
    screen = subprocess.run(["script", "-qc", command, "/dev/null"], cwd=sortie.folder, input="",
                            capture_output=True, text=True, timeout=100).stdout
    assert "é.json:" in screen and "[1;31m" in screen
    assert "\x1b" not in sortie("validate", "é.json", code=1).stdout


def test_a_suite_has_linuxs_labels_and_powershells_commands(sortie):
    sortie.write("data/it's, $x.json", GUN)
    sortie.write("checks/s.json", {"kind": "suite", "cases": [
        {"files": "..\\data\\*.json", "run": "sim"}]})
    failed = sortie("test", "checks\\s.json", code=1).stdout
    assert "FAIL sim ../data/it's, $x.json" in failed
    assert "to run it: sortie sim 'data/it''s, $x.json'" in failed
    sortie("test", drive_path(sortie.folder / "checks/s.json"), "--update")
    assert (sortie.folder / "checks/golden/_parent/data/it's, $x.csv").exists()
    sortie("test", "checks/s.json")


@pytest.mark.parametrize("fails", [False, True])
def test_record_ends_the_engine_and_all_that_it_started(sortie, fails):
    sortie.write("my game/project.godot", "config_version=5\n")
    sortie.write("my game/main.gd", "extends Node2D\nbroken\n")
    sortie.write("my game/main.tscn", '[gd_scene format=3]\n[node name="Main" type="Node2D"]\n')
    result = sortie("record", "my game\\main.tscn", "--engine", drive_path(HELPER), "--timeout", 1,
                    *["--env", "HELPER_FAILS"] * fails, code=2,
                    env={"HELPER_FAILS": "1",
                         "SORTIE_CACHE": drive_path(sortie.folder / "my cache")})
    assert ("my game/main.gd:2" if fails else "raise --timeout") in result.stderr
    assert any("my cache" in word for word in sortie.read("arguments.txt").decode().split("\n"))
    assert len(list(sortie.folder.glob("my cache/projects/*/*/main.gd"))) == 2
    time.sleep(3.5)
    assert not (sortie.folder / "outlived.txt").exists()


def test_an_engine_may_be_a_batch_file(sortie):
    sortie.write("game/project.godot", "config_version=5\n")
    sortie.write("game/main.tscn", '[gd_scene format=3]\n[node name="Main" type="Node2D"]\n')
    sortie.write("my tools/godot.cmd", f'@"{drive_path(HELPER)}" %*\r\n')
    result = sortie("record", "game/main.tscn", "--engine", "my tools/godot", "--timeout", 2,
                    code=2, env={"SORTIE_CACHE": drive_path(sortie.folder / "a & b")})
    assert "raise --timeout" in result.stderr
    assert any("a & b" in word for word in sortie.read("arguments.txt").decode().split("\n"))


def test_paths_may_be_longer_than_260_characters(sortie):
    deep = "/".join(["a folder with a name of some length"] * 9)
    sortie.write(f"{deep}/project.godot", "config_version=5\n")
    sortie.write(f"{deep}/data/g.json", GUN)
    sortie.write(f"{deep}/s.suite.json", {"cases": [{"files": "data/*.json", "run": "sim"}]})
    sortie.write(f"{deep}/m.tscn", '[gd_scene format=3]\n[node name="Main" type="Node2D"]\n')
    assert "1 scene" in sortie("validate", deep).stdout
    sortie("test", f"{deep}/s.suite.json", "--update")
    sortie("test", f"{deep}/s.suite.json")
    assert (sortie.folder / deep / "golden/data/g.csv").exists()
