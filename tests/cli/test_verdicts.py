"""A file's verdict is its own, whoever else reads it and however it was come across."""
import json
import os

import pytest

ARMED = [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 192, "y": 100},
         {"tick": 0, "type": "arm", "entryId": "e", "gunId": 1}]
BAD_GUN = {"kind": "gun", "shotWays": "many"}


def stage(gun=1, **fields):
    return {"kind": "stage", "enemies": [{"enemyId": 1}],
            "queue": [ARMED[0], {**ARMED[1], "gunId": gun}], **fields}


def test_a_stage_that_lends_its_guns_keeps_its_errors(sortie):
    lender = stage(gun=77, guns=[{"gunId": 1}])
    del lender["kind"]
    sortie.write("d/one.json", lender)
    alone = sortie.files_and_codes("d/one.json")
    sortie.write("d/two.json", stage(guns="one.json"))
    assert sortie.files_and_codes("d") == alone == [("d/one.json", "unknown-gun")]


def test_the_lists_that_no_stage_took_keep_their_errors(sortie):
    sortie.write("d/t.json", {"guns": [{"gunId": 1, "memo": 1}],
                              "bullets": [{"bulletId": 1, "radius": "wide"}]})
    sortie.write("d/s.json", stage(guns={"file": "t.json", "ignore": ["memo"]}))
    assert sortie.files_and_codes("d") == [("d/t.json", "wrong-type")]


def test_a_row_is_unused_only_if_no_stage_uses_it(sortie):
    sortie.write("d/g.csv", "gunId\n1\n2\n3\n")
    for gun in (1, 2):
        sortie.write(f"d/s{gun}.json", stage(gun, guns="g.csv"))
    found, = sortie.diagnostics("d")
    assert found["message"] == "nothing uses gun 3"


@pytest.mark.parametrize("name, content", [
    ("l.tscn", ""), ("l.tmx", ""), ("l.tmj", ""),
    ("g.json", ""), ("g.csv", "gunId,shotWays,x-a; b\n1,2O,a\n"),
    ("g.csv", "gunId\tshotWays\n1\t2\n".encode("utf-16")),
    ("b.xml", '<bulletml><action label="top"/></bulletml>'.encode("utf-16"))])
def test_a_file_like_ours_that_cannot_be_read_fails_its_folder(sortie, name, content):
    sortie.write("d/fine.json", {"kind": "gun"})
    sortie.write(f"d/{name}", content)
    assert {found["file"] for found in sortie.diagnostics("d")
            if found["severity"] == "error"} == {f"d/{name}"}


def test_links_in_a_folder_are_followed_once(sortie):
    sortie.write("real/bad.json", BAD_GUN)
    sortie.write("d/fine.json", {"kind": "gun"})
    os.symlink("../real", sortie.folder / "d/linked")
    os.symlink("..", sortie.folder / "real/up")
    assert [found["code"] for found in sortie.diagnostics("d")] == ["wrong-type"]
    os.symlink("gone.json", sortie.folder / "d/dangling.json")
    assert "d/dangling.json" in sortie("validate", "d", code=2).stderr


def test_a_phase_that_the_resting_player_cuts_short_meets_its_budget(sortie):
    def boss(budget):
        return sortie.write("s.json", {
            "kind": "stage", "ticks": 210, "player": {"guns": [{"gunId": 2}]},
            "guns": [{"gunId": 1, "shotWays": 150, "shotWaysAngleInterval": 2},
                     {"gunId": 2, "bulletSpeedDefault": 12, "shotTimeInterval": 4}],
            "enemies": [{"enemyId": 1, "durability": 1}],
            "queue": [ARMED[0], {**ARMED[1], "tick": 209}], "budgets": {"maxBullets": budget}})

    found, = sortie.diagnostics("--run", boss(149))
    assert found["code"] == "over-budget" and "holds fire" in found["message"]
    assert sortie.codes("--run", boss(300)) == []


def test_sarif_doubles_braces(sortie):
    report = sortie("validate", sortie.write("g.json", "{"), "--format", "sarif", code=1).stdout
    assert "this {{ is never" in json.loads(report)["runs"][0]["results"][0]["message"]["text"]


def test_annotations_past_the_tenth_hold_their_place(sortie):
    for number in range(12):
        sortie.write(f"d/{number:02}.json", BAD_GUN)
    lines = sortie("validate", "d", "--format", "github", code=1).stdout.splitlines()[:12]
    messages = [line.split("::")[2] for line in lines]
    assert all(message.startswith('"shotWays"') for message in messages[:10])
    assert [message.split(" ")[0] for message in messages[10:]] == [
        "d/10.json:3:14:", "d/11.json:3:14:"]


@pytest.mark.parametrize("fields, code", [
    ({"bulletSpeed": 8}, "no-effect"), ({"direction": 45}, "no-effect"),
    ({"shotAngularReverse": True}, "no-effect"),
    ({"shotSimultaneousCount": 5, "shotBulletAngleInterval": 90}, "coincident-lanes")])
def test_a_gun_that_does_not_do_what_it_says_draws_a_warning(sortie, fields, code):
    assert sortie.codes(sortie.write("g.json", {"kind": "gun", **fields})) == [code]


