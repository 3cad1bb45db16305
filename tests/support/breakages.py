"""One mistake at a time in the game of fixtures/gate, and the one finding that each must give."""
import re
import shutil
from dataclasses import dataclass

from driver import FIXTURES

GAME = FIXTURES / "gate"
MERGE = "<<<<<<< ours\n{0}\n=======\n{0}\n>>>>>>> theirs"
LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
GATE, LOCKED, ROOM = "gates/gate.tscn", "gates/locked_gate.tscn", "room.tscn"


@dataclass
class Breakage:
    """`new` replaces `old` in `file`, or the whole file if `old` is None; None deletes the file.

    The finding is on the last line of `where` (or else of `file`) that holds `at`.
    """
    code: str | None
    file: str
    old: str | None
    new: str | bytes | None
    at: str = ""
    where: str = ""
    hint: str = ""
    also: tuple = ()

    def plant(self, folder):
        shutil.copytree(GAME, folder, dirs_exist_ok=True)
        for file, old, new in [(self.file, self.old, self.new), *self.also]:
            path = folder / file
            if new is None:
                path.unlink()
            elif old is None:
                path.write_bytes(new.encode() if isinstance(new, str) else new)
            else:
                assert old in path.read_text()
                path.write_text(path.read_text().replace(old, new, 1))

    def place(self, folder):
        file = self.where or self.file
        lines = (folder / file).read_text(errors="replace").split("\n")
        return file, max(n + 1 for n, line in enumerate(lines) if self.at in line) if self.at else 1


def text(file):
    return (GAME / file).read_text()


