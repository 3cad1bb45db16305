"""Runs the recipes as docs/recipes.md prints them."""
import json
import re
import shutil
import time

import pytest

from driver import ROOT, need, snapshot
from small_inputs import gun_table, level, stage, tileset, write_suite


def recipe(language, index=0):
    page = (ROOT / "docs/recipes.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)[index]


@pytest.fixture
def game(sortie):
    """Two stages that each include a table, a level, and a suite that passes."""
    for name, table in (("first", "tables/my #1 $guns.json"), ("second", "tables/more.json")):
        sortie.write(table, gun_table())
        sortie.write(f"stages/{name}.json", stage(f"../{table}"))
    sortie.write("levels/cave.json", level([0, 0]))
    sortie.write("levels/tileset.json", tileset())
    write_suite(sortie, {"files": "stages/*.json", "run": "sim"})
    sortie("test", "--update")
    return sortie


def remade(game, folder, build, edits):
    """The outputs that a build writes after some files have been edited."""
    before = snapshot(game.folder / folder)
    time.sleep(0.02)  # File times move in steps of a few milliseconds.
    for name, content in edits.items():
        game.write(name, content)
    build()
    after = snapshot(game.folder / folder)
    return sorted(name for name in after
                  if after[name] != before.get(name) and not name.endswith(".d"))


def test_make_reruns_just_what_read_a_table(game, run):
    def changed(edits):
        return remade(game, "out", lambda: run(need("make")), edits)

    game.write("Makefile", recipe("make"))
    assert changed({}) == ["first.checked", "first.png", "second.checked", "second.png"]
    assert changed({}) == []
    assert changed({"tables/my #1 $guns.json": gun_table(3)}) == ["first.checked", "first.png"]
    (game.folder / "tables/more.json").rename(game.folder / "tables/moved.json")
    assert changed({"stages/second.json": stage("../tables/moved.json")}) == [
        "second.checked", "second.png"]
    time.sleep(0.02)
    game.write("tables/moved.json", gun_table("fast"))
    for _ in range(2):
        assert "moved.json:4" in run("make", "out/second.checked", code=2)


def test_ninja_reads_the_depfile(game, run):
    def changed(edits):
        return remade(game, "out", lambda: run(need("ninja")), edits)

    game.write("build.ninja", "rule sim\n  command = sortie sim $in -o $out --depfile $out.d\n"
                              "  depfile = $out.d\nbuild out/first.csv: sim stages/first.json\n")
    assert [changed({}), changed({})] == [["first.csv"], []]
    assert changed({"tables/my #1 $guns.json": gun_table(3)}) == ["first.csv"]


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_cmake_reruns_just_what_read_a_table_and_tests_the_suite(game, run, prefix, generator):
    def changed(edits):
        return remade(game, "build/out", lambda: run("cmake", "--build", "build"), edits)

    # CMake 3.25 loses the escapes of # and $ when it rewrites a depfile for Ninja.
    game.write("stages/first.json", stage("../" + game.write("tables/my guns.json", gun_table())))
    game.write("CMakeLists.txt", recipe("cmake"))
    run("cmake", "-S.", "-Bbuild", "-G", generator, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert changed({}) == ["cave.json", "first.png", "second.png"]
    assert len(json.loads(game.read("build/out/cave.json"))["visual"]["cells"]) == 4
    assert changed({}) == []
    assert "0 tests failed out of 2" in run("ctest", "--test-dir", "build")
    assert changed({"levels/tileset.json": tileset("standard")}) == ["cave.json"]
    assert changed({"tables/my guns.json": gun_table(3)}) == ["first.png"]
    assert "1 tests failed out of 2" in run("ctest", "--test-dir", "build", code=8)
    run("cmake", "--build", "build", "--target", "gameplay_update")
    run("ctest", "--test-dir", "build")


def test_the_workflows_command_annotates_and_reports(game, run):
    command = re.search(r"run: (sortie .*)", recipe("yaml"))[1]
    game.write("tables/more.json", gun_table(3))
    shards = "; ".join(command.replace("${{ matrix.shard }}", shard) for shard in "12")
    assert run("sh", "-c", shards + "; true").count("::error file=tables/more.json,line=2,") == 1
    assert {"junit.xml", "index.html"} <= snapshot(game.folder / "report").keys()


def test_the_hook_judges_what_is_staged(game, run):
    def commit(code):
        return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
                   "-c", "core.hooksPath=.git/hooks", "commit", "-m", "test", code=code)

    run(need("git"), "init")
    (game.folder / game.write(".git/hooks/pre-commit", recipe("bash"))).chmod(0o755)
    run("git", "add", ".")
    commit(0)
    game.write("tables/more.json", gun_table(3))
    game("test", "--update")
    run("git", "add", "tables")
    assert "FAIL sim stages/second.json" in commit(1)
    run("git", "add", "golden")
    commit(0)


def test_the_editors_schemas_work_where_they_are_copied(game, prefix):
    shutil.copytree(prefix / "share/sortie/schemas", game.folder / "schemas")
    urls = [mapping["url"] for mapping in json.loads(recipe("json"))["json.schemas"]]
    for file in ("stages/first.json", "sortie.suite.json"):
        verdicts = [game("validate", file, "--schema", url, code=None).returncode for url in urls]
        assert sorted(verdicts) == [0, 1, 1, 1]
