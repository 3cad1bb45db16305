"""`--coverage`, on scripts whose comments say which lines run: # 1 does, and # 0 does not."""
import re
import subprocess

from driver import need
from games import record, write_game
from godot import engine

COUNTED = """
    signal never
    var health := 3:
        set(value):
            health = value  # 1
        get: return health  # 1
    var doubled = func(x):
        return x * 2  # 0
    class Inner:
        func _ready():
            pass  # 0
    func unused(): pass  # 0
    static func choose(n: int) -> String:
        \"""A note,
        on two lines.\"""
        if n < 0:  # 1
            return "less"  # 0
        elif n == 0 if true else false:  # 1
            return "none"  # 1
        elif n == 1: return "one"  # 1
        elif n == 2:  # 0
            return "two"  # 0
        else: return "more"  # 0
    func _ready():
        health += choose(0).length() + choose(1).length()  # 1
        @warning_ignore("integer_division")
        var half := health / 2  # 1
        for i in 3:  # 1
            if i == 0: continue  # 1
            if i == 1:  # 1
                break  # 1
            half += 1  # 0
        while half < 0:  # 1
            half += 1  # 0
        match half:  # 1
            0, 1:
                half = 1  # 0
            {"a": 1}: half = 2  # 0
            var other when other > 1: half = 3; half = 4  # 1
        var all := [  # 1
            func():
                if half > 0:  # 1
                    position.y += 1  # 1
                position.y += 1,  # 1
            func():
                position.y += 100  # 0
        ]
        all[0].call()  # 1
        if [1].any(func(n):  # 1
            return n > 5  # 1
        ):
            half = 0  # 0
        else:
            position.x = (half +  # 1
                randf())
        await never  # 1
        half = 0  # 0
    func _physics_process(_d):
        if Input.is_key_pressed(KEY_A):  # 1
            position.x += 1  # 0
    """
BUILT_IN = ('[gd_scene format=3]\n[sub_resource type="GDScript" id="1"]\n'
            'script/source = "extends Node\nfunc _ready():\n'
            '\tif name == \\"a\\":  # 1\n\t\tpass  # 0\n"\n'
            '[node name="Built" type="Node"]\nscript = SubResource("1")\n')


def lines_of(lcov):
    return {re.search("SF:(.*)", part)[1]: {int(line): int(count) for line, count in
                                            re.findall(r"^DA:(\d+),(\d+)", part, re.M)}
            for part in lcov.decode().split("end_of_record")[:-1]}


def write_counted(sortie):
    write_game(sortie, {"Thing": COUNTED}, '[autoload]\nBuilt="*res://built.tscn"')
    sortie.write("game/thing.gd",
                 b"\xef\xbb\xbf" + sortie.read("game/thing.gd").replace(b"\n", b"\r\n"))
    sortie.write("game/built.tscn", BUILT_IN)
    for name in ("idle.gd", "addons/tool/idle.gd"):
        sortie.write("game/" + name, "func f():\n\tpass  # 0\n")
    return {name: {number: int(line[-1])
                   for number, line in enumerate(sortie.read(name).decode().splitlines(), 1)
                   if line.endswith(("# 0", "# 1"))}
            for name in ("game/built.tscn", "game/idle.gd", "game/thing.gd")}


def test_the_lines_are_those_counted_and_the_run_is_unchanged(sortie):
    expected = write_counted(sortie)
    probed = record(sortie, "--ticks", 3, "--hash", "--events", "a.csv", "--coverage", "lcov.info")
    assert lines_of(sortie.read("lcov.info")) == expected
    ran, lines = (sum(count(each.values()) for each in expected.values()) for count in (sum, len))
    assert probed.stderr == (f"coverage: {ran} of {lines} lines ran ({1000 * ran // lines / 10}%)\n"
                             "never ran: game/idle.gd\n")
    assert probed.stdout == record(sortie, "--ticks", 3, "--hash", "--events", "b.csv").stdout
    assert sortie.read("a.csv") == sortie.read("b.csv")
    page = subprocess.run([need("genhtml"), "lcov.info", "-o", "html"], cwd=sortie.folder,
                          check=True, capture_output=True, text=True)
    assert f"({ran} of {lines} lines)" in page.stdout and "(4 of 7 functions)" in page.stdout


def test_a_suite_joins_the_coverage_of_its_cases(sortie):
    expected = write_counted(sortie)
    expected["game/thing.gd"][max(expected["game/thing.gd"])] = 1
    sortie.write("sortie.suite.json", {"cases": [
        {"name": key, "files": "game/main.tscn", "run": "record", "args": [
            "--ticks", "3", "--input",
            sortie.write(f"{key}.csv", f"tick,action,strength\n0,key:{key},1")]}
        for key in "AB"]})
    result = sortie("test", "--coverage", "lcov.info", env={"SORTIE_GODOT": engine(4)[0]}, code=1)
    assert lines_of(sortie.read("lcov.info")) == expected
    assert "never ran: game/idle.gd" in result.stderr