def make_private(folder, number):
    """Lets the game in `folder` share a project with other copies."""
    for path in filter(lambda each: each.is_file(), folder.rglob("*")):
        data = path.read_bytes().replace(b"res://", f"res://{folder.name}/".encode())
        letters = bytes([97 + number // 25, 97 + number % 25])
        data = re.sub(rb"uid://b(\w{1,6})\w*", lambda uid: b"uid://b" + letters + uid[1], data)
        path.write_bytes(data.replace(b"class_name Gate", b"class_name Gate%d" % number))
    (folder / "project.godot").unlink()


B = Breakage
HUD = '[node name="Hud"'
IN_FILES = {
    "nothing": B(None, ROOM, "", ""),
    "scene merge": B("syntax", ROOM, "position = Vector2(160, 40)", MERGE.format("z_index = 1"),
                     "<<<"),
    "instanced scene merge": B("syntax", GATE, "size = Vector2(32, 4)", MERGE.format("a = 1"),
                               "<<<"),
    "resource merge": B("syntax", "tally.tres", "font_size = 24", MERGE.format("a = 1"), "<<<"),
    "script merge": B("syntax", "gates/gate.gd", "\topened.emit()", MERGE.format("\tpass"), "<<<"),
    "scene in lfs": B("syntax", "ending.tscn", None, LFS, hint="git lfs pull"),
    "script in lfs": B("syntax", "gates/locked_gate.gd", None, LFS),
    "scene emptied": B("syntax", "ending.tscn", None, ""),
    "scene cut in a string": B("syntax", "ending.tscn", 'open."\n', "op", "text"),
    "scene with a mark": B("syntax", "ending.tscn", "[gd", "\ufeff[gd"),
    "script with a mark": B(None, "room.gd", "extends", "\ufeffextends"),
    "scene with crlf": B(None, GATE, None, text(GATE).replace("\n", "\r\n")),
    "scene in latin 1": B("unread-file", "ending.tscn", None,
                          text("ending.tscn").replace("way", "é").encode("latin-1"), "text"),
    "script in latin 1": B("encoding", "room.gd", None, b"extends Node2D\n# \xe9\n", "#"),
    "scene in utf 16": B("encoding", "ending.tscn", None, text("ending.tscn").encode("utf-16")),
    "short vector": B("syntax", ROOM, "(160, 40)", "(160)", "(160)"),
    "constant for a value": B("syntax", ROOM, "Vector2(160, 40)", "Vector2.ZERO", "ZERO"),
    "list with no comma": B("syntax", GATE, "0.0, 1.5", "0.0 1.5", "1.5"),
    "list with a last comma": B(None, GATE, "0.0, 1.5", "0.0, 1.5,"),
    "open bracket": B("syntax", "room.gd", "first_gate.open()", "first_gate.open(", "gate.open("),
    "open string": B("syntax", "room.gd", 'ending.tscn")', "ending.tscn)", "ending"),
    "spaces among tabs": B("syntax", "room.gd", "\tadd_child", "    add_child", "add_child"),

    "script deleted": B("broken-reference", "room.gd", None, None, "room.gd", ROOM),
    "scene moved": B("broken-reference", LOCKED, None, None, "locked_gate", ROOM,
                     hint="res://{}locked_gate.tscn",
                     also=[("locked_gate.tscn", None, text(LOCKED))]),
    "old path with a uid": B(None, ROOM, "gates/gate.tscn", "gate.tscn"),
    "old script path with a uid": B(None, GATE, "gates/gate.gd", "gate.gd"),
    "old uid with a path": B(None, ROOM, "uid://bgate1", "uid://bgone1"),
    "relative path": B(None, LOCKED, "res://gates/gate.tscn", "gate.tscn"),
    "wrong case": B("broken-reference", ROOM, "tally.tres", "Tally.tres", "Tally.tres",
                    hint="case counts"),
    "preload": B("broken-reference", "room.gd", "gate.tscn", "gat.tscn", "preload",
                 hint="gate.tscn"),
    "preload by uid": B(None, "room.gd", "res://gates/gate.tscn", "uid://bgate1"),
    "preload by a dead uid": B("broken-reference", "room.gd", "res://gates/gate.tscn",
                               "uid://bgone1",
                               "preload"),
    "extends": B("broken-reference", "gates/locked_gate.gd", "gate.gd", "door.gd"),
    "built-in script": B("broken-reference", "ending.tscn", '[node name="Ending" type="Label"]',
                         '[sub_resource type="GDScript" id="s"]\nscript/source = "extends Label\n\n'
                         'const A = preload(\\"gone.tres\\")\n"\n'
                         '[node name="Ending" type="Label"]\nscript = SubResource("s")', "preload"),
    "load": B("missing-path", "room.gd", "tally.tres", "telly.tres", "telly", hint="tally.tres"),
    "change of scene": B("missing-path", "room.gd", "ending.tscn", "Ending.tscn", "Ending"),
    "exported path": B("missing-path", ROOM, "ending.tscn", "end.tscn", "next_room"),
    "computed path": B(None, "room.gd", '"res://ending.tscn"', '"res://%s.tscn" % name'),

    "undeclared id": B("undeclared-resource", ROOM, 'ExtResource("4")', 'ExtResource("9")', '"9"'),
    "undeclared inner id": B("undeclared-resource", GATE, 'SubResource("bar")', 'SubResource("b")',
                             '"b"'),
    "id declared too late": B("undeclared-resource", GATE, "size = Vector2(32, 4)",
                              'metadata/a = SubResource("all")', "metadata"),
    "repeated id": B("repeated-resource", GATE, "size = Vector2(32, 4)",
                     '[sub_resource type="CircleShape2D" id="bar"]', "Circle"),
    "repeated uid": B("duplicate-uid", "ending2.tscn", None, text("ending.tscn")),
    "repeated class": B("duplicate-class", "gates/old.gd", None, "class_name Gate\nextends Node\n"),
    "resource after a node": B("malformed-resource", ROOM, HUD,
                               '[sub_resource type="Theme" id="t"]\n' + HUD, "Theme"),
    "second root": B("malformed-resource", GATE, '"Polygon2D" parent="."', '"Polygon2D"',
                     "Polygon2D"),
    "resource cut short": B("malformed-resource", "tally.tres", "[resource]\nfont_size = 24\n", ""),
    "scene in itself": B("resource-cycle", "ending.tscn", '[node name="Ending" type="Label"]',
                         '[ext_resource type="PackedScene" path="res://ending.tscn" id="1"]\n'
                         '[node name="Ending" type="Label"]\n'
                         '[node name="Again" parent="." instance=ExtResource("1")]',
                         "ext_resource"),
    "script extends itself": B("resource-cycle", "gates/locked_gate.gd", "/gate.gd",
                               "/locked_gate.gd"),

    "parent gone": B("lost-node", ROOM, 'parent="Hud"', 'parent="Gui"', "Gui"),
    "override of nothing": B("lost-node", LOCKED, '[node name="Lock"',
                             '[node name="Bolt" parent="."]\nvisible = false\n[node name="Lock"',
                             "Bolt"),
    "override renamed": B(None, LOCKED, '"Leaf" parent', '"Old" parent', also=[
        (LOCKED, 'parent="Leaf"', 'parent="Old" parent_id_path=PackedInt32Array(3)')]),
    "signal from nothing": B("dead-connection", ROOM, 'from="North"', 'from="Nort"', "connection",
                             hint="North"),
    "signal to nothing": B("dead-connection", ROOM, 'to="."', 'to="Hud/Gone"', "connection"),
    "handler renamed": B("dead-connection", "room.gd", "_on_gate_opened", "_on_gate_open",
                         "connection", ROOM, hint="_on_gate_open"),
    "signal to the engine": B(None, ROOM, "_on_gate_opened", "queue_free"),
    "node renamed": B("missing-node", GATE, '"Swing"', '"Swings"', "$Swing", "gates/gate.gd",
                      hint="Swings"),
    "get_node": B("missing-node", "gates/gate.gd", '"Shape"', '"Leaf/Shape"', "Shape"),
    "node of a derived scene": B("missing-node", LOCKED, '"Lock"', '"Bolt"', "$Leaf",
                                 "gates/locked_gate.gd"),
    "name no longer unique": B("missing-node", ROOM, "unique_name_in_owner = true\n", "", "%Tally",
                               "room.gd", hint="not marked"),
    "exported node": B("missing-node", ROOM, 'NodePath("North")', 'NodePath("East")', "East"),
    "animation track": B("missing-node", GATE, "Leaf:rotation", "Wing:rotation", "Wing"),
    "node that is tested for": B(None, "room.gd", "\tadd_child(", '\tif has_node("A"):\n\t\t'
                                 "$A/B.free()\n\tadd_child("),
    "node that code adds": B(None, "room.gd", "instantiate())", "instantiate())\n\t$Gate.open()"),
    "node that code names": B(None, "room.gd", "\tadd_child(",
                              '\ttally.name = "Sum"\n\t$Hud/Sum.show()\n\tadd_child('),
    "path in a comment": B(None, "room.gd", "extends Node2D",
                           'extends Node2D # $A load("res://a")'),
    "action": B("unknown-action", "room.gd", '"open"', '"opne"', "opne", hint="open"),
    "built-in action": B(None, "room.gd", '"open"', '"ui_accept"'),
    "action that code adds": B(None, "room.gd", '"open"', '"shut"', also=[
        ("room.gd", "\tadd_child(", '\tInputMap.add_action("shut")\n\tadd_child(')]),
}

IN_SETTINGS = {
    "main scene moved": B("broken-reference", ROOM, None, None, "main_scene", "project.godot",
                          hint="res://gates/room.tscn",
                          also=[("gates/room.tscn", None, text(ROOM))]),
    "autoload deleted": B("broken-reference", "score.gd", None, None, "Score", "project.godot"),
    "settings merge": B("syntax", "project.godot", "[input]", "[input]\n" + MERGE.format("a=1"),
                        "<<<"),
    "override": B("broken-reference", "override.cfg", None,
                  '[application]\nrun/main_scene="res://gone.tscn"\n', "gone"),
    "icon": B("missing-path", "project.godot", "config/name",
              'config/icon="res://a.svg"\nconfig/name',
              "icon"),
}
