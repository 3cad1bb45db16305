"""Small Godot 4 games for the tests of `record`. None has a class name or a uid, so none waits for
an import unless it adds one."""
import csv
import io
import textwrap

from godot import engine


def script(text):
    """GDScript that was written with indents of four spaces."""
    return textwrap.dedent(text).lstrip("\n").replace("    ", "\t")


def write_game(sortie, things, settings="", scene="", folder="game"):
    """A project whose main scene has a Node2D for each of `things`, by name, with that script."""
    sortie.write(f"{folder}/project.godot", 'config_version=5\n[application]\n'
                 f'run/main_scene="res://main.tscn"\n{settings}\n')
    for name, text in things.items():
        sortie.write(f"{folder}/{name.lower()}.gd", "extends Node2D\n" + script(text))
    sortie.write(f"{folder}/main.tscn", "[gd_scene format=3]\n" + "".join(
        f'[ext_resource type="Script" path="res://{name.lower()}.gd" id="{name}"]\n'
        for name in things) + '[node name="Main" type="Node2D"]\n' + "".join(
        f'[node name="{name}" type="Node2D" parent="."]\nscript = ExtResource("{name}")\n'
        for name in things) + scene)


def record(sortie, *args, code=0, env=None, folder="game"):
    return sortie("record", folder, *args, code=code,
                  env={"SORTIE_GODOT": engine(4)[0], **(env or {})})


def paths(trace):
    """By id and tick, each place as a complex number."""
    found = {}
    for row in csv.DictReader(io.StringIO(trace)):
        at = complex(float(row["x"]), float(row["y"]))
        found.setdefault(row["id"], {})[int(row["tick"])] = at
    return found


def changes(events, thing, name):
    """The (tick, value) of each event of that name."""
    return [(int(row["tick"]), row["value"]) for row in csv.DictReader(io.StringIO(events))
            if (row["id"], row["name"]) == (thing, name)]