def test_turning_the_owner_of_a_bulletml_gun_draws_a_warning(sortie):
    sortie.write("b.xml",
                 '<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>')
    turned = stage(guns=[{"gunId": 1, "bulletml": "b.xml"}])
    turned["queue"].append({"tick": 5, "type": "trigger", "entryId": "e", "angle": 30})
    assert sortie.codes(sortie.write("s.json", turned)) == ["no-effect"]


def test_an_entry_cannot_have_the_id_of_a_bullet(sortie):
    clash = stage(guns=[{"gunId": 1}])
    clash["queue"].append({**ARMED[0], "entryId": "e/1/1"})
    assert any(found["severity"] == "error" and "e/1/1" in found["message"]
               for found in sortie.diagnostics(sortie.write("s.json", clash)))


@pytest.mark.parametrize("color, same_as", [
    ({"r": 255, "g": 128, "b": 0, "a": 255}, "#ff8000"),
    ({"r": 2.0, "g": 0.0, "b": 0.0, "a": 1.0}, "#ff0000")])
def test_unitys_byte_and_hdr_colours(sortie, color, same_as):
    def picture(value):
        sortie.write("s.json", stage(guns=[{"gunId": 1, "bulletId": 1}], ticks=30,
                                     bullets=[{"bulletId": 1, "color": value}]))
        sortie("preview", "s.json", "-o", "s.png")
        return sortie.read("s.png")

    assert picture(color) == picture(same_as) != picture("#0000ff")


def test_friction_has_a_value_for_each_axis(sortie):
    drifting = stage(guns=[{"gunId": 1}], ticks=40)
    drifting["queue"][0] = {**ARMED[0], "motion": [
        {"velocity": [1, 1], "friction": {"x": 1, "y": 0.5, "z": 0}}]}
    last = [row for row in sortie.rows(sortie.write("s.json", drifting)) if row["id"] == "e"][-1]
    # Along x nothing is lost; along y the steps halve, and sum to 1 or 2.
    assert last["x"] == 192 + 40 and last["y"] in (101, 102)


@pytest.mark.parametrize("prefix, namespace", [("", ""), ("b:", ' xmlns:b="urn:bulletml"')])
def test_a_repeat_plays_all_its_actions_under_any_prefix(sortie, prefix, namespace):
    shot = "<action><fire><bullet/></fire></action>"
    text = f'<bulletml{namespace}><action label="top"><repeat><times>3</times>{shot}{shot}'
    text += "</repeat></action></bulletml>"
    text = text.replace("</", "\0").replace("<", "<" + prefix).replace("\0", "</" + prefix)
    summary = json.loads(sortie("sim", sortie.write("b.xml", text), "--summary").stdout)
    assert summary["fired"] == 6


def test_a_wall_is_crossed_on_the_way_to_a_wrapping_edge(sortie):
    def scene(wall):
        return sortie.write("s.json", {
            "ticks": 3, "bounds": {"size": [100, 100], "mode": "wrap"},
            "walls": [{"from": [wall, 0], "to": [wall, 100]}],
            "agents": [{"id": "a", "position": [85, 50], "velocity": [600, 0]}],
            "expect": [{"agent": "a", "never_crosses_walls": True}]})

    for wall, code in ((97, 1), (3, 1), (50, 0)):
        sortie("sim", scene(wall), code=code)


def test_a_misspelt_column_of_edits_is_an_error(sortie):
    sortie("init", "level", "-o", "l.json")
    sortie.write("e.csv", "action,x,y,x_2,y_2\nplace,20,20,25,25\n")
    assert "x_2" in sortie("tiles", "edit", "l.json", "--edits", "e.csv", code=2).stderr


SAVED = """[gd_scene format=3]
[node name="Enemy" type="Node2D"]
[node name="Flank" type="Node" parent="." node_paths=PackedStringArray("target")]
target = NodePath("../Hero")
max_engage_distance = inf
[node name="Route" type="Node" parent="."]
points = PackedVector2Array(0, 0, 100, 0, 100, 50)
[node name="Squad" type="Node" parent="."]
leader = NodePath("%Hero")
formation_type = "custom"
slots = PackedVector2Array(1, 2, 30, 40)
"""


@pytest.mark.parametrize("node, kind, fields", [
    ("Flank", "flank", {"target": "hero", "max_engage_distance": 1e30}),
    ("Route", "path", {"points": [[0, 0], [100, 0], [100, 50]]}),
    ("Squad", "formation", {"leader": "hero", "formation_type": "custom",
                            "slots": [[1, 2], [30, 40]]})])
def test_saved_properties_play_as_written_ones(sortie, node, kind, fields):
    def trace(component):
        return sortie("sim", sortie.write("s.json", {"ticks": 30, "agents": [
            {"id": "hero", "position": [900, 0]},
            {"id": "e", "components": [{"type": kind, **component}]}]})).stdout

    sortie.write("e.tscn", SAVED)
    assert trace({"from": f"e.tscn#{node}"}) == trace(fields)


def test_a_path_needs_points_from_somewhere(sortie):
    sortie.write("e.tscn", SAVED)
    path = {"type": "path", "from": "e.tscn#Flank"}
    assert "missing-key" in sortie.codes(
        sortie.write("s.json", {"agents": [{"id": "a", "count": 2, "components": [path]}]}))
