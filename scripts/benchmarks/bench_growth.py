"""Each axis of input, at a size and at ten times that size. Linear is 10, and quadratic 100."""
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import SORTIE, Result, measure

Axis = Callable[[Path, int], list[object]]


def written(folder: Path, command: str, content: object, *flags: object) -> list[object]:
    (folder / "in.json").write_text(json.dumps(content))
    return [command, "in.json", *flags]


def guns(folder: Path, size: int) -> list[object]:
    table = {"kind": "table", "guns": [{"gunId": number + 1} for number in range(size)]}
    return written(folder, "sim", table, "--each-gun", "--ticks", 10, "-o", "out")


def tracks(folder: Path, size: int) -> list[object]:
    (folder / "t.csv").write_text("tick,id,x,y\n" + "".join(
        f"{tick},a{number},{tick},{number}\n" for tick in range(600) for number in range(size)))
    return written(folder, "validate", {"agents": [
        {"id": f"a{number}", "components": [{"type": "track", "file": "t.csv", "id": f"a{number}"}]}
        for number in range(size)]})


def events_on_a_track(folder: Path, size: int) -> list[object]:
    (folder / "t.csv").write_text("tick,x,y\n" + "".join(
        f"{tick},{tick % 300},0\n" for tick in range(size * 10)))
    return written(folder, "validate", {
        "ticks": size * 10,
        "agents": [{"id": "a", "components": [{"type": "track", "file": "t.csv"}]}],
        "events": [{"tick": number * 10, "agent": "a", "set": {"move_speed": number}}
                   for number in range(size)]})


def expectations(folder: Path, size: int) -> list[object]:
    return written(folder, "sim", {
        "ticks": 1, "agents": [{"id": "crowd", "count": size * 20}, {"id": "hero"}],
        "expect": [{"agent": "hero", "reaches": {"target": [0, 0], "within": 5}}] * size}, "--hash")


def group_expectations(folder: Path, size: int) -> list[object]:
    return written(folder, "sim", {
        "ticks": 10,
        "agents": [{"id": f"a{number}", "groups": [f"g{number}"]} for number in range(size)],
        "expect": [{"group": f"g{number}", "speed": {"max": 1}} for number in range(size)]},
        "--hash")


def glob_events(folder: Path, size: int) -> list[object]:
    return written(folder, "validate", {
        "agents": [{"id": f"a{number}_", "count": 2} for number in range(size)],
        "events": [{"tick": 1, "agent": f"a{number}_*", "set": {"move_speed": 1}}
                   for number in range(size)]})


def saved_nodes(folder: Path, size: int) -> list[object]:
    (folder / "e.tscn").write_text('[gd_scene format=3]\n[node name="R" type="Node"]\n' + "".join(
        f'[node name="N{number}" type="Node" parent="."]\nspeed = 5.0\n' for number in range(size)))
    return written(folder, "validate", {"agents": [
        {"id": f"a{number}", "components": [{"type": "cruise", "from": f"e.tscn#N{number}"}]}
        for number in range(size)]})


def missing_files(folder: Path, size: int) -> list[object]:
    for number in range(size):
        (folder / f"there{number}.xml").touch()
    return written(folder, "validate", {"kind": "table", "guns": [
        {"gunId": number + 1, "bulletml": f"gone{number}.xml"} for number in range(size)]})


AXES: list[tuple[str, Axis, int]] = [
    ("guns, with `--each-gun`", guns, 200), ("tracks in one file", tracks, 40),
    ("events on an agent with a track", events_on_a_track, 3600),
    ("expectations and agents", expectations, 1000), ("groups", group_expectations, 2000),
    ("events with a glob", glob_events, 2000), ("nodes read by `from`", saved_nodes, 2000),
    ("missing files", missing_files, 500)]


def run(scratch: Path) -> Iterator[Result]:
    for name, axis, size in AXES:
        codes = (1, 2) if axis is missing_files else (0,)
        small, large = (measure([SORTIE, *axis(scratch, each)], cwd=scratch, codes=codes)
                        for each in (size, 10 * size))
        yield Result(f"Time for ten times the {name}", large.seconds / small.seconds, at_most=15,
                     detail=f"{size:,}: {small.seconds * 1000:.0f} ms, {small.megabytes:.0f} MB; "
                            f"{10 * size:,}: {large.seconds * 1000:.0f} ms, "
                            f"{large.megabytes:.0f} MB")
